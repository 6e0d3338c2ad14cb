-- A feed is a Redis list: a header, what the build found (empty until it finishes), and then one
-- element for each push. The header holds the build's token, how many more entries may be pushed,
-- and the latest time of arrival.
local HEADER = '<c8i4i8'
local steps = {}

local function header(key)
  local packed = redis.call('LINDEX', key, 0)
  if packed then return struct.unpack(HEADER, packed) end
end

function steps.read(key, seconds)
  local list = redis.call('LRANGE', key, 1, -1)
  if not list[1] or list[1] == '' then return {} end
  redis.call('EXPIRE', key, seconds)
  return list
end

function steps.begin(key, token, room, seconds)
  redis.call('DEL', key)
  redis.call('RPUSH', key, struct.pack(HEADER, token, room, 0), '')
  redis.call('EXPIRE', key, seconds)
end

function steps.finish(key, token, room, seconds, latest_built, built)
  local current, _, latest = header(key)
  if current ~= token then return end
  redis.call('LSET', key, 0, struct.pack(HEADER, token, room, math.max(latest, latest_built)))
  redis.call('LSET', key, 1, built)
  redis.call('EXPIRE', key, seconds)
end

-- Arrival goes by this server's clock and never back, whatever the clocks of those who push.
function steps.push(key, count, entries)
  local token, room, latest = header(key)
  if not token then return end
  if room < tonumber(count) then return steps.clear(key) end
  local clock = redis.call('TIME')
  local arrived = math.max(clock[1] * 1000000 + clock[2], latest + 1)
  redis.call('LSET', key, 0, struct.pack(HEADER, token, room - count, arrived))
  redis.call('RPUSH', key, struct.pack('<i8', arrived) .. entries)
end

function steps.clear(key)
  redis.call('DEL', key)
end

local reply
for _, key in ipairs(KEYS) do
  reply = steps[ARGV[1]](key, unpack(ARGV, 2))
end
return reply or {}

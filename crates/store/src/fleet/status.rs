//! How a fleet is doing, as its hosts and the shard map tell it.

use std::{collections::HashMap, time::Duration};

use metrics::gauge;
use serde::Serialize;

use super::{
    Config, Directory, Roles, ShardMap, not_set_up, pair,
    session::{PATIENCE, Session, at_once},
};
use crate::{Error, Result, Shard, Time, shards::mysql::sql};

const ANSWER_WITHIN: Duration = Duration::from_secs(2);

#[derive(Serialize)]
pub struct Status {
    pub map_version: u64,
    pub pairs: Vec<PairStatus>,
    pub moving: Option<Shard>,
    pub memcached: Vec<CacheStatus>,
    pub redis: Vec<String>,
}

#[derive(Serialize)]
pub struct PairStatus {
    pub holds_directory: bool,
    /// Each is a first and a last shard.
    pub ranges: Vec<(u16, u16)>,
    /// The primary comes first.
    pub hosts: Vec<HostStatus>,
    /// `None` while the primary is down.
    pub load: Option<Load>,
}

impl PairStatus {
    /// Such as "directory, 0-127".
    pub fn holdings(&self) -> String {
        let ranges = self.ranges.iter().map(|(first, last)| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        });
        let directory = self.holds_directory.then(|| Shard::DIRECTORY.to_string());
        Vec::from_iter(directory.into_iter().chain(ranges)).join(", ")
    }
}

#[derive(Serialize)]
pub struct HostStatus {
    pub address: String,
    pub role: &'static str,
    /// `ok`, or what is wrong.
    pub state: String,
    pub lag_seconds: Option<u32>,
}

impl HostStatus {
    pub fn is_well(&self) -> bool {
        self.state == OK
    }
}

#[derive(Serialize)]
pub struct Load {
    pub bytes: u64,
    pub shard_bytes: Vec<(Shard, u64)>,
    /// Outbox rows that are due, and how long the oldest has been.
    pub outbox_due: u64,
    pub outbox_lag_seconds: u64,
}

#[derive(Serialize)]
pub struct CacheStatus {
    pub address: String,
    pub in_use: bool,
}

/// Answers even if the directory's primary is down, from its standby's copy of the map.
fn any_map(config: &Config) -> Result<ShardMap> {
    let directory = Directory::new(config)?;
    let read = |host| directory.pen_at(&config.server(host)?, ANSWER_WITHIN)?.read();
    let copies = at_once(config.directory()?.hosts().map(String::as_str), read);
    let failure = copies.iter().all(Result::is_err).then(|| copies.first()?.clone().err());
    let map = pair::latest(copies.into_iter().flatten().collect());
    map.ok_or_else(|| failure.flatten().unwrap_or_else(not_set_up))
}

pub fn status(config: &Config) -> Result<Status> {
    let map = any_map(config)?;
    let pairs = at_once(map.pairs.iter().enumerate(), |(pair, roles)| {
        let hosts = at_once(roles.hosts(), |address| host(config, roles, address));
        let is_up = hosts.first().is_some_and(|primary| primary.state != DOWN);
        let ranges = map.ranges.iter().filter(|range| range.pair == pair);
        PairStatus {
            holds_directory: pair == 0,
            ranges: ranges.map(|range| (range.shards.start, range.shards.end - 1)).collect(),
            hosts,
            load: is_up.then(|| load(config, &roles.primary, &map.shards_on(pair)).ok()).flatten(),
        }
    });
    let cache = |node: super::CacheNode| CacheStatus { address: node.address, in_use: !node.down };
    Ok(Status {
        map_version: map.version,
        pairs,
        moving: map.moving.map(|moving| moving.shard),
        memcached: map.caches.into_iter().map(cache).collect(),
        redis: map.redis.nodes,
    })
}

const OK: &str = "ok";
const DOWN: &str = "down";

fn host(config: &Config, roles: &Roles, address: &str) -> HostStatus {
    let is_primary = roles.primary == address;
    let look = || {
        let mut session = Session::open(&config.server(address)?, ANSWER_WITHIN)?;
        let read_only: bool = session.value("SELECT @@read_only")?;
        if is_primary {
            let state = if roles.alone { "alone" } else { OK };
            return Ok((if read_only { "read-only" } else { state }, None));
        }
        let replica = session.replica()?;
        let state = match (read_only, replica.is_running(), roles.alone) {
            (false, ..) => "not read-only",
            (_, false, _) => "not replicating",
            (_, _, true) => "catching up",
            _ => OK,
        };
        Ok((state, replica.lag_seconds()))
    };
    let (state, lag_seconds) = match look() {
        Ok((state, lag)) => (state.into(), lag),
        Err(Error::Unavailable(_)) => (DOWN.into(), None),
        Err(error) => (error.to_string(), None),
    };
    let role = if is_primary { "primary" } else { "standby" };
    HostStatus { address: address.into(), role, state, lag_seconds }
}

fn load(config: &Config, primary: &str, shards: &[Shard]) -> Result<Load> {
    let mut primary = Session::open(&config.server(primary)?, PATIENCE * 3)?;
    let (now, mut outbox_due, mut oldest) = (Time::now(), 0, Time::NEVER);
    let mut shard_bytes = Vec::new();
    primary.run("SET SESSION information_schema_stats_expiry = 0")?;
    for shards in shards.chunks(100) {
        let names = Vec::from_iter(shards.iter().map(|&it| sql::database(&config.prefix, it)));
        let due = |name| {
            format!("SELECT COUNT(*), MIN(run_at) FROM {name}.outbox WHERE run_at <= {}", now.0)
        };
        let due = Vec::from_iter(names.iter().map(due)).join(" UNION ALL ");
        for (count, first) in primary.values::<(u64, Option<i64>)>(&due)? {
            (outbox_due, oldest) =
                (outbox_due + count, first.map_or(oldest, |it| oldest.min(Time(it))));
        }
        let sizes = primary.values(&format!(
            "SELECT CONCAT('`', table_schema, '`'), CAST(SUM(data_length + index_length) AS UNSIGNED)
             FROM information_schema.tables WHERE table_schema IN ({}) GROUP BY table_schema",
            names.join(", ").replace('`', "'")
        ))?;
        let sizes: HashMap<String, u64> = sizes.into_iter().collect();
        let size = |name| sizes.get(name).copied().unwrap_or(0);
        shard_bytes.extend(shards.iter().copied().zip(names.iter().map(size)));
    }
    let bytes = shard_bytes.iter().map(|(_, bytes)| bytes).sum();
    Ok(Load {
        bytes,
        shard_bytes,
        outbox_due,
        outbox_lag_seconds: now.since(oldest.min(now)).as_secs(),
    })
}

/// Asks each standby how far behind it is, for the metrics.
pub fn measure_replication(config: &Config) -> Result<()> {
    let map = Directory::new(config)?.pen()?.read()?.ok_or_else(not_set_up)?;
    let standbys = map.pairs.iter().filter_map(|roles| Some((roles, roles.standby.as_ref()?)));
    for standby in at_once(standbys, |(roles, address)| host(config, roles, address)) {
        let label = [("standby", standby.address.clone())];
        gauge!("pinloft_replication_running", &label).set(u8::from(standby.is_well()));
        gauge!("pinloft_replication_lag_seconds", &label)
            .set(standby.lag_seconds.map_or(f64::NAN, f64::from));
    }
    Ok(())
}

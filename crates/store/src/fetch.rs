//! Getting values by key: from the cache, and what it lacks from the shards, in one batch.

use std::time::Duration;

use metrics::counter;

use crate::{Fill, Key, Lease, Lookup, Result, Row, Shard, Store, Value};

/// The pauses, in milliseconds, for which a value that someone else is reading is awaited.
const PAUSES: [u64; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

type Decode = fn(&[Row]) -> Result<Value>;
/// A key with its place among the answers.
type Miss = (usize, Key, Option<Lease>);

impl Store {
    pub(crate) async fn fetch(&self, keys: Vec<Key>, decode: Decode) -> Result<Vec<Value>> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let lookups = self.0.cache.get(&keys).await;
        let mut values = Vec::with_capacity(keys.len());
        let mut rest = Vec::new();
        for (key, lookup) in keys.into_iter().zip(lookups) {
            values.push(match lookup {
                Lookup::Hit(value) => value,
                Lookup::Rows(rows) => decode(&rows)?,
                lookup => {
                    rest.extend(self.can_hold(&key).then_some((values.len(), key, lookup)));
                    None
                }
            });
        }
        counter!("pinloft_cache_lookups_total").increment(values.len() as u64);
        if !rest.is_empty() {
            for (index, value) in Box::pin(self.fetch_missing(rest, decode)).await? {
                values.get_mut(index).into_iter().for_each(|slot| slot.clone_from(&value));
            }
        }
        Ok(values)
    }

    /// Our own leases are filled before anyone else's is awaited, so no two readers wait for each other.
    async fn fetch_missing(
        &self,
        mut rest: Vec<(usize, Key, Lookup)>,
        decode: Decode,
    ) -> Result<Vec<(usize, Value)>> {
        let (mut found, mut pauses) = (Vec::with_capacity(rest.len()), PAUSES.into_iter());
        loop {
            let pause = pauses.next();
            let (mut misses, mut places, mut awaited) = (Vec::new(), Vec::new(), Vec::new());
            for (index, key, lookup) in rest {
                match lookup {
                    Lookup::Hit(value) => found.push((index, value)),
                    Lookup::Rows(rows) => found.push((index, decode(&rows)?)),
                    Lookup::Filling if pause.is_some() && self.0.shards.is_up(key.shard()) => {
                        places.push(index);
                        awaited.push(key);
                    }
                    Lookup::Filling => misses.push((index, key, None)),
                    Lookup::Miss { lease } => misses.push((index, key, lease)),
                }
            }
            if !misses.is_empty() {
                // Shards that are up go first: a lease left unfilled holds up the key's next reader.
                let (up, down): (Vec<_>, _) =
                    misses.into_iter().partition(|miss| self.is_up(miss.1.shard()));
                for misses in [up, down].into_iter().filter(|misses| !misses.is_empty()) {
                    found.extend(self.read_and_fill(misses, decode).await?);
                }
            } else if let Some(pause) = pause.filter(|_| !awaited.is_empty()) {
                tokio::time::sleep(Duration::from_millis(pause)).await;
            }
            if awaited.is_empty() {
                return Ok(found);
            }
            let lookups = self.0.cache.get(&awaited).await;
            let again = places.into_iter().zip(awaited).zip(lookups);
            rest = again.map(|((index, key), lookup)| (index, key, lookup)).collect();
        }
    }

    async fn read_and_fill(
        &self,
        mut misses: Vec<Miss>,
        decode: Decode,
    ) -> Result<Vec<(usize, Value)>> {
        counter!("pinloft_cache_misses_total").increment(misses.len() as u64);
        misses.sort_by_key(|(_, key, _)| key.shard());
        // A page is named by its list's version, so no write can make it stale.
        let select = |(_, key, lease): &Miss| match (key, lease) {
            (Key::Page { .. }, _) | (_, None) => (key.shard(), key.select()),
            _ => (key.shard(), key.select().settled()),
        };
        let results = self.0.shards.read(misses.iter().map(select).collect()).await?;
        let (mut found, mut fills) = (Vec::new(), Vec::new());
        for ((index, key, lease), rows) in misses.into_iter().zip(results) {
            let value = decode(&rows)?;
            fills.extend(lease.map(|lease| Fill { key, lease, value: value.clone(), rows }));
            found.push((index, value));
        }
        self.0.cache.fill(fills).await;
        Ok(found)
    }

    /// Ids come from outside, so a key may name a shard that was never opened.
    fn can_hold(&self, key: &Key) -> bool {
        key.shard().0 < self.0.shards.count() || key.shard() == Shard::DIRECTORY
    }
}

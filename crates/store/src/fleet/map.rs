//! The shard map: which pair holds each shard, which host of each pair is its primary, and which
//! cache and Redis nodes are in use. It lives in the directory, and is never cached.

use std::{ops::Range, time::Duration};

use serde::{Deserialize, Serialize};

use super::Pair;
use crate::{Error, Result, Shard};

/// A process acts on a map for this long from the moment it asked for it. So this long after a
/// change, no process acts on what was before.
pub const TRUSTED_FOR: Duration = Duration::from_secs(2);
pub const MOST_SHARDS: u16 = 1 << 15;

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShardMap {
    pub format: u32,
    /// Random, so that a new site on old servers finds nothing of the last one's in their caches.
    pub site: String,
    /// Rises with every change.
    pub version: u64,
    /// `fleet init` has finished.
    pub ready: bool,
    /// The first holds the directory.
    pub pairs: Vec<Roles>,
    /// From shard zero up, with no gaps.
    pub ranges: Vec<Placement>,
    /// How many shards take new users.
    pub open: u16,
    pub moving: Option<Move>,
    /// Whose record has the last word on the first pair's roles.
    pub decider: String,
    pub caches: Vec<CacheNode>,
    pub redis: RedisNodes,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Roles {
    pub primary: String,
    pub standby: Option<String>,
    /// The primary may have acknowledged writes that the standby lacks, so it may not be promoted.
    pub alone: bool,
    /// Rises whenever the hosts trade roles.
    pub term: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub shards: Range<u16>,
    pub pair: usize,
}

/// The shard that may have parts on two pairs.
#[derive(Debug, Copy, Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub shard: Shard,
    pub from: usize,
    pub to: usize,
    /// Only the command that drew this number may switch the shard over.
    pub attempt: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CacheNode {
    pub address: String,
    /// Rises whenever the node goes down or comes back.
    pub epoch: u32,
    pub down: bool,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct RedisNodes {
    pub nodes: Vec<String>,
    /// Rises whenever the nodes change.
    pub epoch: u32,
}

impl Roles {
    pub fn new(Pair { primary, standby }: &Pair) -> Self {
        Self { primary: primary.clone(), standby: standby.clone(), alone: false, term: 0 }
    }

    pub fn hosts(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.primary).chain(&self.standby)
    }

    pub fn has(&self, host: &str) -> bool {
        self.hosts().any(|own| own == host)
    }

    /// In whichever roles.
    pub fn are_of(&self, pair: &Pair) -> bool {
        self.hosts().count() == pair.hosts().count() && pair.hosts().all(|host| self.has(host))
    }
}

impl ShardMap {
    pub fn count(&self) -> u16 {
        self.ranges.last().map_or(0, |range| range.shards.end)
    }

    pub fn pair_of(&self, shard: Shard) -> Option<usize> {
        let range = self.ranges.iter().find(|range| range.shards.contains(&shard.0));
        range.map(|range| range.pair).or((shard == Shard::DIRECTORY).then_some(0))
    }

    pub fn shards_on(&self, pair: usize) -> Vec<Shard> {
        let ranges = self.ranges.iter().filter(|range| range.pair == pair);
        ranges.flat_map(|range| range.shards.clone().map(Shard)).collect()
    }

    pub fn roles(&self, pair: usize) -> Result<&Roles> {
        self.pairs.get(pair).ok_or_else(|| Error::Failed(format!("the map has no pair {pair}")))
    }

    pub fn pair_with(&self, host: &str) -> Result<usize> {
        let pair = self.pairs.iter().position(|pair| pair.has(host));
        let unknown = || format!("{host} is not a host of this fleet; see `pinloft fleet status`");
        pair.ok_or_else(|| Error::Config(unknown()))
    }

    /// Puts shards on a pair. Those that are new must follow on from the last.
    pub fn place(&mut self, shards: Range<u16>, pair: usize) {
        let mut ranges = Vec::<Placement>::new();
        for shard in 0..self.count().max(shards.end) {
            let kept = self.pair_of(Shard(shard)).filter(|_| !shards.contains(&shard));
            let pair = kept.unwrap_or(pair);
            match ranges.last_mut().filter(|last| last.pair == pair) {
                Some(last) => last.shards.end += 1,
                None => ranges.push(Placement { shards: shard..shard + 1, pair }),
            }
        }
        self.ranges = ranges;
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn ranges_stay_gapless_and_merged_however_shards_are_placed() {
        let (mut random, mut map, mut model) =
            (StdRng::seed_from_u64(5), ShardMap::default(), vec![]);
        for _ in 0..300 {
            let start = random.random_range(0..=map.count());
            let (end, pair) = (start + random.random_range(1..6), random.random_range(0..3));
            map.place(start..end, pair);
            model.resize(model.len().max(end.into()), None);
            model[start.into()..end.into()].fill(Some(pair));
            assert_eq!(Vec::from_iter((0..map.count()).map(|at| map.pair_of(Shard(at)))), model);
            assert_eq!(map.ranges.len(), model.chunk_by(|a, b| a == b).count());
        }
    }
}

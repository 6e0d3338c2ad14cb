//! Setting up a fleet's MySQL and Memcached. The map is stored first, so a run that was cut short
//! is finished by the next.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use futures_util::future::try_join_all;
use mysql::prelude::Queryable;

use super::{
    Config, Pair,
    map::{CacheNode, Directory, Range, ShardMap},
    replication,
};
use crate::{
    Error, Kind, Result, Shard, cache::memcached::Node, data_dir::FORMAT, shards::mysql::sql,
};

const DEFAULT_SHARDS: u16 = 256;
const MOST_SHARDS: u16 = 1 << 15;
const SHARDS_PER_STEP: usize = 4;

/// Returns the number of shards. No process can join until [`finish_init`].
pub async fn init(
    config: &Config,
    shards: Option<u16>,
    kinds: &'static [Kind],
    progress: &(dyn Fn(String) + Sync),
) -> Result<u16> {
    // Before any host is made writable: a config with the roles swapped must change nothing.
    let stored = stored_map(config, shards).await?;
    let pairs = &config.fleet()?.mysql.pairs;
    try_join_all(pairs.iter().map(|pair| replication::open(config, pair))).await?;
    let map = match stored {
        Some(map) => map,
        None => {
            let map = plan(config, shards.unwrap_or(DEFAULT_SHARDS))?;
            create(config, config.directory()?, vec![Shard::DIRECTORY], kinds).await?;
            Directory::new(config)?.create(map).await?
        }
    };
    let count = map.count();

    let made = AtomicUsize::new(0);
    let fill = async |Range { shards, pair }: &Range| {
        let shards: Vec<_> = shards.clone().map(Shard).collect();
        if map.ready {
            return all_are_there(config, pair, &shards).await;
        }
        for step in shards.chunks(SHARDS_PER_STEP) {
            create(config, pair, step.to_vec(), kinds).await?;
            progress(format!(
                "{} of {count} shards",
                made.fetch_add(step.len(), Relaxed) + step.len()
            ));
        }
        Ok(())
    };
    try_join_all(map.ranges.iter().map(fill)).await?;
    Ok(count)
}

/// The map of an earlier run, if it agrees with the config.
async fn stored_map(config: &Config, shards: Option<u16>) -> Result<Option<ShardMap>> {
    let (has_shards, pairs) = (has_shards(config).await?, &config.fleet()?.mysql.pairs);
    let Some(map) = Directory::new(config)?.read().await? else {
        let cause = "these servers hold shards, but the first pair has no shard map; \
                     list the pair with the directory first, or choose another prefix";
        return if has_shards { Err(Error::Config(cause.into())) } else { Ok(None) };
    };
    let same_pairs = map.ranges.len() == pairs.len()
        && map.ranges.iter().all(|range| pairs.contains(&range.pair));
    if !same_pairs || shards.is_some_and(|shards| shards != map.count()) {
        let primaries: Vec<_> = map.ranges.iter().map(|it| it.pair.primary.as_str()).collect();
        return Err(Error::Config(format!(
            "this fleet already has {} shards, with {} as primaries, and init changes neither",
            map.count(),
            primaries.join(" and ")
        )));
    }
    Ok(Some(ShardMap::clone(&map)))
}

/// Opens the fleet to processes, with the config's Memcached nodes.
pub async fn finish_init(config: &Config) -> Result<()> {
    let fleet = config.fleet()?;
    let tls = fleet.memcached.tls.then(|| config.trust.connector());
    for address in &fleet.memcached.nodes {
        let checked = Node::new(address, &fleet.memcached, tls.clone()).check().await;
        checked.map_err(|error| Error::Config(format!("Memcached at {address}: {error}")))?;
    }
    let nodes = fleet.memcached.nodes.clone();
    let finish = move |map: &mut ShardMap| {
        let before: HashSet<_> = map.caches.iter().map(|node| &node.address).collect();
        if before != nodes.iter().collect() {
            // Keys change nodes, so all go down together, and each comes back empty-handed.
            let epoch = map.caches.iter().map(|node| node.epoch + 1).max().unwrap_or(0);
            let node =
                |address: &String| CacheNode { address: address.clone(), epoch, down: epoch > 0 };
            map.caches = nodes.iter().map(node).collect();
        }
        map.ready = true;
    };
    Directory::new(config)?.change(finish).await
}

fn plan(config: &Config, count: u16) -> Result<ShardMap> {
    let pairs = &config.fleet()?.mysql.pairs;
    if usize::from(count) < pairs.len() || count > MOST_SHARDS {
        let least = pairs.len();
        return Err(Error::Config(format!("this fleet can have {least} to {MOST_SHARDS} shards")));
    }
    let edge =
        |pair: usize| u16::try_from(usize::from(count) * pair / pairs.len()).unwrap_or(count);
    let range =
        |(at, pair): (usize, &Pair)| Range { shards: edge(at)..edge(at + 1), pair: pair.clone() };
    Ok(ShardMap {
        format: FORMAT,
        site: format!("{:012x}:", rand::random::<u64>() >> 16),
        version: 1,
        ready: false,
        ranges: pairs.iter().enumerate().map(range).collect(),
        caches: Vec::new(),
    })
}

async fn create(
    config: &Config,
    pair: &Pair,
    shards: Vec<Shard>,
    kinds: &'static [Kind],
) -> Result<()> {
    let (prefix, primary) = (config.prefix.clone(), config.host(&pair.primary)?);
    primary
        .administer(move |it| {
            shards.iter().try_for_each(|&shard| sql::create(it, &prefix, shard, kinds))
        })
        .await
}

/// The names of this site's databases on a pair, without the prefix.
async fn databases(config: &Config, pair: &Pair) -> Result<HashSet<String>> {
    let primary = config.host(&pair.primary)?;
    let all: Vec<String> = primary.administer(|it| Ok(it.query("SHOW DATABASES")?)).await?;
    Ok(all.iter().filter_map(|name| name.strip_prefix(&config.prefix)).map(String::from).collect())
}

async fn has_shards(config: &Config) -> Result<bool> {
    let pairs = config.fleet()?.mysql.pairs.iter();
    let names = try_join_all(pairs.map(|pair| databases(config, pair))).await?;
    let is_shard = |name: &String| {
        let number = name.strip_prefix("db").and_then(|number| number.parse().ok());
        number.is_some_and(|number| Shard(number).to_string() == *name)
    };
    Ok(names.iter().flatten().any(is_shard))
}

/// An empty shard in the place of a lost one would hand out its ids again.
async fn all_are_there(config: &Config, pair: &Pair, shards: &[Shard]) -> Result<()> {
    let names = databases(config, pair).await?;
    shards.iter().find(|shard| !names.contains(&shard.to_string())).map_or(Ok(()), |lost| {
        Err(Error::Config(format!("{} has lost {}{lost}; restore it", pair.primary, config.prefix)))
    })
}

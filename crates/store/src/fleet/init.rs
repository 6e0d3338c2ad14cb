//! Setting up a fleet's MySQL, and naming its Memcached and Redis nodes in the shard map. The map is
//! stored first, so a run that was cut short is finished by the next.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use futures_util::future::try_join_all;
use tokio::task::spawn_blocking;

use super::{
    Config, Directory, Progress, Roles, ShardMap,
    grow::databases,
    map::{CacheNode, MOST_SHARDS, RedisNodes},
    pair::{self, Record, Wish},
    session::PATIENCE,
};
use crate::{
    Error, Kind, Result, Shard, cache::memcached::Node, data_dir::FORMAT, shards::mysql::sql,
};

const DEFAULT_SHARDS: u16 = 256;
const SHARDS_PER_STEP: usize = 4;

/// Returns the number of shards. No process can join a new fleet until [`finish_init`].
pub async fn init(
    config: &Config,
    shards: Option<u16>,
    kinds: &'static [Kind],
    progress: Progress<'_>,
) -> Result<u16> {
    let own = config.clone();
    let map = spawn_blocking(move || match stored_map(&own, shards)? {
        Some(map) => reopen(&own, map),
        None => begin(&own, shards.unwrap_or(DEFAULT_SHARDS)),
    });
    let (map, made) = (map.await??, AtomicUsize::new(0));
    let count = map.count();
    let fill = async |(pair, roles): (usize, &Roles)| {
        for step in map.shards_on(pair).chunks(SHARDS_PER_STEP) {
            let (prefix, shards) = (config.prefix.clone(), step.to_vec());
            let create = move |it: &mut _| {
                shards.iter().try_for_each(|&shard| sql::create(it, &prefix, shard, kinds))
            };
            config.server(&roles.primary)?.administer(create).await?;
            let made = made.fetch_add(step.len(), Relaxed) + step.len();
            progress(format!("{made} of {count} shards"));
        }
        Ok::<_, Error>(())
    };
    if !map.ready {
        try_join_all(map.pairs.iter().enumerate().map(fill)).await?;
    }
    Ok(count)
}

/// The map of an earlier run, if it agrees with the config. Any host may be read-only.
fn stored_map(config: &Config, shards: Option<u16>) -> Result<Option<ShardMap>> {
    let (directory, pairs) = (Directory::new(config)?, &config.fleet()?.mysql.pairs);
    let read = |host: &String| match directory.pen_at(&config.server(host)?, PATIENCE) {
        Err(Error::Unavailable(_)) => Ok(None),
        pen => pen?.read(),
    };
    let Some(map) = pair::latest(config.directory()?.hosts().map(read).collect::<Result<_>>()?)
    else {
        for host in pairs.iter().flat_map(|pair| pair.hosts()) {
            if databases(config, host)?.iter().any(|name| *name != Shard::DIRECTORY.to_string()) {
                let cause = "these servers hold shards, but the first pair has no shard map; \
                             list the pair with the directory first, or choose another prefix";
                return Err(Error::Config(cause.into()));
            }
        }
        return Ok(None);
    };
    if let Some(new) = pairs.iter().find(|pair| !map.pairs.iter().any(|it| it.are_of(pair))) {
        let cause =
            format!("this fleet has no such pair as {}'s; see `fleet add-pair`", new.primary);
        return Err(Error::Config(cause));
    }
    if shards.is_some_and(|shards| shards != map.count()) {
        let cause =
            format!("this fleet already has {} shards; see `fleet open-shards`", map.count());
        return Err(Error::Config(cause));
    }
    Ok(Some(map))
}

fn begin(config: &Config, count: u16) -> Result<ShardMap> {
    let pairs = &config.fleet()?.mysql.pairs;
    if usize::from(count) < pairs.len() || count > MOST_SHARDS {
        let least = pairs.len();
        return Err(Error::Config(format!("this fleet can have {least} to {MOST_SHARDS} shards")));
    }
    pairs.iter().try_for_each(|pair| pair::form(config, pair))?;
    let first = Roles::new(config.directory()?);
    let record =
        first.standby.as_ref().map(|_| Record::create(config, first.clone())).transpose()?;
    let mut map = ShardMap {
        format: FORMAT,
        site: format!("{:012x}:", rand::random::<u64>() >> 16),
        pairs: pairs.iter().map(Roles::new).collect(),
        open: count,
        decider: record.map(|record| record.decider).unwrap_or_default(),
        ..ShardMap::default()
    };
    let edge =
        |pair: usize| u16::try_from(usize::from(count) * pair / pairs.len()).unwrap_or(count);
    (0..pairs.len()).for_each(|pair| map.place(edge(pair)..edge(pair + 1), pair));
    let mut pen = Directory::new(config)?.pen_at(&config.server(&first.primary)?, PATIENCE)?;
    sql::create(&mut pen.connection, &config.prefix, Shard::DIRECTORY, &[])?;
    pen.create(&map)
}

/// Every host boots read-only and not replicating. One pair's trouble holds up no other.
fn reopen(config: &Config, map: ShardMap) -> Result<ShardMap> {
    let reopen = |roles: &Roles| {
        let hosts = super::Pair { primary: roles.primary.clone(), standby: roles.standby.clone() };
        pair::check(config, &hosts)?;
        pair::tend(config, roles, Wish::Reopen, &drop).map(drop)
    };
    Vec::from_iter(map.pairs.iter().map(reopen)).into_iter().collect::<Result<()>>()?;
    let map = Directory::new(config)?.pen()?.settled()?;
    // An empty shard in the place of a lost one would hand out its ids again.
    for (pair, Roles { primary, .. }) in map.pairs.iter().enumerate().filter(|_| map.ready) {
        let names: HashSet<_> = databases(config, primary)?.into_iter().collect();
        if let Some(lost) = map.shards_on(pair).iter().find(|it| !names.contains(&it.to_string())) {
            let cause = format!("{primary} has lost {}{lost}; restore it", config.prefix);
            return Err(Error::Config(cause));
        }
    }
    Ok(map)
}

pub async fn check_memcached(config: &Config) -> Result<()> {
    let nodes = &config.fleet()?.memcached;
    let tls = nodes.tls.then(|| config.trust.connector());
    for address in &nodes.nodes {
        let checked = Node::new(address, nodes, tls.clone()).check().await;
        checked.map_err(|error| Error::Config(format!("Memcached at {address}: {error}")))?;
    }
    Ok(())
}

/// Opens the fleet to processes, with the config's Memcached and Redis nodes.
pub async fn finish_init(config: &Config) -> Result<()> {
    let fleet = config.fleet()?;
    let (nodes, mut redis) = (fleet.memcached.nodes.clone(), fleet.redis.nodes.clone());
    redis.sort();
    let finish = move |map: &mut ShardMap| {
        let before: HashSet<_> = map.caches.iter().map(|node| &node.address).collect();
        if before != nodes.iter().collect() {
            // Keys change nodes, so all go down together, and each comes back empty-handed.
            let epoch = map.caches.iter().map(|node| node.epoch + 1).max().unwrap_or(0);
            let node =
                |address: &String| CacheNode { address: address.clone(), epoch, down: epoch > 0 };
            map.caches = nodes.iter().map(node).collect();
        }
        if map.redis.nodes != redis {
            map.redis = RedisNodes { nodes: redis, epoch: map.redis.epoch + u32::from(map.ready) };
        }
        map.ready = true;
        Ok(())
    };
    Directory::new(config)?.change(finish).await.map(drop)
}

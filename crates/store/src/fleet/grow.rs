//! More pairs or fewer, and more shards.

use std::{thread::sleep, time::Duration};

use mysql::{Conn, prelude::Queryable};

use super::{
    Config, Directory, Pair, Progress, Roles, TRUSTED_FOR,
    map::MOST_SHARDS,
    pair::{self, current},
    session::{PATIENCE, Session},
};
use crate::{
    Error, Kind, Result, Shard, Time,
    shards::mysql::{sql, tables},
};

/// The pair holds nothing until shards are moved to it or opened on it.
pub fn add_pair(config: &Config, pair: &Pair) -> Result<()> {
    let map = current(config)?;
    if map.pairs.iter().any(|roles| roles.are_of(pair)) {
        return Ok(());
    }
    let mut known = Vec::new();
    for roles in &map.pairs {
        // Only a host that answers can be the same server under another name.
        let ids = roles.hosts().map(|host| Some((server_uuid(config, host).ok()?, host)));
        known.extend(ids.flatten());
    }
    for host in pair.hosts() {
        let id = server_uuid(config, host)?;
        if let Some((_, same)) = known.iter().find(|(known, _)| *known == id) {
            return Err(Error::Config(format!("{host} is already in use, as {same}")));
        }
        if let Some(name) = databases(config, host)?.first() {
            return Err(Error::Config(format!("{host} already holds {}{name}", config.prefix)));
        }
        known.push((id, host));
    }
    pair::form(config, pair)?;
    let added = Directory::new(config)?.pen()?.change(|map| {
        if !map.pairs.iter().any(|roles| roles.are_of(pair)) {
            map.pairs.push(Roles::new(pair));
        }
        Ok(())
    });
    added.map(drop)
}

pub fn remove_pair(config: &Config, host: &str) -> Result<()> {
    let removed = Directory::new(config)?.pen()?.change(|map| {
        let pair = map.pair_with(host)?;
        let refuse = |cause| Err(Error::Config(format!("{host} cannot be removed: {cause}")));
        if pair == 0 {
            return refuse("its pair holds the directory");
        } else if !map.shards_on(pair).is_empty() || map.moving.is_some() {
            return refuse("first move its shards, and let every move finish");
        }
        map.pairs.remove(pair);
        map.ranges.iter_mut().for_each(|range| range.pair -= usize::from(range.pair > pair));
        Ok(())
    });
    removed.map(drop)
}

fn server_uuid(config: &Config, host: &str) -> Result<String> {
    Session::open(&config.server(host)?, Duration::from_secs(3))?.value("SELECT @@server_uuid")
}

/// The names of this site's databases on a host, without the prefix.
pub(super) fn databases(config: &Config, host: &str) -> Result<Vec<String>> {
    let all: Vec<String> =
        Session::open(&config.server(host)?, PATIENCE)?.values("SHOW DATABASES")?;
    let own = all.iter().filter(|name| Shard::prefix_in(name) == Some(&config.prefix));
    Ok(own.filter_map(|name| name.strip_prefix(&config.prefix)).map(String::from).collect())
}

/// A site that was restored from an older backup may open a shard that the lost site had too. So ids
/// start higher with each second, as they do after a restore.
fn create_late(connection: &mut Conn, prefix: &str, shard: Shard, kinds: &[Kind]) -> Result<()> {
    const START_OF_2027: i64 = 1_798_761_600;
    let first = 100 * (Time::now().seconds() - START_OF_2027).max(1).unsigned_abs();
    sql::create(connection, prefix, shard, kinds)?;
    connection.query_drop("BEGIN")?;
    for table in tables::of(shard, kinds).iter().filter(|table| table.counts) {
        let place = format!("{}.{}", sql::database(prefix, shard), table.name);
        tables::skip_to(connection, &place, table, first)?;
    }
    Ok(connection.query_drop("COMMIT")?)
}

/// Raises the number of shards to `total`, with the new ones on the pair that has `host`.
pub fn open_shards(
    config: &Config,
    total: u16,
    host: &str,
    kinds: &[Kind],
    progress: Progress,
) -> Result<()> {
    let map = current(config)?;
    let (pair, count) = (map.pair_with(host)?, map.count());
    if !(count..=MOST_SHARDS).contains(&total) {
        let cause = format!("this fleet has {count} shards, and can have up to {MOST_SHARDS}");
        return Err(Error::Config(cause));
    }
    let mut primary = Session::open(&config.server(&map.roles(pair)?.primary)?, PATIENCE)?;
    for shard in count..total {
        progress(format!("{shard} of {total} shards"));
        primary.with(|connection| create_late(connection, &config.prefix, Shard(shard), kinds))?;
    }
    let directory = Directory::new(config)?;
    directory.pen()?.change(|map| {
        if map.count() != count {
            return Err(Error::Config("another command has opened shards meanwhile".into()));
        }
        map.place(count..total, map.pair_with(host)?);
        Ok(())
    })?;
    // A process that did not know of a shard would answer that its pins are missing.
    sleep(TRUSTED_FOR);
    let opened = directory.pen()?.change(|map| {
        map.open = map.open.max(total);
        Ok(())
    });
    opened.map(drop)
}

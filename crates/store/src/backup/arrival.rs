//! Filling a fleet that has been set up but not yet opened to processes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use mysql::{Conn, prelude::Queryable};
use tokio::task::spawn_blocking;

use super::{
    Changed, ShardFiles, Tell, in_parallel,
    mirror::Mirror,
    rows::{self, ARRIVING},
    send::Pass,
};
use crate::{
    Error, Kind, Result, Shard,
    fleet::{self, Config, Directory, ShardMap, not_set_up},
    shards::mysql::{Server, sql, tables},
};

const CONNECTIONS_PER_PAIR: usize = 4;
const ANSWER_WITHIN: Duration = Duration::from_secs(120);

/// The name of the site that is open on these servers, if one can be found.
pub async fn open_site_on(config: &Config) -> Result<Option<String>> {
    match Directory::new(config)?.read().await {
        // Servers that were never set up are read-only.
        Err(Error::Unavailable(_)) => Ok(None),
        map => Ok(map?.filter(|map| map.ready).map(|map| map.site)),
    }
}

async fn map(config: &Config) -> Result<(ShardMap, Server, String)> {
    let map = Directory::new(config)?.read().await?.ok_or_else(not_set_up)?;
    let server = config.server(&map.roles(0)?.primary)?;
    Ok((map, server, format!("{}.names", sql::database(&config.prefix, Shard::DIRECTORY))))
}

/// So that a fleet is never opened with only part of a site. Once it is open, the mark means nothing.
pub async fn refuse_if_arriving(config: &Config) -> Result<()> {
    let (map, server, names) = map(config).await?;
    let select = format!("SELECT 1 FROM {names} WHERE name = '{ARRIVING}'");
    let mark: Option<u8> = server.administer(move |it| Ok(it.query_first(select)?)).await?;
    let cause = "`pinloft restore` or `pinloft fleet adopt` has not finished here; run it again";
    (map.ready || mark.is_none()).then_some(()).ok_or(Error::Config(cause.into()))
}

/// Tables that one connection sees to.
struct Lane(Server, Vec<Mirror>);

pub struct Arrival {
    /// The fleet's own name.
    pub site: String,
    config: Config,
    files: Arc<ShardFiles>,
    lanes: Vec<Lane>,
    /// Holds the lock that keeps a second command out.
    _lock: Conn,
}

impl Arrival {
    pub const TAKEN: &str = "these servers already hold a site with this prefix; choose another \
                             prefix or other servers, and do not run `pinloft fleet init` first";

    pub async fn begin(config: &Config, files: Arc<ShardFiles>, kinds: &[Kind]) -> Result<Self> {
        let (before, server, names) = map(config).await?;
        let (name, is_ready) = (format!("{}{ARRIVING}", config.prefix), before.ready);
        let lock = spawn_blocking(move || {
            let mut lock = server.connect(ANSWER_WITHIN)?;
            lock.query_drop("SET SESSION wait_timeout = 31536000")?;
            if lock.query_first(format!("SELECT GET_LOCK('{name}', 3)"))? != Some(1) {
                return Err(Error::Config("another command is filling this fleet".into()));
            }
            if !is_ready {
                lock.query_drop(format!("REPLACE INTO {names} VALUES ('{ARRIVING}', 'null')"))?;
            }
            Ok(lock)
        });
        let (lock, (map, ..)) = (lock.await??, map(config).await?);
        if map.ready {
            return Err(Error::Config(Self::TAKEN.into()));
        }
        let mut lanes = Vec::new();
        for (pair, roles) in map.pairs.iter().enumerate() {
            let mut shards = map.shards_on(pair);
            shards.extend((pair == 0).then_some(Shard::DIRECTORY));
            for shards in shards.chunks(shards.len().div_ceil(CONNECTIONS_PER_PAIR).max(1)) {
                let mut mirrors = Vec::new();
                for &shard in shards {
                    let database = sql::database(&config.prefix, shard);
                    for table in
                        rows::tables_in(&*files.connection(shard)?, tables::of(shard, kinds))?
                    {
                        mirrors.push(Mirror::new(
                            shard,
                            table,
                            format!("{database}.{}", table.name),
                        ));
                    }
                }
                lanes.push(Lane(config.server(&roles.primary)?, mirrors));
            }
        }
        Ok(Self { site: map.site, config: config.clone(), files, lanes, _lock: lock })
    }

    /// Brings every table into line, and gives the objects that changed. With `skipped`, each also
    /// goes on from its last id, leaving out that many.
    pub async fn catch_up(&mut self, skipped: Option<i64>, tell: Tell) -> Result<Vec<Changed>> {
        let (mut lanes, files) = (std::mem::take(&mut self.lanes), self.files.clone());
        let work = spawn_blocking(move || {
            let copied = AtomicUsize::new(0);
            let count =
                |rows| tell(format!("{} rows copied", copied.fetch_add(rows, Relaxed) + rows));
            let changed = in_parallel(&mut lanes, |lane| {
                lane.catch_up(&files, skipped, &count).map_err(|error| lane.0.blame(error))
            });
            changed.map(|changed| (lanes, changed))
        });
        let changed;
        (self.lanes, changed) = work.await??;
        Ok(changed.into_iter().flatten().collect())
    }

    /// Opens the fleet to processes.
    pub async fn finish(self) -> Result<()> {
        fleet::finish_init(&self.config).await
    }
}

impl Lane {
    fn catch_up(
        &mut self,
        files: &ShardFiles,
        skipped: Option<i64>,
        count: &dyn Fn(usize),
    ) -> Result<Vec<Changed>> {
        let connection = self.0.connect(ANSWER_WITHIN)?;
        let mut pass = Pass { connection, changed: Vec::new(), uncommitted: 0, count };
        pass.connection.query_drop("SET autocommit = 0")?;
        for mirror in &mut self.1 {
            let file = files.connection(mirror.shard)?;
            mirror.catch_up(&file, &mut pass)?;
            if let Some(skipped) = skipped.filter(|_| mirror.table.counts) {
                let unused = rows::last_id(&file, &mirror.table)? + skipped + 1;
                tables::skip_to(
                    &mut pass.connection,
                    &mirror.place,
                    &mirror.table,
                    unused.cast_unsigned(),
                )?;
            }
        }
        pass.connection.query_drop("COMMIT")?;
        Ok(pass.changed)
    }
}

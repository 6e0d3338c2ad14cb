//! Shards as MySQL databases.
//!
//! Table names are qualified and nothing is prepared, so a connection carries no state outside a
//! transaction and the number of shards does not exhaust the server's prepared statements.

mod host;
pub mod sql;
mod stall;
mod transaction;

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use mysql::{Opts, prelude::Queryable};
use parking_lot::RwLock;

pub use self::host::Host;
use super::{Row, Shards, Statement, Work, databases};
use crate::{Error, Kind, Result, Shard, round_trip};

const SELECTS_PER_QUERY: usize = 500;
const DISK_FULL: [u16; 2] = [1021, 1114];
/// Too many connections, shutting down, a lock wait timed out, a deadlock, read-only, interrupted.
const PASSING: [u16; 6] = [1040, 1053, 1205, 1213, 1290, 1317];

pub struct Mysql {
    prefix: Arc<str>,
    directory: Arc<Host>,
    /// Each shard's primary.
    hosts: RwLock<Vec<Arc<Host>>>,
    counted: bool,
}

impl Mysql {
    /// All shards on one server, whose databases and tables are made if they are not there.
    /// `prefix` goes before each database's name.
    pub async fn create(url: &str, prefix: &str, count: u16, kinds: &[Kind]) -> Result<Self> {
        let host = Host::new(Opts::from_url(url).map_err(mysql::Error::from)?);
        let shards = Self::new(prefix, host.clone());
        shards.place(vec![host.clone(); count.into()]);
        let (prefix, kinds) = (shards.prefix.clone(), kinds.to_vec());
        host.administer(move |connection| {
            databases(count).try_for_each(|shard| sql::create(connection, &prefix, shard, &kinds))
        })
        .await?;
        Ok(shards)
    }

    /// With no shards until they are placed.
    pub(crate) fn new(prefix: &str, directory: Arc<Host>) -> Self {
        Self { prefix: prefix.into(), directory, hosts: RwLock::default(), counted: true }
    }

    /// For reads that no request waits for.
    pub(crate) fn uncounted(self) -> Self {
        Self { counted: false, ..self }
    }

    pub(crate) fn place(&self, hosts: Vec<Arc<Host>>) {
        *self.hosts.write() = hosts;
    }

    fn host(&self, shard: Shard) -> Result<Arc<Host>> {
        if shard == Shard::DIRECTORY {
            return Ok(self.directory.clone());
        }
        let host = self.hosts.read().get(usize::from(shard.0)).cloned();
        host.ok_or_else(|| Error::Failed(format!("there is no shard {shard}")))
    }

    async fn select(&self, batch: Batch) -> Result<Vec<(usize, Row)>> {
        let sql = sql::union(&self.prefix, &batch.selects);
        let query = batch.host.read(move |connection| connection.query(&sql));
        let rows =
            if self.counted { round_trip::counted("mysql", query).await } else { query.await }?;
        let placed = |(index, a, b, data): (usize, i64, i64, Option<Vec<u8>>)| {
            Some((*batch.places.get(index)?, Row(a, b, data.unwrap_or_default())))
        };
        Ok(rows.into_iter().filter_map(placed).collect())
    }
}

/// One query to one host.
struct Batch {
    host: Arc<Host>,
    selects: Vec<(Shard, Statement)>,
    /// Where each stood among all the selects.
    places: Vec<usize>,
}

#[async_trait]
impl Shards for Mysql {
    fn count(&self) -> u16 {
        self.hosts.read().len().try_into().unwrap_or(u16::MAX)
    }

    fn is_up(&self, shard: Shard) -> bool {
        self.host(shard).is_ok_and(|host| host.is_up())
    }

    async fn read(&self, selects: Vec<(Shard, Statement)>) -> Result<Vec<Vec<Row>>> {
        let mut results = vec![Vec::new(); selects.len()];
        let mut batches: Vec<Batch> = Vec::new();
        for (place, select) in selects.into_iter().enumerate() {
            let host = self.host(select.0)?;
            let latest = batches.iter_mut().rfind(|batch| Arc::ptr_eq(&batch.host, &host));
            match latest.filter(|batch| batch.selects.len() < SELECTS_PER_QUERY) {
                Some(batch) => {
                    batch.selects.push(select);
                    batch.places.push(place);
                }
                None => batches.push(Batch { host, selects: vec![select], places: vec![place] }),
            }
        }
        let rows = try_join_all(batches.into_iter().map(|batch| self.select(batch))).await?;
        for (place, row) in rows.into_iter().flatten() {
            if let Some(rows) = results.get_mut(place) {
                rows.push(row);
            }
        }
        Ok(results)
    }

    fn transact(&self, shard: Shard, work: Box<dyn Work>) {
        match self.host(shard) {
            Ok(host) => transaction::start(host, sql::database(&self.prefix, shard), work),
            Err(error) => work.finish(Err(error)),
        }
    }
}

impl From<mysql::Error> for Error {
    fn from(error: mysql::Error) -> Self {
        match &error {
            mysql::Error::MySqlError(reply) if DISK_FULL.contains(&reply.code) => Self::Full,
            mysql::Error::MySqlError(reply) if !PASSING.contains(&reply.code) => {
                Self::Failed(reply.to_string())
            }
            mysql::Error::UrlError(_) | mysql::Error::FromValueError(_) => {
                Self::Failed(error.to_string())
            }
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

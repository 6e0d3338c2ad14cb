//! Shards as MySQL databases.
//!
//! Table names are qualified and nothing is prepared, so a connection carries no state outside a
//! transaction and the number of shards does not exhaust the server's prepared statements.

mod host;
mod routes;
mod server;
pub mod sql;
mod stall;
pub mod tables;
mod transaction;

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use mysql::{Opts, prelude::Queryable};

use self::transaction::Transaction;
pub use self::{
    host::Host,
    routes::{Router, Routes, is_elsewhere},
    server::Server,
    stall::Acknowledgements,
};
use super::{Row, Shards, Statement, Work, databases};
use crate::{Error, Kind, Result, Shard, fleet::Config, round_trip};

const SELECTS_PER_QUERY: usize = 500;
const DISK_FULL: [u16; 2] = [1021, 1114];
/// Too many connections, shutting down, a lock wait timed out, a deadlock, read-only, interrupted.
const PASSING: [u16; 6] = [1040, 1053, 1205, 1213, 1290, 1317];

pub struct Mysql {
    prefix: Arc<str>,
    pub(crate) router: Arc<Router>,
    fleet: Option<Config>,
}

impl Mysql {
    /// All shards on one server, whose databases and tables are made if they are not there.
    /// `prefix` goes before each database's name.
    pub async fn create(url: &str, prefix: &str, count: u16, kinds: &[Kind]) -> Result<Self> {
        let options = Opts::from_url(url).map_err(mysql::Error::from)?;
        let address = format!("{}:{}", options.get_ip_or_hostname(), options.get_tcp_port());
        let (server, before, kinds) =
            (Server::new(address, options), prefix.to_owned(), kinds.to_vec());
        let create = move |connection: &mut _| {
            databases(count).try_for_each(|shard| sql::create(connection, &before, shard, &kinds))
        };
        server.administer(create).await?;
        let directory = Host::new(server);
        let hosts = vec![directory.clone(); count.into()].into();
        Ok(Self::new(prefix, Routes { directory, hosts, open: count, trusted_until: None }, None))
    }

    pub(crate) fn new(prefix: &str, routes: Routes, fleet: Option<Config>) -> Self {
        Self { prefix: prefix.into(), router: Arc::new(Router::new(routes)), fleet }
    }

    /// `None` if any of the shards is elsewhere.
    async fn select(&self, batch: Batch<'_>) -> Result<Option<Vec<(usize, Row)>>> {
        let (sql, places) = (sql::union(&self.prefix, &batch.selects), batch.places);
        let query = batch.host.read(move |connection| {
            let placed = |(index, a, b, data): (usize, i64, i64, Option<Vec<u8>>)| {
                Some((*places.get(index)?, Row(a, b, data.unwrap_or_default())))
            };
            Ok(connection.query(&sql)?.into_iter().map(placed).collect())
        });
        let rows = round_trip::counted("mysql", query).await?;
        let is_current = |(shard, _): &&(Shard, _)| self.router.confirms(*shard, batch.host);
        Ok(rows.filter(|_| batch.selects.iter().all(is_current)))
    }
}

/// One query to one host.
struct Batch<'a> {
    host: &'a Arc<Host>,
    selects: Vec<&'a (Shard, Statement)>,
    /// Where each stood among all the selects.
    places: Vec<usize>,
}

fn batches<'a>(routes: &'a Routes, selects: &'a [(Shard, Statement)]) -> Result<Vec<Batch<'a>>> {
    let mut batches: Vec<Batch> = Vec::new();
    for (place, select) in selects.iter().enumerate() {
        let host = routes.host(select.0)?;
        let latest = batches.iter_mut().rfind(|batch| Arc::ptr_eq(batch.host, host));
        match latest.filter(|batch| batch.selects.len() < SELECTS_PER_QUERY) {
            Some(batch) => {
                batch.selects.push(select);
                batch.places.push(place);
            }
            None => batches.push(Batch { host, selects: vec![select], places: vec![place] }),
        }
    }
    Ok(batches)
}

#[async_trait]
impl Shards for Mysql {
    fn count(&self) -> u16 {
        self.router.routes().hosts.len().try_into().unwrap_or(u16::MAX)
    }

    fn open(&self) -> u16 {
        self.router.routes().open
    }

    fn fleet(&self) -> Option<&Config> {
        self.fleet.as_ref()
    }

    fn is_up(&self, shard: Shard) -> bool {
        self.router.routes().host(shard).is_ok_and(|host| host.is_up())
    }

    async fn read(&self, selects: Vec<(Shard, Statement)>) -> Result<Vec<Vec<Row>>> {
        let mut search = self.router.search();
        let rows = loop {
            let routes = search.next().await?;
            let mut queries = Vec::new();
            for batch in batches(&routes, &selects)? {
                queries.push(self.select(batch));
            }
            if let Some(rows) = try_join_all(queries).await?.into_iter().collect::<Option<Vec<_>>>()
            {
                break rows;
            }
        };
        let mut results = vec![Vec::new(); selects.len()];
        for (place, row) in rows.into_iter().flatten() {
            if let Some(rows) = results.get_mut(place) {
                rows.push(row);
            }
        }
        Ok(results)
    }

    fn transact(&self, shard: Shard, work: Box<dyn Work>) {
        let (router, database) = (self.router.clone(), sql::database(&self.prefix, shard));
        tokio::spawn(Transaction { router, shard, database, work }.run());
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

//! The shard map: which pair holds each shard, and which cache nodes are in use. It lives in the
//! directory, and is never cached.

use std::sync::Arc;

use mysql::{OptsBuilder, SslOpts};
use serde::{Deserialize, Serialize};

use super::{Config, FleetConfig, Pair, host_and_port};
use crate::{
    Error, Mysql, Result, Shard, Store, cache::Uncached, data_dir::FORMAT, shards::mysql::Host,
};

const NAME: &str = "shard-map";
/// No such database, and no such table.
const NOT_MADE_YET: [&str; 2] = ["ERROR 1049 ", "ERROR 1146 "];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShardMap {
    pub format: u32,
    /// Random, so that a new site on old servers finds nothing of the last one's in their caches.
    pub site: String,
    /// Rises with every change.
    pub version: u64,
    /// `fleet init` has finished.
    pub ready: bool,
    /// From shard zero up, with no gaps.
    pub ranges: Vec<Range>,
    pub caches: Vec<CacheNode>,
}

impl ShardMap {
    pub fn count(&self) -> u16 {
        self.ranges.last().map_or(0, |range| range.shards.end)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub shards: std::ops::Range<u16>,
    pub pair: Pair,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CacheNode {
    pub address: String,
    /// Rises whenever the node goes down or comes back.
    pub epoch: u32,
    pub down: bool,
}

/// The way to the map, on connections of its own: writers wait for it while they hold theirs.
#[derive(Clone)]
pub struct Directory(Store);

impl Directory {
    pub fn new(config: &Config) -> Result<Self> {
        let shards = Mysql::new(&config.prefix, config.host(&config.directory()?.primary)?);
        Ok(Self(Store::new(Arc::new(shards.uncounted()), Arc::new(Uncached))))
    }

    pub async fn read(&self) -> Result<Option<Arc<ShardMap>>> {
        let map = match self.0.name::<ShardMap>(Shard::DIRECTORY, NAME).await {
            Err(Error::Failed(cause)) if NOT_MADE_YET.iter().any(|it| cause.starts_with(it)) => {
                None
            }
            read => read?,
        };
        match map.as_ref().map(|map| map.format) {
            Some(found) if found > FORMAT => {
                Err(Error::NewerFormat { path: "the fleet".into(), found, known: FORMAT })
            }
            _ => Ok(map),
        }
    }

    /// Stores `map` unless there is one, and returns the one that holds.
    pub async fn create(&self, map: ShardMap) -> Result<ShardMap> {
        let create = move |tx: &mut crate::Tx<'_>| match tx.name(NAME)? {
            Some(found) => Ok(found),
            None => tx.claim_name(NAME, &map).map(|()| map.clone()),
        };
        self.0.write(Shard::DIRECTORY, create).await
    }

    pub async fn change(&self, change: impl Fn(&mut ShardMap) + Send + 'static) -> Result<()> {
        let write = move |tx: &mut crate::Tx<'_>| {
            let before: ShardMap = tx.name(NAME)?.ok_or_else(not_set_up)?;
            let mut map = before.clone();
            change(&mut map);
            if map == before {
                return Ok(());
            }
            tx.set_name(NAME, &ShardMap { version: before.version + 1, ..map })
        };
        self.0.write(Shard::DIRECTORY, write).await
    }
}

pub fn not_set_up() -> Error {
    Error::Config("the fleet is not set up; run `pinloft fleet init` with this config".into())
}

impl Config {
    pub fn fleet(&self) -> Result<&FleetConfig> {
        let none =
            || Error::Config("the config has no [mysql] section, so it names no fleet".into());
        self.fleet.as_ref().ok_or_else(none)
    }

    pub(super) fn directory(&self) -> Result<&Pair> {
        self.fleet()?.mysql.pairs.first().ok_or_else(not_set_up)
    }

    pub(super) fn host(&self, address: &str) -> Result<Arc<Host>> {
        let (mysql, (host, port)) =
            (&self.fleet()?.mysql, host_and_port(address).map_err(Error::Config)?);
        let tls = SslOpts::default().with_root_cert_path(self.trust.ca_file.clone());
        let options = OptsBuilder::new()
            .ip_or_hostname(Some(host))
            .tcp_port(port)
            .user(Some(&mysql.user))
            .pass(mysql.password.as_ref().map(|password| password.reveal()))
            .ssl_opts(mysql.tls.then_some(tls));
        Ok(Host::new(options.into()))
    }
}

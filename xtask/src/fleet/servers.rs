//! The servers that hold a fleet's data, and the config file that names them.

use std::{path::PathBuf, thread};

use anyhow::{Result, anyhow};
use tempfile::TempDir;

use super::{Etc, etc::Change, joined, memcached, mysql, redis, s3, solr, together};
use crate::server::Server;

/// The environment variable in which the tests look for the config file.
pub const CONFIG: &str = "PINLOFT_TEST_FLEET";

pub struct Servers {
    /// A primary, its standby, the second primary and its standby.
    pub mysql: [Server; 4],
    others: Vec<Server>,
    pub etc: Etc,
    pub config: PathBuf,
    _folder: TempDir,
}

impl Servers {
    pub fn start() -> Result<Self> {
        let folder = TempDir::with_prefix("pinloft-")?;
        let etc = Etc::create(folder.path())?;
        let (mysql, solr, s3) = thread::scope(|scope| {
            let (solr, s3) = (scope.spawn(|| solr::start(&etc)), scope.spawn(|| s3::start(&etc)));
            (mysql::start(&etc, 4), joined(solr), joined(s3))
        });
        let mysql: [_; 4] = mysql?.try_into().map_err(|_| anyhow!("MySQL lacks a host"))?;
        let mut others = together(2, || memcached::start(&etc))?;
        others.extend(together(2, || redis::start(&etc))?);
        others.extend([solr?, s3?]);

        let examples = [
            "db1a.example:3306",
            "db1b.example:3306",
            "db2a.example:3306",
            "db2b.example:3306",
            "cache1.example:11211",
            "cache2.example:11211",
            "redis1.example:6379",
            "redis2.example:6379",
            "solr1.example:8983",
            "s3.example:8333",
        ];
        let addresses = mysql.iter().chain(&others).map(|server| &server.berth.address as _);
        let changes: Vec<Change> = examples.into_iter().zip(addresses).collect();
        let config = etc.fill("pinloft.toml", folder.path(), &changes)?;
        Ok(Self { mysql, others, etc, config, _folder: folder })
    }

    /// Where the tests look for the servers.
    pub fn environment(&self) -> [(&str, String); 2] {
        let [primary, ..] = &self.mysql;
        let socket = mysql::socket(&self.etc, primary.berth.address);
        let root = format!("mysql://root@localhost?socket={socket}");
        [(CONFIG, self.config.display().to_string()), ("PINLOFT_TEST_MYSQL", root)]
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut Server> {
        self.mysql.iter_mut().chain(&mut self.others)
    }
}

//! The config file. With only `[s3]`, it moves an embedded site's pictures to a bucket.

use std::path::{Path, PathBuf};

use mysql::{OptsBuilder, SslOpts};
use serde::Deserialize;

use super::{Secret, Trust, host_and_port, not_set_up};
use crate::{Error, Result, shards::mysql::Server};

#[derive(Debug, Clone)]
pub struct Config {
    /// Goes before every database, collection, key and file name, so that sites can share servers.
    pub prefix: String,
    pub trust: Trust,
    /// Holds the record of the first pair's roles.
    pub record_dir: PathBuf,
    pub s3: S3Config,
    pub fleet: Option<FleetConfig>,
}

#[derive(Debug, Clone)]
pub struct FleetConfig {
    pub mysql: MysqlConfig,
    pub memcached: Nodes,
    pub redis: Nodes,
    pub solr: SolrConfig,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    prefix: String,
    ca_file: Option<PathBuf>,
    record_dir: Option<PathBuf>,
    s3: S3Config,
    mysql: Option<MysqlConfig>,
    memcached: Option<Nodes>,
    redis: Option<Nodes>,
    solr: Option<SolrConfig>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MysqlConfig {
    pub user: String,
    pub password: Option<Secret>,
    #[serde(default = "yes")]
    pub tls: bool,
    /// The first holds the directory. Only the first `fleet init` reads the roles and the other
    /// pairs: after it, the shard map has them.
    pub pairs: Vec<Pair>,
}

/// Addresses are `host:port`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub primary: String,
    /// Left out when `primary` is a proxy or a managed server, whose keeper does the replicating.
    pub standby: Option<String>,
}

/// Memcached or Redis servers.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nodes {
    /// `host:port`.
    pub nodes: Vec<String>,
    pub user: Option<String>,
    pub password: Option<Secret>,
    #[serde(default = "yes")]
    pub tls: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolrConfig {
    /// Any nodes of the cloud, such as `https://solr1:8983/solr`.
    pub urls: Vec<String>,
    pub user: Option<String>,
    pub password: Option<Secret>,
    #[serde(default = "number::<2>")]
    pub shards: u16,
    #[serde(default = "number::<1>")]
    pub replicas: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct S3Config {
    pub bucket: String,
    /// Left out for Amazon's own.
    pub endpoint: Option<String>,
    pub region: Option<String>,
    pub access_key: Secret,
    pub secret_key: Secret,
}

fn yes() -> bool {
    true
}

fn number<const N: u16>() -> u16 {
    N
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).map_err(|error| error.to_string());
        let beside = std::path::absolute(path)?.with_file_name("");
        text.and_then(|text| Self::parse(&text, beside))
            .map_err(|cause| Error::Config(format!("{}: {cause}", path.display())))
    }

    fn parse(text: &str, beside: PathBuf) -> Result<Self, String> {
        // The parser's own report would quote the line, which may hold a secret.
        let file: File = toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        if file.prefix.len() > 40 || !file.prefix.chars().all(plain) {
            return Err("prefix is up to 40 small letters, digits and underscores".into());
        }
        let fleet = match (file.mysql, file.memcached, file.redis, file.solr) {
            (None, None, None, None) => None,
            (Some(mysql), Some(memcached), Some(redis), Some(solr)) => {
                Some(FleetConfig { mysql, memcached, redis, solr }.checked()?)
            }
            _ => return Err("a fleet needs all of [mysql], [memcached], [redis] and [solr]".into()),
        };
        let (trust, record_dir) = (Trust::new(file.ca_file)?, file.record_dir.unwrap_or(beside));
        Ok(Self { prefix: file.prefix, trust, record_dir, s3: file.s3, fleet })
    }

    pub fn fleet(&self) -> Result<&FleetConfig> {
        let none =
            || Error::Config("the config has no [mysql] section, so it names no fleet".into());
        self.fleet.as_ref().ok_or_else(none)
    }

    pub(super) fn directory(&self) -> Result<&Pair> {
        self.fleet()?.mysql.pairs.first().ok_or_else(not_set_up)
    }

    pub(crate) fn server(&self, address: &str) -> Result<Server> {
        let (mysql, (host, port)) =
            (&self.fleet()?.mysql, host_and_port(address).map_err(Error::Config)?);
        let tls = SslOpts::default().with_root_cert_path(self.trust.ca_file.clone());
        let options = OptsBuilder::new()
            .ip_or_hostname(Some(host))
            .tcp_port(port)
            .user(Some(&mysql.user))
            .pass(mysql.password.as_ref().map(|password| password.reveal()))
            .ssl_opts(mysql.tls.then_some(tls));
        Ok(Server::new(address.into(), options.into()))
    }
}

impl FleetConfig {
    fn checked(self) -> Result<Self, String> {
        let hosts = self.mysql.pairs.iter().flat_map(Pair::hosts).collect();
        for (list, mut addresses) in [
            ("mysql.pairs", hosts),
            ("memcached.nodes", Vec::from_iter(&self.memcached.nodes)),
            ("redis.nodes", Vec::from_iter(&self.redis.nodes)),
        ] {
            addresses.iter().try_for_each(|address| host_and_port(address).map(drop))?;
            addresses.sort();
            if addresses.is_empty() || !addresses.is_sorted_by(|a, b| a < b) {
                return Err(format!("{list} needs at least one address, and none twice"));
            }
        }
        if self.solr.urls.is_empty() {
            return Err("solr.urls needs at least one address".into());
        }
        Ok(self)
    }
}

impl Pair {
    pub fn hosts(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.primary).chain(&self.standby)
    }
}

#[cfg(test)]
mod tests {
    use super::Config;

    const S3: &str = "[s3]\nbucket = 'b'\naccess_key = 'a'\n";

    #[test]
    fn a_mistake_is_named_and_no_secret_is_shown() {
        for (rest, cause) in [
            ("secret_key = hunter2", "line 4"),
            ("secret_key = 20270102", "a secret is"),
            ("secret_key = { env = 'PINLOFT_NO_SUCH_VARIABLE' }", "PINLOFT_NO_SUCH_VARIABLE"),
            ("secret_key = { file = '/no/such/file' }", "/no/such/file"),
            ("secret_key = 'hunter2'\nbuckit = 'b'", "buckit"),
            ("secret_key = 'hunter2'\n[redis]\nnodes = ['a:1']", "needs all of"),
        ] {
            let error = Config::parse(&format!("{S3}{rest}"), "".into()).unwrap_err();
            assert!(error.contains(cause), "{error}");
            assert!(!error.contains("hunter2") && !error.contains("20270102"), "{error}");
        }
        let config = Config::parse(&format!("{S3}secret_key = 'hunter2'"), "".into()).unwrap();
        assert_eq!(config.s3.secret_key.reveal(), "hunter2");
        assert!(!format!("{config:?}").contains("hunter2"));
    }
}

//! A fleet: its config file, its shard map, and setting it up.

mod config;
mod follow;
mod init;
mod map;
mod replication;
mod ring;
mod secret;
mod settings;
mod tls;

pub(crate) use self::map::CacheNode;
pub use self::{
    config::{Config, FleetConfig, MysqlConfig, Nodes, Pair, S3Config, SolrConfig},
    follow::Fleet,
    init::{finish_init, init},
    ring::choose,
    secret::Secret,
    tls::{Trust, choose_cryptography},
};

/// Splits `host:port`, or `[::1]:port`.
pub fn host_and_port(address: &str) -> Result<(&str, u16), String> {
    let (host, port) = address.rsplit_once(':').unwrap_or_default();
    let port = port.parse().ok().filter(|_| !host.is_empty() && !host.contains(['/', '@']));
    // Not quoted: someone who pastes a URL here may paste its password too.
    let port = port.ok_or("a server's address is host:port, with no scheme or user")?;
    Ok((host.trim_matches(['[', ']']), port))
}

//! HAProxy and nginx.

use std::net::SocketAddr;

use anyhow::Result;

use super::Etc;
use crate::{
    needs::{HAPROXY, NGINX},
    server::{Berth, Server, free_address},
    workspace::user,
};

/// Its address takes only TLS.
pub fn balancer(etc: &Etc, [first, second]: [SocketAddr; 2]) -> Result<Server> {
    let berth = Berth::throwaway()?;
    let settings = etc.fill(
        "haproxy.cfg",
        berth.folder.path(),
        &[
            ("8443", &berth.address.port()),
            ("web1.example:8080", &first),
            ("web2.example:8080", &second),
        ],
    )?;
    Server::start(HAPROXY.command()?.arg("-f").arg(settings), berth)
}

/// Its address takes plain HTTP, since no browser trusts the throwaway authority.
pub fn cache(etc: &Etc, balancer: SocketAddr) -> Result<Server> {
    let berth = Berth::throwaway()?;
    let settings = etc.fill(
        "nginx.conf",
        berth.folder.path(),
        &[
            ("user www-data", &format!("user {}", user()?)),
            ("0.0.0.0:443", &free_address()?),
            ("127.0.0.1:8000", &berth.address),
            ("balancer.example:8443", &balancer),
            ("balancer.example", &"localhost"),
            ("/var/lib/nginx", &berth.path()),
        ],
    )?;
    Server::start(NGINX.command()?.args(["-g", "daemon off;", "-c"]).arg(settings), berth)
}

pub fn mysql(etc: &Etc, primary: SocketAddr) -> Result<Server> {
    let berth = Berth::throwaway()?;
    let settings = etc.fill(
        "haproxy-mysql.cfg",
        berth.folder.path(),
        &[("6033", &berth.address.port()), ("db2a.example:3306", &primary)],
    )?;
    Server::start(HAPROXY.command()?.arg("-f").arg(settings), berth)
}

//! A Redis instance.

use anyhow::Result;

use super::Etc;
use crate::{
    needs::REDIS,
    server::{Berth, Server},
};

pub fn start(etc: &Etc) -> Result<Server> {
    let berth = Berth::throwaway()?;
    let settings = etc.fill(
        "redis.conf",
        berth.folder.path(),
        &[
            ("6379", &berth.address.port()),
            ("CHANGE-ME", &etc.password("redis")?),
            ("/var/lib/redis", &berth.path()),
        ],
    )?;
    Server::start(REDIS.command()?.arg(settings), berth)
}

/// While it runs, so that its clients stay connected.
pub fn empty(etc: &Etc, node: &Server) -> Result<()> {
    let password = etc.password("redis")?;
    etc.tell(node, &format!("AUTH pinloft {password}\r\nFLUSHALL\r\nQUIT\r\n"), "+OK +OK +OK")
}

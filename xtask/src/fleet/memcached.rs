//! A Memcached node.

use std::fs;

use anyhow::Result;

use super::Etc;
use crate::{
    needs::MEMCACHED,
    server::{Berth, Server},
    workspace::user,
};

pub fn start(etc: &Etc) -> Result<Server> {
    let berth = Berth::throwaway()?;
    let users = berth.folder.path().join("users");
    fs::write(&users, format!("pinloft:{}\n", etc.password("memcached")?))?;
    let options = etc.fill(
        "memcached.conf",
        berth.folder.path(),
        &[
            ("11211", &berth.address.port()),
            ("-u memcache", &format!("-u {}", user()?)),
            ("/etc/pinloft/memcached.users", &users.display()),
        ],
    )?;
    let options = fs::read_to_string(options)?;
    let options = options.lines().filter(|line| line.starts_with('-'));
    Server::start(MEMCACHED.command()?.args(options.flat_map(|line| line.splitn(2, ' '))), berth)
}

/// While it runs, so that its clients stay connected.
pub fn empty(etc: &Etc, node: &Server) -> Result<()> {
    let login = format!("pinloft {}", etc.password("memcached")?);
    let script = format!("set login 0 0 {}\r\n{login}\r\nflush_all\r\nquit\r\n", login.len());
    etc.tell(node, &script, "STORED OK")
}

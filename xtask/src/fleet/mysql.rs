//! One MySQL 8.4 server, with a root account that has no password.

use std::{os::unix::fs::MetadataExt, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::Service;
use crate::{
    needs::MYSQLD,
    server::{Berth, Server},
    workspace::output,
};

pub(super) fn start() -> Result<Service> {
    let version = output(MYSQLD.command()?.arg("--version"))?;
    ensure!(version.contains("Ver 8.4."), "mysqld must be MySQL 8.4, not {}", version.trim());
    let berth = Berth::new()?;
    let (folder, address) = (berth.folder.path(), berth.address);
    output(mysqld(folder)?.arg("--initialize-insecure"))?;
    let mut serve = mysqld(folder)?;
    serve
        .arg(format!("--bind-address={}", address.ip()))
        .arg(format!("--port={}", address.port()))
        .arg(format!("--socket={}/socket", folder.display()))
        .args(["--mysqlx=OFF", "--performance-schema=OFF", "--skip-log-bin"])
        .arg("--max-connections=500");
    let server = Server::start(&mut serve, berth)?;
    Ok(Service { variable: "PINLOFT_TEST_MYSQL", url: format!("mysql://root@{address}"), server })
}

fn mysqld(folder: &Path) -> Result<Command> {
    let mut mysqld = MYSQLD.command()?;
    mysqld.arg("--no-defaults").arg(format!("--datadir={}/data", folder.display()));
    // The folder is ours, so its owner is who we are. mysqld runs as root only when told to.
    if folder.metadata()?.uid() == 0 {
        mysqld.arg("--user=root");
    }
    Ok(mysqld)
}

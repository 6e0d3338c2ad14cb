//! MySQL 8.4 hosts, as `pinloft fleet init` expects to find them.

use std::{fs, net::SocketAddr, path::Path, process::Command};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::{Etc, together};
use crate::{
    needs::{MYSQL, MYSQLD},
    server::{Berth, Server},
    workspace::{output, user},
};

/// Keeps four hosts light, with room in the statistics for each shard's statements.
const SMALL: &str = "innodb_buffer_pool_size = 128M
innodb_redo_log_capacity = 32M
innodb_log_writer_threads = OFF
replica_parallel_workers = 1
performance_schema_instrument = 'wait/%=OFF'
performance_schema_instrument = 'memory/%=OFF'
performance_schema_error_size = 0
performance_schema_digests_size = 30000";

pub fn start(etc: &Etc, hosts: usize) -> Result<Vec<Server>> {
    let version = output(MYSQLD.command()?.arg("--version"))?;
    ensure!(version.contains("Ver 8.4."), "mysqld must be MySQL 8.4, not {}", version.trim());
    // Copying a new data directory is many times quicker than making another.
    let first = TempDir::with_prefix("pinloft-")?;
    let accounts =
        etc.fill("accounts.sql", first.path(), &[("CHANGE-ME", &etc.password("mysql")?)])?;
    // Root has no password, so it may come only through the socket, in a folder that is ours.
    let mut initialize = mysqld("--no-defaults")?;
    initialize.args(["--initialize-insecure", "--innodb-redo-log-capacity=32M"]);
    initialize.arg("--init-file").arg(accounts).arg("--datadir").arg(first.path().join("data"));
    output(&mut initialize)?;
    fs::remove_file(first.path().join("data/auto.cnf"))?;
    together(hosts, || host(etc, &first.path().join("data")))
}

fn host(etc: &Etc, data: &Path) -> Result<Server> {
    let berth = Berth::throwaway()?;
    output(Command::new("cp").arg("-R").arg(data).arg(berth.folder.path()))?;
    let port = berth.address.port();
    let settings = etc.fill(
        "my.cnf",
        berth.folder.path(),
        &[
            ("3306", &port),
            ("server_id = 1", &format!("server_id = {port}")),
            ("/var/lib/mysql/socket", &socket(etc, berth.address)),
            ("/var/lib/mysql", &berth.path()),
            ("innodb_buffer_pool_size = 8G", &SMALL),
        ],
    )?;
    let mut mysqld = mysqld(&format!("--defaults-file={}", settings.display()))?;
    let mut server = Server::start(&mut mysqld, berth)?;
    // Only Pinloft's statements are to be in the statistics.
    let unseen =
        "INSERT INTO performance_schema.setup_actors VALUES ('%', 'root', '%', 'NO', 'NO')";
    server.wait_until(|server| as_root(etc, server.berth.address, unseen).map(drop))?;
    Ok(server)
}

fn mysqld(defaults: &str) -> Result<Command> {
    let mut mysqld = MYSQLD.command()?;
    mysqld.arg(defaults).arg(format!("--user={}", user()?));
    Ok(mysqld)
}

pub fn socket(etc: &Etc, host: SocketAddr) -> String {
    format!("{}/mysql-{}.socket", etc.path().display(), host.port())
}

/// Runs statements, and gives their rows as lines with tabs between the columns.
pub fn as_root(etc: &Etc, host: SocketAddr, sql: &str) -> Result<String> {
    let mut client = MYSQL.command()?;
    client.args(["--no-defaults", "--user=root", "--batch", "--skip-column-names"]);
    Ok(output(client.args(["--socket", &socket(etc, host), "--execute", sql]))?.trim_end().into())
}

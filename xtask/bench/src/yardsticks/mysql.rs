//! Bare one-row transactions on a fleet's first pair, with Pinloft's account, TLS and client.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use mysql::{Conn, OptsBuilder, SslOpts, prelude::Queryable};
use pinloft_store::fleet::{Config, host_and_port};

use crate::timings::Timings;

/// Its name is one that Pinloft's account may use.
const DATABASE: &str = "bare_db00000";
/// About a pin's.
const ROW_BYTES: usize = 300;

pub fn measure(config: &Config, threads: usize, span: Duration) -> Result<Timings> {
    let mut connections: Vec<_> = (0..threads).map(|_| connect(config)).collect::<Result<_>>()?;
    connections[0].query_drop(format!("CREATE DATABASE IF NOT EXISTS {DATABASE}"))?;
    connections[0].query_drop(format!(
        "CREATE TABLE IF NOT EXISTS {DATABASE}.bare (id BIGINT AUTO_INCREMENT PRIMARY KEY, data BLOB)"
    ))?;
    insert(&mut connections, span / 5)?;
    insert(&mut connections, span)
}

fn connect(config: &Config) -> Result<Conn> {
    let mysql = &config.fleet()?.mysql;
    let (host, port) = host_and_port(&mysql.pairs[0].primary).map_err(anyhow::Error::msg)?;
    let options = OptsBuilder::new()
        .ip_or_hostname(Some(host))
        .tcp_port(port)
        .prefer_socket(false)
        .read_timeout(Some(Duration::from_mins(1)))
        .user(Some(&mysql.user))
        .pass(mysql.password.as_ref().map(|password| password.reveal()))
        .ssl_opts(SslOpts::default().with_root_cert_path(config.trust.ca_file.clone()));
    Ok(Conn::new(options)?)
}

/// Each statement commits by itself, so a transaction is one round trip.
fn insert(connections: &mut [Conn], span: Duration) -> Result<Timings> {
    let sql = format!("INSERT INTO {DATABASE}.bare (data) VALUES ('{}')", "x".repeat(ROW_BYTES));
    let started = Instant::now();
    let work = |connection: &mut Conn| {
        let mut waits = Vec::new();
        while waits.is_empty() || started.elapsed() < span {
            let sent = Instant::now();
            connection.query_drop(&sql)?;
            waits.push(sent.elapsed());
        }
        anyhow::Ok(waits)
    };
    let waits: Result<Vec<_>> = thread::scope(|scope| {
        let threads: Vec<_> = connections.iter_mut().map(|it| scope.spawn(|| work(it))).collect();
        threads.into_iter().map(|it| it.join().map_err(|_| anyhow!("a thread panicked"))?).collect()
    });
    Ok(Timings::new(waits?.concat(), started.elapsed()))
}

//! A whole fleet on loopback, as plain processes with throwaway data, set up by the examples in
//! `deploy/`. Each kind of server has a module that starts one.

mod etc;
pub mod memcached;
pub mod mysql;
pub mod proxies;
pub mod redis;
pub mod s3;
mod servers;
mod site;
pub mod solr;
mod tenant;

use std::{
    thread::{self, ScopedJoinHandle, sleep},
    time::Duration,
};

use anyhow::{Result, anyhow};

pub use self::{
    etc::Etc,
    servers::{CONFIG, Servers},
    site::{Pinloft, Site},
    tenant::{ON, Tenant, on_the_fleet},
};
use crate::{
    needs::{self, Program},
    server::Server,
    unless_interrupted,
    workspace::{build_pinloft, built, output, step},
};

pub const SHARDS: u16 = 16;

/// Builds the program, starts the servers and runs `fleet init` on them.
pub fn set_up() -> Result<(Servers, Pinloft)> {
    needs::all(needs::FLEET.map(Program::find))?;
    let program = build_pinloft()?;
    eprintln!("==> servers");
    let servers = Servers::start()?;
    let pinloft = Pinloft { program, config: servers.config.clone() };
    step("fleet init", pinloft.init(SHARDS).stdout(std::io::stderr()))?;
    Ok((servers, pinloft))
}

pub fn run() -> Result<()> {
    let (mut servers, pinloft) = set_up()?;
    let mut site = Site::start(&servers.etc, &pinloft)?;
    let mut watcher = pinloft.watcher()?;
    eprintln!("This link makes the admin's account: {}", site.set_up_link()?);
    println!("url: {}\nconfig: {}", site.url(), servers.config.display());
    watch(site.all().chain([&mut watcher]).chain(servers.all()).collect())
}

/// Without Pinloft's own processes or the proxies, for tests to make their sites on.
pub fn run_servers() -> Result<()> {
    let (mut servers, _) = set_up()?;
    for (variable, value) in servers.environment() {
        println!("export {variable}='{value}'");
    }
    watch(servers.all().collect())
}

/// A new site on the running servers, for one browser test. It speaks as `pinloft serve` does.
pub fn run_site() -> Result<()> {
    let tenant = Tenant::new()?;
    let pinloft = Pinloft { program: built("dev")?.join("pinloft"), config: tenant.config() };
    output(&mut pinloft.init(2))?;
    let mut site = Site::start(&tenant.etc, &pinloft)?;
    println!("{}", site.set_up_link()?);
    watch(site.all().collect())?;
    site.web.iter().chain([&site.worker]).for_each(|process| eprint!("{}", process.log()));
    Ok(())
}

/// A server that stops is reported and the rest go on, so that failures can be tried out.
fn watch(mut servers: Vec<&mut Server>) -> Result<()> {
    eprintln!("Ctrl-C stops the servers and removes their data.");
    while unless_interrupted().is_ok() {
        servers.retain_mut(|server| server.check().map_err(|error| eprintln!("{error}")).is_ok());
        sleep(Duration::from_millis(100));
    }
    Ok(())
}

fn together(count: usize, start: impl Fn() -> Result<Server> + Sync) -> Result<Vec<Server>> {
    thread::scope(|scope| {
        let starting: Vec<_> = (0..count).map(|_| scope.spawn(&start)).collect();
        starting.into_iter().map(joined).collect()
    })
}

fn joined<T>(thread: ScopedJoinHandle<Result<T>>) -> Result<T> {
    thread.join().map_err(|_| anyhow!("a server's start panicked"))?
}

//! The servers that a fleet runs on, as plain processes with throwaway data. Each kind of server
//! has a module that starts one and gives its URL.

mod mysql;

use std::{thread::sleep, time::Duration};

use anyhow::Result;

use crate::{server::Server, unless_interrupted};

/// A running server, and the environment variable in which the tests look for its URL.
struct Service {
    variable: &'static str,
    url: String,
    server: Server,
}

pub struct Fleet(Vec<Service>);

impl Fleet {
    pub fn start() -> Result<Self> {
        Ok(Self(vec![mysql::start()?]))
    }

    pub fn environment(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|service| (service.variable, service.url.as_str()))
    }
}

pub fn run() -> Result<()> {
    let mut fleet = Fleet::start()?;
    for (variable, url) in fleet.environment() {
        println!("export {variable}={url}");
    }
    eprintln!("Ctrl-C stops the servers and removes their data.");
    while unless_interrupted().is_ok() {
        fleet.0.iter_mut().try_for_each(|service| service.server.check())?;
        sleep(Duration::from_millis(100));
    }
    Ok(())
}

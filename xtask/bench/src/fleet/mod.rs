//! Real servers on this machine, and generated sites on them.

mod cost;
mod site;
mod trips;

use std::{fs, net::SocketAddr};

use anyhow::{Context, Result, anyhow};
use pinloft_store::fleet::Config;
use toml::{Table, Value, toml};
use xtask::{
    fleet::{Etc, Pinloft, Servers, memcached, mysql, redis},
    server::Server,
};

pub use self::{
    cost::Cost,
    site::{Layout, OnFleet, Running},
};
use crate::{Bench, Options, pinloft::program};

/// What every row measures, and `fleet-scale` compares with.
const NARROW: Layout = Layout { shards: 16, pairs: 1 };

pub struct Fleet {
    pub site: OnFleet,
    pub hosts: Hosts,
}

pub struct Hosts {
    servers: Servers,
    /// The address and process id of each of those.
    others: Vec<(SocketAddr, u32)>,
    memcached: Vec<Server>,
    redis: Vec<Server>,
}

impl Bench {
    pub fn fleet(&self) -> Result<&Fleet> {
        let start = || {
            let hosts = Hosts::start()?;
            Ok(Fleet { site: OnFleet::generate(&hosts, NARROW, &self.options)?, hosts })
        };
        let fleet = self.fleet.get_or_init(start).as_ref();
        fleet.map_err(|error| anyhow!("the fleet could not be set up: {error:#}"))
    }
}

impl Hosts {
    fn start() -> Result<Self> {
        eprintln!("Starting the fleet's servers");
        let mut servers = Servers::start()?;
        let others = servers.all().map(|server| (server.berth.address, server.id())).collect();
        // Caches that are the benchmark's own, to empty.
        let two = |start: fn(&Etc) -> Result<Server>| {
            (0..2).map(|_| start(&servers.etc)).collect::<Result<Vec<_>>>()
        };
        let (memcached, redis) = (two(memcached::start)?, two(redis::start)?);
        Ok(Self { servers, others, memcached, redis })
    }

    pub fn empty_caches(&self) -> Result<()> {
        let etc = &self.servers.etc;
        self.memcached.iter().try_for_each(|node| memcached::empty(etc, node))?;
        self.redis.iter().try_for_each(|node| redis::empty(etc, node))
    }

    /// The MySQL hosts that a layout needs beyond those that are running.
    fn more_mysql(&self, layout: Layout) -> Result<Vec<Server>> {
        match layout.hosts().saturating_sub(self.servers.mysql.len()) {
            0 => Ok(Vec::new()),
            lacking => mysql::start(&self.servers.etc, lacking),
        }
    }

    /// Writes the config file of a new site. `mysql` has each primary, then its standby.
    fn configure(&self, name: &str, mysql: &[&Server], options: &Options) -> Result<Pinloft> {
        let address = |server: &Server| server.berth.address.to_string();
        let nodes = |nodes: &[Server]| Value::from(nodes.iter().map(address).collect::<Vec<_>>());
        let pair = |&[primary, standby]: &[&Server; 2]| {
            let (primary, standby) = (address(primary), address(standby));
            toml! { primary = primary standby = standby }
        };
        let mut settings: Table = fs::read_to_string(&self.servers.config)?.parse()?;
        settings.insert("prefix".into(), format!("{name}_").into());
        settings["mysql"]["pairs"] =
            mysql.as_chunks().0.iter().map(pair).collect::<Vec<_>>().into();
        settings["memcached"]["nodes"] = nodes(&self.memcached);
        settings["redis"]["nodes"] = nodes(&self.redis);
        let config = self.servers.config.with_file_name(format!("{name}.toml"));
        fs::write(&config, settings.to_string())?;
        Ok(Pinloft { program: program(options)?, config })
    }

    /// Its process id.
    fn solr(&self, config: &Config) -> Result<u32> {
        let url = &config.fleet()?.solr.urls[0];
        let solr = self.others.iter().find(|(address, _)| url.contains(&address.to_string()));
        Ok(solr.context("Solr is not among the servers")?.1)
    }
}

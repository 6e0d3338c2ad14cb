//! A generated site on the fleet, and Pinloft's processes for it.

use std::{
    fmt,
    net::SocketAddr,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use pinloft_domain::{Parts, Site};
use pinloft_store::{
    Parcel, Store, Time,
    fleet::{self, Config},
};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use xtask::{
    server::{Berth, Server, free_address},
    workspace::output,
};

use super::{Hosts, cost::Processes, trips::Counters};
use crate::{
    Options,
    pinloft::{Pinloft, darkroom},
    site::Seeded,
};

const POLL: Duration = Duration::from_millis(100);
const CATCH_UP_WITHIN: Duration = Duration::from_mins(5);

#[derive(Copy, Clone, PartialEq)]
pub struct Layout {
    pub shards: u16,
    pub pairs: u16,
}

impl Layout {
    pub(super) fn hosts(self) -> usize {
        2 * usize::from(self.pairs)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shards, pairs } = self;
        write!(f, "{shards} shards on {pairs} {}", if *pairs == 1 { "pair" } else { "pairs" })
    }
}

pub struct OnFleet {
    pub seeded: Seeded,
    pub layout: Layout,
    pub config: Config,
    pinloft: xtask::fleet::Pinloft,
    servers: Processes,
    _more_mysql: Vec<Server>,
}

/// One web process and one worker. They run only while their site is measured.
pub struct Running {
    pub web: Pinloft,
    pub(super) metrics: SocketAddr,
    worker: Server,
    pub processes: Processes,
}

impl OnFleet {
    pub fn generate(hosts: &Hosts, layout: Layout, options: &Options) -> Result<Self> {
        eprintln!("Generating {} pins in {layout}", options.fleet_pins);
        let more = hosts.more_mysql(layout)?;
        let mysql: Vec<_> = hosts.servers.mysql.iter().chain(&more).take(layout.hosts()).collect();
        let pinloft = hosts.configure(&format!("b{}", rand::random::<u32>()), &mysql, options)?;
        output(&mut pinloft.init(layout.shards))?;
        let (config, _worker) = (Config::read(&pinloft.config)?, pinloft.worker()?);
        let seeded = Runtime::new()?.block_on(async {
            let (joined, folder) = (fleet::Fleet::join(&config).await?, TempDir::new()?);
            let darkroom = darkroom(options, folder.path().into())?;
            let site = Site::new(Parts::fleet(&config, &joined, darkroom, folder.path().into())?);
            site.start();
            let seeded = Seeded::generate_on_fleet(&site, options).await?;
            site.stop().await.map(|()| seeded).map_err(anyhow::Error::from)
        })?;
        let servers = vec![
            ("primaries", mysql.iter().step_by(2).map(|host| host.id()).collect()),
            ("standbys", mysql.iter().skip(1).step_by(2).map(|host| host.id()).collect()),
            ("Memcached", hosts.memcached.iter().map(Server::id).collect()),
            ("Redis", hosts.redis.iter().map(Server::id).collect()),
            ("Solr", vec![hosts.solr(&config)?]),
        ];
        Ok(Self { seeded, layout, config, pinloft, servers, _more_mysql: more })
    }

    pub fn run(&self) -> Result<Running> {
        let (metrics, berth, mut serve) =
            (free_address()?, Berth::throwaway()?, self.pinloft.command());
        serve.args(["serve", "--metrics-listen", &metrics.to_string()]);
        serve.env("TMPDIR", berth.folder.path());
        let (worker, web) = (self.pinloft.worker()?, Pinloft::start(&mut serve, berth)?);
        let own = vec![("web", vec![web.0.id()]), ("worker", vec![worker.id()])];
        Ok(Running { web, metrics, worker, processes: [own, self.servers.clone()].concat() })
    }

    /// Waits for the worker to empty the outbox, and gives how long that took.
    pub fn catch_up(&self, running: &Running) -> Result<Duration> {
        let (started, runtime) = (Instant::now(), Runtime::new()?);
        let joined = runtime.block_on(fleet::Fleet::join(&self.config))?;
        let store = runtime.block_on(async { Store::new(joined.shards, joined.cache) });
        let writes = || {
            let counters = Counters::read(running.worker.berth.address)?;
            anyhow::Ok(counters.sum("pinloft_mysql_writes_total"))
        };
        loop {
            let (before, waited) = (writes()?, started.elapsed());
            ensure!(waited < CATCH_UP_WITHIN, "the worker never emptied the outbox");
            sleep(POLL);
            // Reading every shard's outbox costs MySQL time, so it waits until the worker pauses.
            if writes()? == before {
                let waiting = runtime.block_on(store.due(Time(0), Time::NEVER))?;
                let failed = waiting.iter().map(Parcel::error).find(|error| !error.is_empty());
                ensure!(failed.is_none(), "a task failed: {}", failed.unwrap_or_default());
                if waiting.iter().all(|parcel| parcel.run_at > Time::now()) {
                    return Ok(waited);
                }
            }
        }
    }
}

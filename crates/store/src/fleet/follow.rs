//! A process's hold on the fleet: it follows the shard map, and keeps the map true of the caches.

use std::{
    collections::HashMap,
    io::ErrorKind,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use futures_util::future::{join_all, try_join_all};
use metrics::gauge;
use parking_lot::Mutex;
use tokio::time::sleep;

use super::{
    Config,
    map::{Directory, ShardMap, not_set_up},
    replication,
};
use crate::{
    Error, Memcached, Mysql, Result,
    cache::memcached::{Member, Node, Ring},
    shards::mysql::Host,
};

const TICK: Duration = Duration::from_millis(250);
/// How long a cache node stays out once that has settled, so that a flaky one seldom stalls writers.
const REST: Duration = Duration::from_secs(3);

/// Follows the map for as long as its shards are in use.
#[derive(Clone)]
pub struct Fleet {
    pub shards: Arc<Mysql>,
    pub cache: Arc<Memcached>,
    /// Sets this site's keys apart on servers that sites share.
    pub site: String,
    follower: Arc<Follower>,
}

struct Follower {
    config: Config,
    directory: Directory,
    hosts: Mutex<HashMap<String, Arc<Host>>>,
    connect: Box<dyn Fn(&str) -> Node + Send + Sync>,
}

impl Fleet {
    pub async fn join(config: &Config) -> Result<Self> {
        let (nodes, directory) = (config.fleet()?.memcached.clone(), Directory::new(config)?);
        let tls = nodes.tls.then(|| config.trust.connector());
        let asked = Instant::now();
        let (map, first) = (directory.read().await, &config.directory()?.primary);
        let map = map.map_err(|error| Error::Config(format!("MySQL at {first}: {error}")))?;
        let map = map.filter(|map| map.ready).ok_or_else(not_set_up)?;
        // A standby has the map too, but what is read from it may be old.
        if let Some(range) = map.ranges.first().filter(|range| range.pair.primary != *first) {
            let primary = &range.pair.primary;
            return Err(Error::Config(format!("the first primary is {primary}, not {first}")));
        }
        let connect = Box::new(move |address: &str| Node::new(address, &nodes, tls.clone()));
        let ring = Ring::new(&map.caches, asked, None, &connect);
        try_join_all(ring.members.iter().map(|member| is_not_refused(&member.node))).await?;
        let cache = Arc::new(Memcached::new(map.site.clone(), ring));
        let follower = Arc::new(Follower {
            config: config.clone(),
            directory,
            hosts: Mutex::default(),
            connect,
        });
        let shards =
            Arc::new(Mysql::new(&config.prefix, follower.host(&config.directory()?.primary)?));
        follower.place(&shards, &map)?;
        tokio::spawn(follower.clone().follow(Arc::downgrade(&shards), cache.clone(), map.version));
        tokio::spawn(tend_caches(follower.directory.clone(), Arc::downgrade(&cache)));
        Ok(Self { shards, cache, site: map.site.clone(), follower })
    }

    /// Whether this process has read the shard map lately.
    pub fn is_in_touch(&self) -> bool {
        self.cache.ring().is_trusted()
    }

    /// Asks each standby how far behind it is, for the metrics.
    pub async fn measure_replication(&self) -> Result<()> {
        let map = self.follower.directory.read().await?.ok_or_else(not_set_up)?;
        let standbys = map.ranges.iter().filter_map(|range| range.pair.standby.as_ref());
        let hosts = standbys.map(|standby| self.follower.config.host(standby));
        join_all(hosts.flatten().map(replication::measure)).await;
        Ok(())
    }
}

impl Follower {
    fn host(&self, address: &str) -> Result<Arc<Host>> {
        let mut hosts = self.hosts.lock();
        if let Some(host) = hosts.get(address) {
            return Ok(host.clone());
        }
        Ok(hosts.entry(address.into()).or_insert(self.config.host(address)?).clone())
    }

    fn place(&self, shards: &Mysql, map: &ShardMap) -> Result<()> {
        let mut hosts = Vec::new();
        for range in &map.ranges {
            hosts.resize(range.shards.end.into(), self.host(&range.pair.primary)?);
        }
        shards.place(hosts);
        self.hosts.lock().retain(|_, host| Arc::strong_count(host) > 1);
        Ok(())
    }

    async fn follow(self: Arc<Self>, shards: Weak<Mysql>, cache: Arc<Memcached>, mut version: u64) {
        loop {
            sleep(TICK).await;
            let (Some(shards), asked) = (shards.upgrade(), Instant::now()) else { return };
            // If it cannot be read, trust in the last one runs out by itself.
            let Ok(Some(map)) = self.directory.read().await else { continue };
            if map.version != version && self.place(&shards, &map).is_err() {
                continue;
            }
            version = map.version;
            cache.follow(Ring::new(&map.caches, asked, Some(&cache.ring()), &self.connect));
        }
    }
}

/// A node that is down stops no process from starting. A wrong password or certificate does, or the
/// process would keep giving up a node that all the others can use.
async fn is_not_refused(node: &Node) -> Result<()> {
    match node.check().await {
        Err(error) if matches!(error.kind(), ErrorKind::Other | ErrorKind::InvalidData) => {
            Err(Error::Config(format!("Memcached at {}: {error}", node.address)))
        }
        _ => Ok(()),
    }
}

async fn tend_caches(directory: Directory, cache: Weak<Memcached>) {
    while let Some(ring) = cache.upgrade().map(|cache| cache.ring()) {
        join_all(ring.members.iter().map(|member| tend(&directory, member))).await;
        sleep(TICK).await;
    }
}

/// Gives up a node that fails, and takes back one that answers again.
async fn tend(directory: &Directory, &Member { ref node, epoch, down, settles }: &Member) {
    let address = node.address.clone();
    gauge!("pinloft_memcached_up", "node" => address.clone()).set(u8::from(!down));
    let is_due = if down { Instant::now() > settles + REST } else { node.is_failing() };
    if !is_due {
        return;
    }
    match (node.check().await, down) {
        (Err(error), false) => tracing::warn!(address, %error, "giving up a Memcached node"),
        (Ok(()), true) => tracing::info!(address, "taking back a Memcached node"),
        _ => return,
    }
    let flip = move |map: &mut ShardMap| {
        let mut nodes = map.caches.iter_mut();
        if let Some(node) = nodes.find(|node| (&node.address, node.epoch) == (&address, epoch)) {
            (node.epoch, node.down) = (epoch + 1, !down);
        }
    };
    if let Err(error) = directory.change(flip).await {
        tracing::warn!(%error, "the shard map could not be changed");
    }
}

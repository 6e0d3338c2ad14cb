//! The cache in Memcached.
//!
//! A mark deletes the key before its transaction commits. A miss leaves a stub, whose CAS value is
//! the lease, and then reads `FOR SHARE`. So a fill either loses its stub to the mark or waits for
//! the commit, and a writer that dies at any point leaves nothing stale.
//!
//! A node that cannot be marked is given up in the shard map, under a new epoch. Each value carries
//! its epoch, so nothing from before is believed when the node returns.

mod node;
mod ring;
mod wire;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use futures_util::future::join_all;
use metrics::counter;
use parking_lot::RwLock;
use tokio::{runtime::Handle, time::sleep};

use self::wire::Reply;
pub(crate) use self::{
    node::Node,
    ring::{Member, Ring},
};
use super::{Cache, Fill, Lookup};
use crate::{Error, Key, Result, round_trip};

/// Time for a node to be found dead, and then for every process to know it.
const MARK_WITHIN: Duration = Duration::from_secs(10);

pub struct Memcached {
    /// Sets this site's keys apart.
    site: String,
    ring: RwLock<Arc<Ring>>,
    runtime: Handle,
}

impl Memcached {
    pub(crate) fn new(site: String, ring: Ring) -> Self {
        Self { site, ring: RwLock::new(Arc::new(ring)), runtime: Handle::current() }
    }

    pub(crate) fn ring(&self) -> Arc<Ring> {
        self.ring.read().clone()
    }

    pub(crate) fn follow(&self, ring: Ring) {
        *self.ring.write() = Arc::new(ring);
    }

    fn name(&self, key: &Key) -> String {
        wire::name(&self.site, key)
    }

    async fn delete(&self, mut names: Vec<String>) -> Result<()> {
        let started = Instant::now();
        loop {
            let ring = self.ring();
            let delete = async |(member, names): (&Member, Vec<(String, ())>)| {
                let commands = names.iter().map(|(name, ())| wire::delete(name)).collect();
                let done = ring.may_skip(member)
                    || (ring.may_mark(member) && member.node.ask(commands).await.is_some());
                names.into_iter().filter(move |_| !done).map(|(name, ())| name)
            };
            let shares = ring.share(names.into_iter().map(|name| (name, ())));
            names = join_all(shares.map(delete)).await.into_iter().flatten().collect();
            if names.is_empty() {
                return Ok(());
            }
            if started.elapsed() > MARK_WITHIN {
                let cause = "a cache node cannot be reached, nor given up in the shard map";
                return Err(Error::Unavailable(cause.into()));
            }
            sleep(Duration::from_millis(50)).await;
        }
    }
}

async fn at_once(asks: Vec<impl Future>) {
    if !asks.is_empty() {
        round_trip::counted("memcached", join_all(asks)).await;
    }
}

#[async_trait]
impl Cache for Memcached {
    async fn get(&self, keys: &[Key]) -> Vec<Lookup> {
        let ring = self.ring();
        let mut lookups: Vec<_> = keys.iter().map(|_| Lookup::Miss { lease: None }).collect();
        let mut asks = Vec::new();
        for (member, slots) in ring.share(keys.iter().map(|key| self.name(key)).zip(&mut lookups)) {
            asks.extend(ring.may_read(member).then_some(async move {
                let commands = slots.iter().map(|(name, _)| wire::get(name)).collect();
                let replies: Vec<Reply> = member.node.ask(commands).await.unwrap_or_default();
                for ((_, slot), reply) in slots.into_iter().zip(replies) {
                    *slot = reply.lookup(member.epoch);
                }
            }));
        }
        counter!("pinloft_memcached_round_trips_total").increment(u64::from(!asks.is_empty()));
        at_once(asks).await;
        lookups
    }

    async fn fill(&self, fills: Vec<Fill>) {
        let ring = self.ring();
        let mut asks = Vec::new();
        for (member, fills) in ring.share(fills.iter().map(|fill| (self.name(&fill.key), fill))) {
            asks.push(
                member.node.ask(fills.iter().map(|(name, fill)| wire::set(name, fill)).collect()),
            );
        }
        at_once(asks).await;
    }

    fn mark(&self, keys: &[Key]) -> Result<()> {
        self.runtime.block_on(self.delete(keys.iter().map(|key| self.name(key)).collect()))
    }
}

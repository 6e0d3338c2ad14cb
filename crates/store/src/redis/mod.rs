//! Feeds, limits and task dispatch on independent Redis servers, with keys spread among them.

mod feeds;
mod limits;
mod link;
mod node;
mod queue;
mod ring;

use std::{sync::Arc, time::Instant};

use futures_util::future::try_join_all;
use parking_lot::RwLock;

pub use self::{feeds::RedisFeeds, limits::RedisLimits, queue::RedisQueue};
use self::{link::Dialler, node::Node, ring::Ring};
use crate::{
    Error, Result,
    fleet::{Nodes, RedisNodes, Trust},
};

#[derive(Clone)]
pub struct Redis {
    ring: Arc<RwLock<Arc<Ring>>>,
    dialler: Dialler,
    namespace: Arc<str>,
}

impl Redis {
    /// Connects to each server when it is first needed. `namespace` goes before every key.
    pub fn new(config: &Nodes, trust: &Trust, namespace: &str) -> Result<Self> {
        let dialler = Dialler::new(config, trust);
        if config.nodes.is_empty() {
            return Err(no_nodes());
        }
        let ring = Arc::new(RwLock::new(Arc::new(Ring::new(&config.nodes, &dialler))));
        Ok(Self { ring, dialler, namespace: namespace.into() })
    }

    /// Takes the shard map's nodes in place of the config's. `asked` is when the read of it began.
    pub(crate) fn follow(&self, nodes: &RedisNodes, asked: Instant) {
        let mut ring = self.ring.write();
        *ring = Arc::new(ring.following(nodes, asked, &self.dialler));
    }

    fn ring(&self) -> Arc<Ring> {
        self.ring.read().clone()
    }

    pub fn feeds(&self) -> RedisFeeds {
        RedisFeeds(self.clone())
    }

    pub fn limits(&self) -> RedisLimits {
        RedisLimits::new(self.clone())
    }

    /// One for each process: it holds leases in its own name.
    pub fn queue(&self) -> RedisQueue {
        RedisQueue::new(self.clone())
    }

    /// Fails unless every server accepts the credentials and runs scripts.
    pub async fn check(&self) -> Result<()> {
        let ring = self.ring();
        let checks = ring.nodes.iter().map(|node| {
            node.ask(|mut link| async move {
                redis::cmd("EVAL").arg("return 1").arg(0).exec_async(&mut link.connection).await
            })
        });
        try_join_all(checks).await.map(drop)
    }
}

fn no_nodes() -> Error {
    Error::Config("redis.nodes needs at least one address".into())
}

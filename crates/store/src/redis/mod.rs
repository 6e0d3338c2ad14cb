//! Feeds, limits and task dispatch on independent Redis servers, with keys spread among them.

mod feeds;
mod limits;
mod link;
mod node;
mod queue;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use futures_util::future::try_join_all;

pub use self::{feeds::RedisFeeds, limits::RedisLimits, queue::RedisQueue};
use self::{link::Dialler, node::Node};
use crate::{
    Error, Result,
    fleet::{Nodes, Trust, choose},
};

/// A server that takes longer over a command counts as down.
const PATIENCE: Duration = Duration::from_secs(1);
/// How many keys one script is given, since the server does nothing else while it runs.
const KEYS_PER_SCRIPT: usize = 250;

#[derive(Clone)]
pub struct Redis {
    nodes: Arc<[Arc<Node>]>,
    namespace: Arc<str>,
}

impl Redis {
    /// Connects to each server when it is first needed. `namespace` goes before every key.
    pub fn new(config: &Nodes, trust: &Trust, namespace: &str) -> Result<Self> {
        let dialler = Dialler::new(config, trust);
        let node = |address: &String| Node::new(address.clone(), dialler.clone(), PATIENCE);
        if config.nodes.is_empty() {
            return Err(no_nodes());
        }
        Ok(Self { nodes: config.nodes.iter().map(node).collect(), namespace: namespace.into() })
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
        let checks = self.nodes.iter().map(|node| {
            node.ask(|mut link| async move {
                redis::cmd("EVAL").arg("return 1").arg(0).exec_async(&mut link.connection).await
            })
        });
        try_join_all(checks).await.map(drop)
    }

    fn position(&self, key: &[u8]) -> usize {
        choose(self.nodes.iter().map(|node| node.address.as_str()), key)
    }

    fn node(&self, key: &[u8]) -> Result<&Arc<Node>> {
        self.nodes.get(self.position(key)).ok_or_else(no_nodes)
    }

    /// Sorts items into batches, each for one script on one node.
    fn spread<T: Copy, K: AsRef<[u8]>>(
        &self,
        items: &[T],
        key: impl Fn(T) -> K,
    ) -> Vec<(&Arc<Node>, Vec<T>)> {
        let mut shares = BTreeMap::<usize, Vec<T>>::new();
        for &item in items {
            shares.entry(self.position(key(item).as_ref())).or_default().push(item);
        }
        let shares = self.nodes.iter().zip(0..).filter_map(|(n, i)| Some((n, shares.get(&i)?)));
        shares
            .flat_map(|(node, items)| {
                items.chunks(KEYS_PER_SCRIPT).map(move |c| (node, c.to_vec()))
            })
            .collect()
    }
}

fn no_nodes() -> Error {
    Error::Config("redis.nodes needs at least one address".into())
}

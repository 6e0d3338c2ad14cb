//! The nodes in use, and which of them holds a key.
//!
//! When they change, so do the places of feeds. Those of the new epoch are left alone until no
//! process can still be using the old.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Dialler, Node, no_nodes};
use crate::{
    Error, Result,
    fleet::{RedisNodes, TRUSTED_FOR, choose},
};

/// A server that takes longer over a command counts as down.
const PATIENCE: Duration = Duration::from_secs(1);
/// How many keys one script is given, since the server does nothing else while it runs.
const KEYS_PER_SCRIPT: usize = 250;

#[derive(Clone)]
pub(super) struct Ring {
    pub nodes: Vec<Arc<Node>>,
    pub epoch: u32,
    /// When every process agrees on it. `None` if it follows no shard map.
    agreed: Option<Range<Instant>>,
}

impl Ring {
    pub fn new(addresses: &[String], dialler: &Dialler) -> Self {
        let node = |address: &String| Node::new(address.clone(), dialler.clone(), PATIENCE);
        Self { nodes: addresses.iter().map(node).collect(), epoch: 0, agreed: None }
    }

    pub fn following(&self, map: &RedisNodes, asked: Instant, dialler: &Dialler) -> Self {
        let (start, ring) = match &self.agreed {
            Some(agreed) if self.epoch == map.epoch => (agreed.start, self.clone()),
            // Nothing came before the first epoch.
            _ if map.epoch == 0 => (asked, Self::new(&map.nodes, dialler)),
            _ => (Instant::now() + TRUSTED_FOR, Self::new(&map.nodes, dialler)),
        };
        Self { epoch: map.epoch, agreed: Some(start..asked + TRUSTED_FOR), ..ring }
    }

    pub fn settles(&self) -> Option<Instant> {
        self.agreed.as_ref().map(|agreed| agreed.start).filter(|&start| start > Instant::now())
    }

    pub fn is_agreed(&self) -> Result<()> {
        let agreed = self.agreed.as_ref().is_none_or(|agreed| agreed.contains(&Instant::now()));
        agreed
            .then_some(())
            .ok_or_else(|| Error::Unavailable("the Redis nodes are in doubt".into()))
    }

    pub fn position(&self, key: &[u8]) -> usize {
        choose(self.nodes.iter().map(|node| node.address.as_str()), key)
    }

    pub fn node(&self, key: &[u8]) -> Result<&Arc<Node>> {
        self.nodes.get(self.position(key)).ok_or_else(no_nodes)
    }

    /// Sorts items into batches, each for one script on one node.
    pub fn spread<T: Copy, K: AsRef<[u8]>>(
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

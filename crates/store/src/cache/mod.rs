//! The trait over the object and list cache.
//!
//! A writer marks its keys while it holds the row locks and releases them once the transaction is
//! over. A miss takes a lease before it reads the shard, and a mark voids the lease. So a value
//! read before a write can never be cached after it.

pub(crate) mod memcached;
mod memory;

use std::{any::Any, sync::Arc};

use async_trait::async_trait;

pub use self::{memcached::Memcached, memory::MemoryCache};
use crate::{Key, Result, Row};

/// A decoded value, or `None` for a row known to be absent.
pub type Value = Option<Arc<dyn Any + Send + Sync>>;

pub enum Lookup {
    Hit(Value),
    /// A hit in a cache that holds bytes.
    Rows(Vec<Row>),
    /// Someone else has the lease, and the value should soon be there.
    Filling,
    /// There is no lease while a writer has the key marked.
    Miss {
        lease: Option<Lease>,
    },
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct Lease {
    token: u64,
    epoch: u32,
}

pub struct Fill {
    pub key: Key,
    pub lease: Lease,
    pub value: Value,
    /// What the value was decoded from.
    pub rows: Vec<Row>,
}

#[async_trait]
pub trait Cache: Send + Sync {
    async fn get(&self, keys: &[Key]) -> Vec<Lookup>;

    /// Keeps each value whose lease still holds.
    async fn fill(&self, fills: Vec<Fill>);

    /// May block. After an error, the transaction must not commit.
    fn mark(&self, keys: &[Key]) -> Result<()>;

    fn release(&self, _keys: &[Key]) {}
}

/// Keeps nothing.
pub struct Uncached;

#[async_trait]
impl Cache for Uncached {
    async fn get(&self, keys: &[Key]) -> Vec<Lookup> {
        keys.iter().map(|_| Lookup::Miss { lease: None }).collect()
    }

    async fn fill(&self, _: Vec<Fill>) {}

    fn mark(&self, _: &[Key]) -> Result<()> {
        Ok(())
    }
}

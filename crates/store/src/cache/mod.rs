//! The trait over the object and list cache.
//!
//! A writer marks its keys while it holds the row locks and releases them once the transaction is
//! over. A miss takes a lease before it reads the shard, and a mark voids the lease. So a value
//! read before a write can never be cached after it.

mod memory;

use std::{any::Any, sync::Arc};

use async_trait::async_trait;

pub use self::memory::MemoryCache;
use crate::Key;

/// A decoded value, or `None` for a row known to be absent.
pub type Value = Option<Arc<dyn Any + Send + Sync>>;

pub enum Lookup {
    Hit(Value),
    /// There is no lease while a writer has the key marked.
    Miss {
        lease: Option<u64>,
    },
}

pub struct Fill {
    pub key: Key,
    pub lease: u64,
    pub value: Value,
    /// The size of the rows that the value came from.
    pub bytes: usize,
}

#[async_trait]
pub trait Cache: Send + Sync {
    async fn get(&self, keys: &[Key]) -> Vec<Lookup>;

    /// Keeps each value whose lease still holds.
    async fn fill(&self, fills: Vec<Fill>);

    fn mark(&self, keys: &[Key]);

    fn release(&self, keys: &[Key]);
}

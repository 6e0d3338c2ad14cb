//! The cache inside the process. It holds decoded values, so a hit costs no parsing.

use std::hash::BuildHasher;

use async_trait::async_trait;
use parking_lot::{Mutex, MutexGuard};
use quick_cache::{DefaultHashBuilder, Weighter};

use super::{Cache, Fill, Lease, Lookup, Value};
use crate::{Key, Result};

/// Keys share their leases by hash. Sharing costs a needless miss now and then, never a stale hit.
const STRIPES: usize = 1 << 14;
/// What an entry takes beside its rows: the key, the table slot and the allocations.
const OVERHEAD: usize = 240;

pub struct MemoryCache {
    entries: quick_cache::sync::Cache<Key, (Value, u32), ByBytes>,
    stripes: Vec<Mutex<Stripe>>,
    hasher: DefaultHashBuilder,
}

#[derive(Default)]
struct Stripe {
    writers: u32,
    generation: u64,
}

impl Stripe {
    fn lease(&self) -> Option<Lease> {
        (self.writers == 0).then_some(Lease { token: self.generation, epoch: 0 })
    }
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<Key, (Value, u32)> for ByBytes {
    fn weight(&self, _: &Key, (_, bytes): &(Value, u32)) -> u64 {
        (*bytes).into()
    }
}

impl MemoryCache {
    pub fn new(bytes: u64) -> Self {
        // The estimate sizes only the eviction history, which is allocated up front.
        let entries = quick_cache::sync::Cache::with_weighter(50_000, bytes, ByBytes);
        let stripes = (0..STRIPES).map(|_| Mutex::default()).collect();
        Self { entries, stripes, hasher: DefaultHashBuilder::default() }
    }

    #[expect(clippy::indexing_slicing, clippy::cast_possible_truncation, reason = "taken modulo")]
    fn stripe(&self, key: &Key) -> MutexGuard<'_, Stripe> {
        self.stripes[self.hasher.hash_one(key) as usize % STRIPES].lock()
    }
}

#[async_trait]
impl Cache for MemoryCache {
    async fn get(&self, keys: &[Key]) -> Vec<Lookup> {
        let lookup = |key| match self.entries.get(key) {
            Some((value, _)) => Lookup::Hit(value),
            None => Lookup::Miss { lease: self.stripe(key).lease() },
        };
        keys.iter().map(lookup).collect()
    }

    async fn fill(&self, fills: Vec<Fill>) {
        for Fill { key, lease, value, rows } in fills {
            let stripe = self.stripe(&key);
            if stripe.lease() == Some(lease) {
                let name = if let Key::Name { name, .. } = &key { name.len() } else { 0 };
                let bytes: usize = rows.iter().map(|row| 16 + row.2.len()).sum();
                let weight = u32::try_from(bytes + name + OVERHEAD).unwrap_or(u32::MAX);
                self.entries.insert(key, (value, weight));
            }
        }
    }

    fn mark(&self, keys: &[Key]) -> Result<()> {
        for key in keys {
            let mut stripe = self.stripe(key);
            stripe.writers += 1;
            stripe.generation += 1;
            self.entries.remove(key);
        }
        Ok(())
    }

    fn release(&self, keys: &[Key]) {
        for key in keys {
            self.stripe(key).writers -= 1;
        }
    }
}

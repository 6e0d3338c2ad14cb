//! Counting attempts, to slow down someone who is guessing.

use std::{collections::HashMap, time::Duration};

use async_trait::async_trait;
use parking_lot::Mutex;

use crate::Time;

#[async_trait]
pub trait Limits: Send + Sync {
    /// Counts an attempt. After `most` of them within `window`, says how long to wait instead.
    async fn attempt(&self, key: &str, most: u32, window: Duration) -> Result<(), Duration>;

    /// Takes back an attempt that proved honest.
    async fn refund(&self, key: &str);
}

/// Limits inside the process. A count is never evicted before its time, since flooding would reset it.
#[derive(Default)]
pub struct MemoryLimits(Mutex<HashMap<String, Window>>);

struct Window {
    attempts: u32,
    ends: Time,
}

#[async_trait]
impl Limits for MemoryLimits {
    async fn attempt(&self, key: &str, most: u32, window: Duration) -> Result<(), Duration> {
        let now = Time::now();
        let mut windows = self.0.lock();
        if windows.len() == windows.capacity() {
            windows.retain(|_, window| window.ends > now);
        }
        let fresh = || Window { attempts: 0, ends: now + window };
        let current = windows.entry(key.into()).or_insert_with(fresh);
        if current.ends <= now {
            *current = fresh();
        }
        if current.attempts >= most {
            return Err(current.ends.since(now));
        }
        current.attempts += 1;
        Ok(())
    }

    async fn refund(&self, key: &str) {
        if let Some(window) = self.0.lock().get_mut(key) {
            window.attempts = window.attempts.saturating_sub(1);
        }
    }
}

//! Limits that all processes share. Each process also keeps its own count, so a Redis that is down
//! or emptied forgives nothing that this process has seen.

use std::{sync::LazyLock, time::Duration};

use async_trait::async_trait;
use redis::Script;

use super::Redis;
use crate::{Limits, MemoryLimits, Result};

/// Gives the milliseconds to wait, or zero.
static ATTEMPT: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then
           return math.max(redis.call('PTTL', KEYS[1]), 1)
         end
         redis.call('INCR', KEYS[1])
         if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
         return 0",
    )
});
static REFUND: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "if tonumber(redis.call('GET', KEYS[1]) or 0) > 0 then redis.call('DECR', KEYS[1]) end
         return 0",
    )
});

pub struct RedisLimits {
    redis: Redis,
    own: MemoryLimits,
}

impl RedisLimits {
    pub(super) fn new(redis: Redis) -> Self {
        Self { redis, own: MemoryLimits::default() }
    }

    async fn run(&self, script: &Script, key: &str, args: &[u128]) -> Result<u64> {
        let mut call = script.key(format!("{}limit:{key}", self.redis.namespace));
        call.arg(args);
        let ring = self.redis.ring();
        let node = ring.node(key.as_bytes())?;
        node.ask(|mut link| async move { call.invoke_async(&mut link.connection).await }).await
    }
}

#[async_trait]
impl Limits for RedisLimits {
    async fn attempt(&self, key: &str, most: u32, window: Duration) -> Result<(), Duration> {
        self.own.attempt(key, most, window).await?;
        match self.run(&ATTEMPT, key, &[most.into(), window.as_millis()]).await {
            Ok(0) | Err(_) => Ok(()),
            Ok(wait) => {
                self.own.refund(key).await;
                Err(Duration::from_millis(wait))
            }
        }
    }

    async fn refund(&self, key: &str) {
        self.own.refund(key).await;
        let _ = self.run(&REFUND, key, &[]).await;
    }
}

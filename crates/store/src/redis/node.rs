//! One server. Once it fails to answer, commands fail at once, and a background loop waits for it.

use std::{
    io,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use redis::{RedisError, RedisResult};

use super::link::{Dialler, Link};
use crate::{Error, Result, round_trip};

const CONNECT_WITHIN: Duration = Duration::from_secs(2);
const REDIAL_AFTER: Duration = Duration::from_millis(250);

pub(super) struct Node {
    pub address: String,
    dialler: Dialler,
    patience: Duration,
    /// `None` before the first use, and an error while the server is down.
    link: Mutex<Option<Result<Link>>>,
    dialling: tokio::sync::Mutex<()>,
}

impl Node {
    pub fn new(address: String, dialler: Dialler, patience: Duration) -> Arc<Self> {
        let (link, dialling) = Default::default();
        Arc::new(Self { address, dialler, patience, link, dialling })
    }

    /// The same server on another connection, for commands that block for up to `wait`.
    pub fn for_blocking(&self, wait: Duration) -> Arc<Self> {
        Self::new(self.address.clone(), self.dialler.clone(), self.patience + wait)
    }

    /// Nothing is sent twice: a command that timed out may still have run.
    pub async fn ask<T, F>(self: &Arc<Self>, commands: impl FnOnce(Link) -> F) -> Result<T>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let link = self.link().await?;
        let trip = within(self.patience, commands(link.clone()));
        round_trip::counted("redis", trip).await.map_err(|error| {
            if error.is_io_error() || error.is_unrecoverable_error() {
                let mut current = self.link.lock();
                if matches!(&*current, Some(Ok(current)) if current.is(&link)) {
                    *current = Some(Err(self.lose(&error)));
                }
            }
            self.describe(&error)
        })
    }

    async fn link(self: &Arc<Self>) -> Result<Link> {
        // A connection that the server closed while it was idle is no sign of an outage.
        let known = || self.link.lock().clone().filter(|l| l.as_ref().map_or(true, Link::is_open));
        if let Some(link) = known() {
            return link;
        }
        let _dialling = self.dialling.lock().await;
        if let Some(link) = known() {
            return link;
        }
        let link = self.dial().await;
        let mut current = self.link.lock();
        current.insert(link.map_err(|error| self.lose(&error))).clone()
    }

    async fn dial(&self) -> RedisResult<Link> {
        let link = within(CONNECT_WITHIN, self.dialler.dial(&self.address)).await;
        metrics::gauge!("pinloft_redis_up", "node" => self.address.clone())
            .set(u8::from(link.is_ok()));
        link
    }

    fn lose(self: &Arc<Self>, error: &RedisError) -> Error {
        tracing::warn!(node = self.address, %error, "Redis is not answering");
        tokio::spawn(redial(Arc::downgrade(self)));
        Error::Unavailable(format!("Redis at {}: {error}", self.address))
    }

    /// Replies such as LOADING, OOM, BUSY and READONLY are about the server, not the command.
    fn describe(&self, error: &RedisError) -> Error {
        let cause = format!("Redis at {}: {error}", self.address);
        match error.code() {
            Some("ERR" | "WRONGTYPE") => Error::Failed(cause),
            _ => Error::Unavailable(cause),
        }
    }
}

async fn redial(node: Weak<Node>) {
    while let Some(node) = node.upgrade() {
        if let Ok(link) = node.dial().await {
            tracing::info!(node = node.address, "Redis answers again");
            *node.link.lock() = Some(Ok(link));
            return;
        }
        drop(node);
        tokio::time::sleep(REDIAL_AFTER).await;
    }
}

async fn within<T>(limit: Duration, work: impl Future<Output = RedisResult<T>>) -> RedisResult<T> {
    let late = |_| Err(io::Error::from(io::ErrorKind::TimedOut).into());
    tokio::time::timeout(limit, work).await.unwrap_or_else(late)
}

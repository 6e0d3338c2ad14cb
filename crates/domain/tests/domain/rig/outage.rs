//! Servers that a test takes down while the process lives.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use async_trait::async_trait;
use pinloft_store::{Error, Feed, FeedEntry, Feeds, Result, Row, Shard, Shards, Statement, Work};

use super::Life;

#[derive(Default)]
pub struct Outage {
    pub shards: Mutex<Vec<Shard>>,
    pub feeds: AtomicBool,
    pub search: AtomicBool,
}

/// A part as it is during its process's outage.
pub struct Cut<T: ?Sized>(pub Arc<T>, pub Arc<Life>);

fn down() -> Error {
    Error::Unavailable("the server is down".into())
}

#[async_trait]
impl Shards for Cut<dyn Shards> {
    fn count(&self) -> u16 {
        self.0.count()
    }

    fn is_up(&self, shard: Shard) -> bool {
        !self.1.outage.shards.lock().unwrap().contains(&shard)
    }

    async fn read(&self, selects: Vec<(Shard, Statement)>) -> Result<Vec<Vec<Row>>> {
        selects.iter().all(|(shard, _)| self.is_up(*shard)).then_some(()).ok_or_else(down)?;
        self.0.read(selects).await
    }

    fn transact(&self, shard: Shard, work: Box<dyn Work>) {
        if self.is_up(shard) { self.0.transact(shard, work) } else { work.finish(Err(down())) }
    }
}

impl Cut<dyn Feeds> {
    fn feeds(&self) -> Result<&dyn Feeds> {
        if self.1.outage.feeds.load(SeqCst) { Err(down()) } else { Ok(&*self.0) }
    }
}

#[async_trait]
impl Feeds for Cut<dyn Feeds> {
    async fn read(&self, reader: i64) -> Result<Option<Feed>> {
        self.feeds()?.read(reader).await
    }

    async fn begin(&self, reader: i64) -> Result<u64> {
        self.feeds()?.begin(reader).await
    }

    async fn finish(&self, reader: i64, token: u64, feed: Feed) -> Result<()> {
        self.feeds()?.finish(reader, token, feed).await
    }

    async fn push(&self, readers: &[i64], entries: &[FeedEntry]) -> Result<()> {
        self.feeds()?.push(readers, entries).await
    }

    async fn clear(&self, readers: &[i64]) -> Result<()> {
        self.feeds()?.clear(readers).await
    }
}

//! Feeds in Redis, at 24 bytes an entry. `feeds.lua` has the layout, and makes each step atomic.

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use futures_util::future::join_all;
use redis::{Script, ToRedisArgs};

use super::{Node, Redis, Ring};
use crate::{
    Feed, FeedEntry, Feeds, Result, Time,
    feeds::{ACTIVE_FOR, ROOM_FOR_PUSHES},
};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("feeds.lua")));
/// A build that takes longer has been abandoned.
const SECONDS_TO_BUILD: u64 = 300;

pub struct RedisFeeds(pub(super) Redis);

impl RedisFeeds {
    async fn run(
        &self,
        ring: &Ring,
        node: &Arc<Node>,
        readers: &[i64],
        step: &(impl ToRedisArgs + Sync),
    ) -> Result<Vec<Vec<u8>>> {
        ring.is_agreed()?;
        node.ask(|mut link| async move {
            let mut call = SCRIPT.arg(step);
            // A list that a restarted server loads from its disk has missed pushes: it is not found.
            for reader in readers {
                call.key(format!("{}feed:{}:{}:{reader}", self.0.namespace, ring.epoch, link.run));
            }
            call.invoke_async(&mut link.connection).await
        })
        .await
    }

    async fn for_one(&self, reader: i64, step: impl ToRedisArgs + Sync) -> Result<Vec<Vec<u8>>> {
        let ring = self.0.ring();
        self.run(&ring, ring.node(&reader.to_le_bytes())?, &[reader], &step).await
    }

    /// All batches are sent at once, and a dead node keeps nothing from the others.
    async fn for_all(&self, readers: &[i64], step: impl ToRedisArgs + Sync) -> Result<()> {
        // A process that has yet to hear of new nodes may still read the feed that this is to change.
        if let Some(settled) = self.0.ring().settles() {
            tokio::time::sleep_until(settled.into()).await;
        }
        let ring = self.0.ring();
        let batches = ring.spread(readers, i64::to_le_bytes);
        let runs = batches.iter().map(|(node, readers)| self.run(&ring, node, readers, &step));
        join_all(runs).await.into_iter().try_for_each(|outcome| outcome.map(drop))
    }
}

#[async_trait]
impl Feeds for RedisFeeds {
    async fn read(&self, reader: i64) -> Result<Option<Feed>> {
        Ok(decode(&self.for_one(reader, ("read", ACTIVE_FOR.as_secs())).await?))
    }

    async fn begin(&self, reader: i64) -> Result<u64> {
        let token: u64 = rand::random();
        let step = ("begin", token.to_le_bytes().to_vec(), ROOM_FOR_PUSHES, SECONDS_TO_BUILD);
        self.for_one(reader, step).await.map(|_| token)
    }

    async fn finish(&self, reader: i64, token: u64, feed: Feed) -> Result<()> {
        let latest = feed.entries.iter().map(|entry| entry.time.0).max().unwrap_or(0);
        let mut built = feed.pulled.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>();
        built.splice(..0, (feed.pulled.len() as u64).to_le_bytes());
        built.extend(pack(&feed.entries));
        let token = token.to_le_bytes().to_vec();
        let step = ("finish", token, ROOM_FOR_PUSHES, ACTIVE_FOR.as_secs(), latest, built);
        self.for_one(reader, step).await.map(drop)
    }

    async fn push(&self, readers: &[i64], entries: &[FeedEntry]) -> Result<()> {
        match entries.len() {
            0 => Ok(()),
            count => self.for_all(readers, ("push", count, pack(entries))).await,
        }
    }

    async fn clear(&self, readers: &[i64]) -> Result<()> {
        self.for_all(readers, "clear").await
    }
}

fn pack(entries: &[FeedEntry]) -> Vec<u8> {
    let words = entries.iter().flat_map(|entry| [entry.item, entry.author, entry.time.0]);
    words.flat_map(i64::to_le_bytes).collect()
}

fn unpack(words: &[[u8; 8]], arrived: Option<Time>) -> impl Iterator<Item = FeedEntry> {
    words.as_chunks().0.iter().map(move |entry: &[_; 3]| {
        let [item, author, time] = entry.map(i64::from_le_bytes);
        FeedEntry { item, author, time: Time(time), arrived: arrived.unwrap_or(Time(time)) }
    })
}

/// Each element opens with one word: the number of pulled sources, or when a push arrived.
fn decode(list: &[Vec<u8>]) -> Option<Feed> {
    let mut elements = list.iter().map(|element| element.as_chunks::<8>().0.split_first());
    let (&count, words) = elements.next()??;
    let (pulled, built) = words.split_at_checked(u64::from_le_bytes(count).try_into().ok()?)?;
    let mut entries: Vec<_> = unpack(built, None).collect();
    for push in elements {
        let (&arrived, words) = push?;
        entries.extend(unpack(words, Some(Time(i64::from_le_bytes(arrived)))));
    }
    Some(Feed { entries, pulled: pulled.iter().copied().map(i64::from_le_bytes).collect() })
}

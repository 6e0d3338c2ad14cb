//! Each active reader's list of recent items. It can always be built again, so it is dropped
//! whenever that is easier than keeping it right.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use parking_lot::Mutex;
use quick_cache::{Weighter, sync::Cache};

use crate::{Result, Time};

/// How many entries a list takes after it is built, before it is dropped.
pub(crate) const ROOM_FOR_PUSHES: usize = 500;
/// A reader who stays away longer gets no more pushes.
pub(crate) const ACTIVE_FOR: Duration = Duration::from_hours(7 * 24);

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct FeedEntry {
    pub item: i64,
    pub author: i64,
    pub time: Time,
    /// When it joined this list: `time` if the build found it. A push sets it, later than any there.
    pub arrived: Time,
}

#[derive(Debug, Default, Clone)]
pub struct Feed {
    /// In no order, and perhaps with repeats.
    pub entries: Vec<FeedEntry>,
    /// The sources that push nothing, which the reader must ask.
    pub pulled: Vec<i64>,
}

#[async_trait]
pub trait Feeds: Send + Sync {
    /// `None` if the reader has no finished list.
    async fn read(&self, reader: i64) -> Result<Option<Feed>>;

    /// Starts an empty list that takes pushes while its sources are read, and returns its token.
    async fn begin(&self, reader: i64) -> Result<u64>;

    /// Completes the list that has this token, unless it was cleared meanwhile.
    async fn finish(&self, reader: i64, token: u64, feed: Feed) -> Result<()>;

    /// Adds to the lists of those readers who have one.
    async fn push(&self, readers: &[i64], entries: &[FeedEntry]) -> Result<()>;

    async fn clear(&self, readers: &[i64]) -> Result<()>;
}

/// Feeds inside the process.
pub struct MemoryFeeds(Cache<i64, Slot, ByRoom>);

#[derive(Clone)]
struct Slot {
    room: usize,
    list: Arc<Mutex<List>>,
}

struct List {
    token: u64,
    /// `None` until the list is finished.
    read_at: Option<Time>,
    feed: Feed,
}

#[derive(Clone)]
struct ByRoom;

impl Weighter<i64, Slot> for ByRoom {
    fn weight(&self, _: &i64, slot: &Slot) -> u64 {
        (slot.room * size_of::<FeedEntry>()) as u64
    }
}

impl MemoryFeeds {
    pub fn new(bytes: u64) -> Self {
        Self(Cache::with_weighter(1000, bytes, ByRoom))
    }
}

#[async_trait]
impl Feeds for MemoryFeeds {
    async fn read(&self, reader: i64) -> Result<Option<Feed>> {
        Ok(self.0.get(&reader).and_then(|slot| {
            let mut list = slot.list.lock();
            *list.read_at.as_mut()? = Time::now();
            Some(list.feed.clone())
        }))
    }

    async fn begin(&self, reader: i64) -> Result<u64> {
        let token = rand::random();
        let list = Arc::new(Mutex::new(List { token, read_at: None, feed: Feed::default() }));
        self.0.insert(reader, Slot { room: ROOM_FOR_PUSHES, list });
        Ok(token)
    }

    async fn finish(&self, reader: i64, token: u64, mut feed: Feed) -> Result<()> {
        let Some(slot) = self.0.peek(&reader) else { return Ok(()) };
        let mut list = slot.list.lock();
        if list.token == token {
            feed.entries.append(&mut list.feed.entries);
            feed.entries.shrink_to_fit();
            let room = feed.entries.len() + ROOM_FOR_PUSHES;
            (list.feed, list.read_at) = (feed, Some(Time::now()));
            drop(list);
            // Only to weigh it again; if it was cleared just now, it stays cleared.
            let _ = self.0.replace(reader, Slot { room, ..slot }, true);
        }
        Ok(())
    }

    async fn push(&self, readers: &[i64], entries: &[FeedEntry]) -> Result<()> {
        for reader in readers {
            let Some(slot) = self.0.peek(reader) else { continue };
            let mut list = slot.list.lock();
            let arrived = Time::now();
            let away = list.read_at.is_some_and(|read_at| arrived.since(read_at) > ACTIVE_FOR);
            if away || list.feed.entries.len() + entries.len() > slot.room {
                // Ending its token as well keeps a build that is finishing from putting it back.
                (list.token, list.read_at) = (0, None);
                self.0.remove(reader);
                continue;
            }
            let spare = slot.room - list.feed.entries.len();
            if list.feed.entries.capacity() - list.feed.entries.len() < entries.len() {
                list.feed.entries.reserve_exact(spare);
            }
            list.feed.entries.extend(entries.iter().map(|&entry| FeedEntry { arrived, ..entry }));
        }
        Ok(())
    }

    async fn clear(&self, readers: &[i64]) -> Result<()> {
        for (_, slot) in readers.iter().filter_map(|reader| self.0.remove(reader)) {
            let mut list = slot.list.lock();
            (list.token, list.read_at) = (0, None);
        }
        Ok(())
    }
}

//! A folder of SQLite shards, opened only for reading: a backup's, or a running site's.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, OpenFlags};

use crate::{
    Error, Result, Row, Shard, Shards, Statement, Store, Work,
    cache::Uncached,
    shards::{databases, sqlite},
};

/// Well below the five seconds that the site's writers wait for a lock.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

pub struct ShardFiles {
    folder: PathBuf,
    count: u16,
    connections: BTreeMap<Shard, Mutex<Connection>>,
}

impl ShardFiles {
    pub(super) fn open(folder: &Path, count: u16) -> Result<Arc<Self>> {
        let mut connections = BTreeMap::new();
        for shard in databases(count) {
            let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            let connection = Connection::open_with_flags(sqlite::path(folder, shard), flags)?;
            connections.insert(shard, Mutex::new(connection));
        }
        Ok(Arc::new(Self { folder: folder.into(), count, connections }))
    }

    pub fn store(self: &Arc<Self>) -> Store {
        Store::new(self.clone(), Arc::new(Uncached))
    }

    pub(super) fn connection(&self, shard: Shard) -> Result<MutexGuard<'_, Connection>> {
        let none = || Error::Failed(format!("there is no shard {shard}"));
        Ok(self.connections.get(&shard).ok_or_else(none)?.lock())
    }

    /// Runs `work` while no process is writing to any shard, and says how long they had to wait.
    pub(super) fn while_paused(&self, work: impl FnOnce() -> Result<()>) -> Result<Duration> {
        let open = |shard| sqlite::connect(&sqlite::path(&self.folder, shard), OpenFlags::empty());
        let mut locks = databases(self.count).map(open).collect::<Result<Vec<_>>>()?;
        let started = Instant::now();
        for lock in &mut locks {
            // A busy writer lets go only for an instant, which the usual pauses would miss.
            lock.busy_handler(Some(move |_| {
                std::thread::sleep(Duration::from_micros(50));
                started.elapsed() < LONGEST_PAUSE
            }))?;
            lock.execute_batch("BEGIN IMMEDIATE")?;
        }
        work()?;
        locks.iter().try_for_each(|lock| lock.execute_batch("ROLLBACK"))?;
        Ok(started.elapsed())
    }
}

#[async_trait]
impl Shards for ShardFiles {
    fn count(&self) -> u16 {
        self.count
    }

    async fn read(&self, selects: Vec<(Shard, Statement)>) -> Result<Vec<Vec<Row>>> {
        let read = |(shard, select): &(Shard, Statement)| {
            sqlite::query(&*self.connection(*shard)?, select)
        };
        selects.iter().map(read).collect()
    }

    fn transact(&self, _: Shard, work: Box<dyn Work>) {
        work.finish(Err(Error::Failed("these shards are open only for reading".into())));
    }
}

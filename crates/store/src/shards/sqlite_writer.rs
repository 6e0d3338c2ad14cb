//! Group commit: one thread runs all of a file's waiting transactions under one `fsync`.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc,
    thread::JoinHandle,
};

use super::{Connection, Row, Statement, Work, sqlite::query};
use crate::{Error, Result, Shard};

const LARGEST_GROUP: usize = 256;

pub(super) struct Writer {
    /// `None` asks the thread to stop.
    queue: mpsc::Sender<Option<Box<dyn Work>>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(shard: Shard, connection: rusqlite::Connection) -> Result<Self> {
        let (queue, waiting) = mpsc::channel();
        let mut file = Open(connection);
        let thread = std::thread::Builder::new().name(shard.to_string()).spawn(move || {
            let mut open = true;
            while open && let Ok(first) = waiting.recv() {
                let taken: Vec<_> =
                    std::iter::once(first).chain(waiting.try_iter()).take(LARGEST_GROUP).collect();
                open = taken.iter().all(Option::is_some);
                file.commit(taken.into_iter().flatten().collect());
            }
        })?;
        Ok(Self { queue, thread: Some(thread) })
    }

    pub fn send(&self, work: Box<dyn Work>) {
        if let Err(mpsc::SendError(Some(work))) = self.queue.send(Some(work)) {
            work.finish(Err(Error::Unavailable("the shard's writer has stopped".into())));
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.queue.send(None);
        let other = |thread: &JoinHandle<()>| thread.thread().id() != std::thread::current().id();
        if let Some(thread) = self.thread.take().filter(other) {
            let _ = thread.join();
        }
    }
}

struct Open(rusqlite::Connection);

impl Open {
    fn commit(&mut self, mut group: Vec<Box<dyn Work>>) {
        let outcome = self.run(&mut group);
        if !self.0.is_autocommit() {
            let _ = self.control("ROLLBACK");
        }
        for work in group {
            work.finish(outcome.clone());
        }
    }

    fn run(&mut self, group: &mut [Box<dyn Work>]) -> Result<()> {
        self.control("BEGIN IMMEDIATE")?;
        for work in group {
            self.control("SAVEPOINT work")?;
            let keep = catch_unwind(AssertUnwindSafe(|| work.run(self))).unwrap_or(false);
            // If an error made SQLite abandon the whole transaction, these fail, and so does the group.
            if !keep {
                self.control("ROLLBACK TO work")?;
            }
            self.control("RELEASE work")?;
        }
        self.control("COMMIT")
    }

    fn control(&self, sql: &str) -> Result<()> {
        self.0.prepare_cached(sql)?.execute([])?;
        Ok(())
    }
}

impl Connection for Open {
    fn lock(&mut self, select: &Statement) -> Result<Option<Row>> {
        Ok(query(&self.0, select)?.pop())
    }

    fn execute(&mut self, statement: &Statement) -> Result<i64> {
        query(&self.0, statement)?;
        Ok(self.0.last_insert_rowid())
    }
}

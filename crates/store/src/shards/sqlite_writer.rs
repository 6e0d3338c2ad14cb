//! Group commit: one thread runs all of a file's waiting transactions under one `fsync`.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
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
    pub fn start(
        shard: Shard,
        connection: rusqlite::Connection,
        read_only: PathBuf,
    ) -> Result<Self> {
        let (queue, waiting) = mpsc::channel();
        let mut file = Open { connection, read_only, abandoned: None };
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

struct Open {
    connection: rusqlite::Connection,
    read_only: PathBuf,
    /// The error for which SQLite gave up the whole transaction, as it may on a full disk.
    abandoned: Option<Error>,
}

impl Open {
    fn commit(&mut self, mut group: Vec<Box<dyn Work>>) {
        let outcome = self.run(&mut group);
        self.abandoned = None;
        if !self.connection.is_autocommit() {
            let _ = self.control("ROLLBACK");
        }
        for work in group {
            work.finish(outcome.clone());
        }
    }

    fn run(&mut self, group: &mut [Box<dyn Work>]) -> Result<()> {
        self.control("BEGIN IMMEDIATE")?;
        // With the lock held, so that whoever makes the file and then takes the lock has the last word.
        if self.read_only.exists() {
            return Err(Error::Unavailable(
                "the site is read-only, for its move to a fleet".into(),
            ));
        }
        for work in group {
            self.control("SAVEPOINT work")?;
            let keep = catch_unwind(AssertUnwindSafe(|| work.run(self))).unwrap_or(false);
            self.abandoned.clone().map_or(Ok(()), Err)?;
            if !keep {
                self.control("ROLLBACK TO work")?;
            }
            self.control("RELEASE work")?;
        }
        self.control("COMMIT")
    }

    fn control(&self, sql: &str) -> Result<()> {
        self.connection.prepare_cached(sql)?.execute([])?;
        Ok(())
    }

    /// Once the transaction is over, a further statement would commit by itself.
    fn query(&mut self, statement: &Statement) -> Result<Vec<Row>> {
        self.abandoned.clone().map_or(Ok(()), Err)?;
        query(&self.connection, statement).inspect_err(|error| {
            self.abandoned = self.connection.is_autocommit().then(|| error.clone());
        })
    }
}

impl Connection for Open {
    fn lock(&mut self, select: &Statement) -> Result<Option<Row>> {
        Ok(self.query(select)?.pop())
    }

    fn execute(&mut self, statement: &Statement) -> Result<i64> {
        self.query(statement)?;
        Ok(self.connection.last_insert_rowid())
    }
}

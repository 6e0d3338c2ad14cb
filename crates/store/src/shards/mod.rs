//! The trait over the databases. A back end runs statements and transactions, and knows the
//! layout only to create it.

pub(crate) mod mysql;
pub(crate) mod sqlite;
mod sqlite_writer;

use async_trait::async_trait;

pub use self::{mysql::Mysql, sqlite::Sqlite};
use crate::{Result, Shard, fleet::Config};

#[async_trait]
pub trait Shards: Send + Sync {
    /// Shards are numbered from zero up to this.
    fn count(&self) -> u16;

    /// Those below this take new users.
    fn open(&self) -> u16 {
        self.count()
    }

    /// For showing the admin how its servers are.
    fn fleet(&self) -> Option<&Config> {
        None
    }

    /// False while a shard's host is known not to answer.
    fn is_up(&self, _shard: Shard) -> bool {
        true
    }

    /// Runs each `SELECT` on its shard, as one batch. Rows come back in no promised order.
    async fn read(&self, selects: Vec<(Shard, Statement)>) -> Result<Vec<Vec<Row>>>;

    /// Runs `work` in one transaction, again if it lost a race, and then finishes it.
    fn transact(&self, shard: Shard, work: Box<dyn Work>);
}

pub trait Work: Send {
    /// Says whether to commit.
    fn run(&mut self, connection: &mut dyn Connection) -> bool;

    /// Called once: with `Ok` when the last run's wish is carried out and durable.
    fn finish(self: Box<Self>, outcome: Result<()>);
}

/// One shard, inside a transaction.
pub trait Connection {
    /// Reads at most one row, and keeps other transactions from changing it.
    fn lock(&mut self, select: &Statement) -> Result<Option<Row>>;

    /// Returns the auto-increment value, if the statement made one.
    fn execute(&mut self, statement: &Statement) -> Result<i64>;
}

/// Every `SELECT` gives this shape, so that any of them can share a batch.
#[derive(Debug, Clone)]
pub struct Row(pub i64, pub i64, pub Vec<u8>);

/// SQL that both back ends accept, with `@` for the table and `?` for each argument.
#[derive(Debug, Clone)]
pub struct Statement {
    text: &'static str,
    table: &'static str,
    args: Vec<Arg>,
    settled: bool,
}

#[derive(Debug, Clone)]
enum Arg {
    Int(i64),
    Bytes(Vec<u8>),
}

impl Statement {
    pub(crate) fn new(text: &'static str, table: &'static str) -> Self {
        Self { text, table, args: Vec::new(), settled: false }
    }

    /// Has a read wait for any transaction that is changing its row, where other processes can be.
    pub(crate) fn settled(self) -> Self {
        Self { settled: true, ..self }
    }

    pub(crate) fn ints(mut self, ints: impl IntoIterator<Item = i64>) -> Self {
        self.args.extend(ints.into_iter().map(Arg::Int));
        self
    }

    pub(crate) fn bytes(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.args.push(Arg::Bytes(bytes.into()));
        self
    }
}

/// The directory, then each shard.
pub(crate) fn databases(count: u16) -> impl Iterator<Item = Shard> {
    std::iter::once(Shard::DIRECTORY).chain((0..count).map(Shard))
}

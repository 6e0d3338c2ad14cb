//! A transaction on one shard. What it does elsewhere leaves as one outbox row.

mod mappings;
mod names;
mod objects;
mod recount;

use std::collections::BTreeMap;

use serde::Serialize;

pub(crate) use self::recount::length_of;
use crate::{
    Connection, Error, Key, Parcel, Result, Row, Shard, Statement, Ticket, Time, outbox::Contents,
};

pub struct Tx<'a> {
    shard: Shard,
    connection: &'a mut dyn Connection,
    /// The blobs of the objects that are locked so far.
    objects: BTreeMap<i64, Vec<u8>>,
    lists: BTreeMap<(i64, u16), mappings::List>,
    changed: Vec<Key>,
    outgoing: Contents,
}

impl<'a> Tx<'a> {
    pub(crate) fn new(shard: Shard, connection: &'a mut dyn Connection) -> Self {
        let (objects, lists, changed, outgoing) = Default::default();
        Self { shard, connection, objects, lists, changed, outgoing }
    }

    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Has `task` run after the commit, once this transaction's mappings are in place everywhere.
    /// It may run more than once, and in any order with other transactions' tasks.
    pub fn enqueue(&mut self, task: &impl Serialize) -> Result<()> {
        self.outgoing.add_task(task)
    }

    /// Has `task` run at a later time.
    pub fn schedule(&mut self, at: Time, task: &impl Serialize) -> Result<Ticket> {
        let mut contents = Contents::default();
        contents.add_task(task)?;
        Ok(self.post(at, contents)?.ticket)
    }

    pub(crate) fn execute(&mut self, statement: Statement) -> Result<i64> {
        self.connection.execute(&statement)
    }

    fn lock(&mut self, key: &Key) -> Result<Option<Row>> {
        if key.shard() != self.shard {
            return Err(Error::Failed(format!("{key:?} is not on {}", self.shard)));
        }
        self.connection.lock(&key.select())
    }

    fn post(&mut self, run_at: Time, contents: Contents) -> Result<Parcel> {
        let insert = Statement::new("INSERT INTO @ (run_at, data) VALUES (?, ?)", "outbox");
        let id = self.execute(insert.ints([run_at.0]).bytes(serde_json::to_vec(&contents)?))?;
        Ok(Parcel { ticket: Ticket { shard: self.shard, id }, run_at, contents })
    }

    /// Writes what was put off to the end, and gives the cache keys that changed.
    pub(crate) fn close(mut self) -> Result<(Vec<Key>, Option<Parcel>)> {
        self.write_tallies()?;
        let outgoing = std::mem::take(&mut self.outgoing);
        // Last, while every lock is held: the row's id orders it among changes to the same mappings.
        let parcel =
            (!outgoing.is_empty()).then(|| self.post(Time::now(), outgoing)).transpose()?;
        Ok((self.changed, parcel))
    }
}

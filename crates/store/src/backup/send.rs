//! Writing to MySQL only what differs in one range of a table's keys.

use std::cmp::Ordering;

use mysql::{Conn, Value, prelude::Queryable};

use super::{
    mirror::{Mirror, ROWS_PER_PAGE},
    rows::{self, Between},
};
use crate::{Id, Object, Result, Shard, shards::mysql::tables};

/// An object that was written or removed since an earlier pass.
pub struct Changed {
    shard: Shard,
    table: &'static str,
    local: i64,
    /// Its last blob.
    pub removed: Option<Vec<u8>>,
}

impl Changed {
    pub fn id<T: Object>(&self) -> Option<Id<T>> {
        (self.table == T::KIND.table).then(|| Id::new(self.shard, self.local))
    }
}

/// One connection's part in one pass. Its writes are committed in batches.
pub struct Pass<'a> {
    pub connection: Conn,
    pub changed: Vec<Changed>,
    pub uncommitted: usize,
    pub count: &'a dyn Fn(usize),
}

impl Mirror {
    /// `notes` says whether the objects that are written count as changed.
    pub fn send(
        &self,
        ours: &[&[Value]],
        Between(after, last): Between<'_>,
        notes: bool,
        pass: &mut Pass<'_>,
    ) -> Result<()> {
        let order = |a: &[Value], b: &[Value]| {
            self.key(a).partial_cmp(self.key(b)).unwrap_or(Ordering::Equal)
        };
        let theirs = loop {
            let theirs = tables::between(
                &mut pass.connection,
                &self.place,
                &self.table,
                (after, last),
                2 * ROWS_PER_PAGE,
            )?;
            let is_stray = |row: &&Vec<Value>| {
                !rows::is_the_fleets(row) && ours.binary_search_by(|it| order(it, row)).is_err()
            };
            let strays: Vec<_> = theirs.iter().filter(is_stray).collect();
            pass.changed.extend(strays.iter().filter_map(|row| self.change(row, true)));
            let strays: Vec<_> = strays.iter().map(|row| self.key(row).to_vec()).collect();
            tables::remove(&mut pass.connection, &self.place, &self.table, &strays)?;
            if theirs.len() < 2 * ROWS_PER_PAGE {
                break theirs;
            }
        };
        let is_there = |row: &[Value]| {
            let at = theirs.binary_search_by(|it| order(it, row));
            at.ok().and_then(|at| theirs.get(at)).is_some_and(|it| it == row)
        };
        let new: Vec<_> =
            ours.iter().filter(|row| !is_there(row)).map(|row| row.to_vec()).collect();
        pass.changed.extend(new.iter().filter(|_| notes).filter_map(|row| self.change(row, false)));
        tables::put(&mut pass.connection, &self.place, &self.table, &new)?;
        pass.uncommitted += new.len();
        if pass.uncommitted >= ROWS_PER_PAGE {
            pass.uncommitted = 0;
            pass.connection.query_drop("COMMIT")?;
        }
        Ok(())
    }

    fn change(&self, row: &[Value], is_removed: bool) -> Option<Changed> {
        let [Value::Int(local), Value::Bytes(blob)] = row else { return None };
        let removed = is_removed.then(|| blob.clone());
        Some(Changed { shard: self.shard, table: self.table.name, local: *local, removed })
    }
}

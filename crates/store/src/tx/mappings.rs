//! Changing mapping rows, and their counts in the same transaction.

use crate::{
    Id, Key, Link, Relation, Result, Statement, Tx,
    mapping::{GONE, Tally},
};

/// A list's tally row, which is also the lock on the list.
pub(super) struct List {
    tally: Tally,
    stored: bool,
    changed: bool,
}

impl Tx<'_> {
    /// Adds or moves a mapping row: now if it is on this shard, otherwise through the outbox.
    pub fn link(&mut self, link: Link) -> Result<()> {
        if link.shard() == self.shard {
            return self.apply(link, None);
        }
        self.outgoing.add_link(link);
        Ok(())
    }

    pub fn unlink<F, T>(&mut self, relation: Relation<F, T>, from: Id<F>, to: Id<T>) -> Result<()> {
        self.link(relation.link(from, to, 0).gone())
    }

    /// The sequence of `to` in a list on this shard, if it is there. Locks the list.
    pub fn edge<F, T>(
        &mut self,
        relation: Relation<F, T>,
        from: Id<F>,
        to: Id<T>,
    ) -> Result<Option<i64>> {
        let (relation, from) = (relation.code, from.raw());
        self.list(relation, from)?;
        let row = self.lock(&Key::Edge { relation, from, to: to.raw() })?;
        Ok(row.map(|row| row.0).filter(|&sequence| sequence != GONE))
    }

    /// The length of a list on this shard. Locks the list.
    pub fn count<F, T>(&mut self, relation: Relation<F, T>, from: Id<F>) -> Result<u64> {
        Ok(self.list(relation.code, from.raw())?.tally.count.unsigned_abs())
    }

    /// `version` is set for a change from another shard, and an older one than the row's is ignored.
    pub(crate) fn apply(&mut self, link: Link, version: Option<i64>) -> Result<()> {
        let Link { relation, from, to, sequence } = link;
        let key = Key::Edge { relation, from, to };
        self.list(relation, from)?;
        let old = self.lock(&key)?;
        if old.as_ref().zip(version).is_some_and(|(old, version)| old.1 >= version) {
            return Ok(());
        }
        let values = [sequence, version.unwrap_or(0)];
        let statement = if sequence == GONE && version.is_none() {
            Statement::new(
                "DELETE FROM @ WHERE from_id = ? AND relation = ? AND to_id = ?",
                "mappings",
            )
        } else if old.is_some() {
            let sql = "UPDATE @ SET sequence = ?, version = ? WHERE from_id = ? AND relation = ? AND to_id = ?";
            Statement::new(sql, "mappings").ints(values)
        } else {
            let sql = "INSERT INTO @ (sequence, version, from_id, relation, to_id) VALUES (?, ?, ?, ?, ?)";
            Statement::new(sql, "mappings").ints(values)
        };
        self.execute(statement.ints([from, relation.into(), to]))?;
        let was = old.map_or(GONE, |old| old.0);
        if was != sequence {
            let list = self.list(relation, from)?;
            list.tally.count += i64::from(sequence != GONE) - i64::from(was != GONE);
            list.changed = true;
            self.changed.push(key);
        }
        Ok(())
    }

    fn list(&mut self, relation: u16, from: i64) -> Result<&mut List> {
        let known = self.lists.contains_key(&(from, relation));
        let row = if known { None } else { self.lock(&Key::Tally { relation, from })? };
        Ok(self.lists.entry((from, relation)).or_insert_with(|| List {
            stored: row.is_some(),
            tally: row.map(|row| Tally { count: row.0, version: row.1 }).unwrap_or_default(),
            changed: false,
        }))
    }

    pub(super) fn write_tallies(&mut self) -> Result<()> {
        let lists = std::mem::take(&mut self.lists);
        for ((from, relation), list) in lists.into_iter().filter(|(_, list)| list.changed) {
            let values = [list.tally.count, list.tally.version + 1, from, relation.into()];
            self.execute(write_tally(list.stored).ints(values))?;
            self.changed.push(Key::Tally { relation, from });
        }
        Ok(())
    }
}

pub(super) fn write_tally(is_stored: bool) -> Statement {
    let sql = if is_stored {
        "UPDATE @ SET total = ?, version = ? WHERE from_id = ? AND relation = ?"
    } else {
        "INSERT INTO @ (total, version, from_id, relation) VALUES (?, ?, ?, ?)"
    };
    Statement::new(sql, "tallies")
}

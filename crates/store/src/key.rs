//! The five things that can be read, each one index lookup and one cache entry.

use crate::{Any, Id, Shard, Statement};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Object {
        table: Table,
        id: i64,
    },
    Tally {
        relation: u16,
        from: i64,
    },
    Edge {
        relation: u16,
        from: i64,
        to: i64,
    },
    /// Named by the list's version, so that no write has to find and drop it.
    Page {
        relation: u16,
        from: i64,
        version: i64,
        after: (i64, i64),
        limit: u16,
    },
    Name {
        shard: Shard,
        name: Box<str>,
    },
}

/// An object's table. The id's type bits already name it, so it takes no part in a key's identity.
#[derive(Debug, Copy, Clone, Eq)]
pub struct Table(pub(crate) &'static str);

impl PartialEq for Table {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::hash::Hash for Table {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl Key {
    pub(crate) fn object<T: crate::Object>(id: Id<T>) -> Self {
        Self::Object { table: Table(T::KIND.table), id: id.raw() }
    }

    pub(crate) fn shard(&self) -> Shard {
        match *self {
            Self::Object { id: from, .. }
            | Self::Tally { from, .. }
            | Self::Edge { from, .. }
            | Self::Page { from, .. } => Id::<Any>::from_raw(from).shard(),
            Self::Name { shard, .. } => shard,
        }
    }

    pub(crate) fn select(&self) -> Statement {
        match *self {
            Self::Object { table, id } => {
                Statement::new("SELECT 0, 0, data FROM @ WHERE local_id = ?", table.0)
                    .ints([Id::<Any>::from_raw(id).local()])
            }
            Self::Tally { relation, from } => Statement::new(
                "SELECT total, version, NULL FROM @ WHERE from_id = ? AND relation = ?",
                "tallies",
            )
            .ints([from, relation.into()]),
            Self::Edge { relation, from, to } => Statement::new(
                "SELECT sequence, version, NULL FROM @ WHERE from_id = ? AND relation = ? AND to_id = ?",
                "mappings",
            )
            .ints([from, relation.into(), to]),
            Self::Page { relation, from, after: (sequence, to), limit, .. } => Statement::new(
                "SELECT sequence, to_id, NULL FROM @ WHERE from_id = ? AND relation = ? \
                 AND sequence BETWEEN 0 AND ? AND (sequence < ? OR to_id < ?) \
                 ORDER BY sequence DESC, to_id DESC LIMIT ?",
                "mappings",
            )
            .ints([from, relation.into(), sequence, sequence, to, limit.into()]),
            Self::Name { ref name, .. } => {
                Statement::new("SELECT 0, 0, data FROM @ WHERE name = ?", "names")
                    .bytes(name.as_bytes())
            }
        }
    }
}

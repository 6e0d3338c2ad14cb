//! Making a MySQL table equal to a SQLite one, again and again while that one changes.
//!
//! A table is cut into spans of keys, each with the digest of what was last sent for it. A later
//! pass reads the SQLite table through, and goes to MySQL only for spans whose digest differs. With
//! no digests, as after an interruption, it compares everything and writes what differs.

use std::cmp::Ordering;

use mysql::{Conn, Value, prelude::Queryable};
use rusqlite::{Connection, types::ValueRef};
use xxhash_rust::xxh3::xxh3_64;

use super::rows::{self, Between, Key};
use crate::{
    Id, Object, Result, Shard,
    shards::mysql::tables::{self, Table},
};

const ROWS_PER_SPAN: usize = 250;
const ROWS_PER_PAGE: usize = 16 * ROWS_PER_SPAN;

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

/// From the end of the one before. The last has no end.
#[derive(Default)]
struct Span {
    end: Option<Key>,
    digest: Option<u64>,
}

pub struct Mirror {
    pub shard: Shard,
    pub table: Table,
    /// The table's name in MySQL.
    pub place: String,
    spans: Vec<Span>,
}

/// One connection's part in one pass. Its writes are committed in batches.
pub struct Pass<'a> {
    pub connection: Conn,
    pub changed: Vec<Changed>,
    pub uncommitted: usize,
    pub count: &'a dyn Fn(usize),
}

fn encode(buffer: &mut Vec<u8>, value: ValueRef<'_>) {
    match value {
        ValueRef::Integer(int) => buffer.extend_from_slice(&int.to_le_bytes()),
        ValueRef::Blob(bytes) | ValueRef::Text(bytes) => {
            buffer.extend_from_slice(&bytes.len().to_le_bytes());
            buffer.extend_from_slice(bytes);
        }
        _ => {}
    }
}

impl Mirror {
    pub fn new(shard: Shard, table: Table, place: String) -> Self {
        Self { shard, table, place, spans: vec![Span::default()] }
    }

    pub fn catch_up(&mut self, file: &Connection, pass: &mut Pass<'_>) -> Result<()> {
        let mut buffer = Vec::new();
        for span in std::mem::take(&mut self.spans) {
            let keys = Between(self.reached(), span.end.as_deref());
            buffer.clear();
            rows::scan(file, &self.table, keys, ROWS_PER_SPAN + 1, |it| encode(&mut buffer, it))?;
            if span.digest == Some(xxh3_64(&buffer)) {
                self.spans.push(span);
            } else {
                while !self.send_page(file, &span, pass)? {}
            }
        }
        Ok(())
    }

    fn reached(&self) -> Option<&[Value]> {
        self.spans.last()?.end.as_deref()
    }

    fn key<'a>(&self, row: &'a [Value]) -> &'a [Value] {
        row.get(..self.table.keys.len()).unwrap_or(row)
    }

    /// Says whether that was the last of the span.
    fn send_page(&mut self, file: &Connection, span: &Span, pass: &mut Pass<'_>) -> Result<bool> {
        let (mut values, keys) = (Vec::new(), Between(self.reached(), span.end.as_deref()));
        rows::scan(file, &self.table, keys, ROWS_PER_PAGE, |it| values.push(rows::owned(it)))?;
        let ours: Vec<_> = values.chunks(rows::columns(&self.table).len()).collect();
        let cut = ours.get(ROWS_PER_PAGE - 1).map(|row| self.key(row).to_vec());
        let (is_last, end) = (cut.is_none(), cut.or_else(|| span.end.clone()));
        self.send(&ours, Between(keys.0, end.as_deref()), span.digest.is_some(), pass)?;
        (pass.count)(ours.len());
        let mut parts = ours.chunks(ROWS_PER_SPAN).peekable();
        loop {
            let (part, mut buffer) = (parts.next().unwrap_or_default(), Vec::new());
            part.iter().copied().flatten().for_each(|it| encode(&mut buffer, rows::borrowed(it)));
            let digest = Some(xxh3_64(&buffer));
            if parts.peek().is_none() {
                self.spans.push(Span { end, digest });
                return Ok(is_last);
            }
            self.spans.push(Span { end: part.last().map(|row| self.key(row).to_vec()), digest });
        }
    }

    fn send(
        &self,
        ours: &[&[Value]],
        keys: Between<'_>,
        notes: bool,
        pass: &mut Pass<'_>,
    ) -> Result<()> {
        let order = |a: &[Value], b: &[Value]| {
            self.key(a).partial_cmp(self.key(b)).unwrap_or(Ordering::Equal)
        };
        let theirs = loop {
            let theirs = self.select(&mut pass.connection, keys)?;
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

    fn select(
        &self,
        connection: &mut Conn,
        Between(after, end): Between<'_>,
    ) -> Result<Vec<Vec<Value>>> {
        // Spelled out, because MySQL uses no index for `(a, b) > (?, ?)`.
        let bound = |key: Option<&[Value]>, sign: char, if_equal: &str| {
            let Some(key) = key else { return "TRUE".into() };
            self.table.keys.iter().zip(key).rfold(if_equal.to_owned(), |rest, (column, value)| {
                let value = match value {
                    Value::Bytes(bytes) => format!("x'{}'", hex::encode(bytes)),
                    other => other.as_sql(false),
                };
                format!("({column} {sign} {value} OR {column} = {value} AND {rest})")
            })
        };
        let (low, high) = (bound(after, '>', "FALSE"), bound(end, '<', "TRUE"));
        let (place, order, limit) = (&self.place, self.table.keys.join(", "), 2 * ROWS_PER_PAGE);
        let rest = format!("FROM {place} WHERE {low} AND {high} ORDER BY {order} LIMIT {limit}");
        tables::select(connection, &rows::columns(&self.table), &rest)
    }

    fn change(&self, row: &[Value], is_removed: bool) -> Option<Changed> {
        let [Value::Int(local), Value::Bytes(blob)] = row else { return None };
        let removed = is_removed.then(|| blob.clone());
        Some(Changed { shard: self.shard, table: self.table.name, local: *local, removed })
    }
}

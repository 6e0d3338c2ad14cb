//! Making a MySQL table equal to a SQLite one, again and again while that one changes.
//!
//! A table is cut into spans of keys, each with the digest of what was last sent for it. A later
//! pass reads the SQLite table through, and goes to MySQL only for spans whose digest differs. With
//! no digests, as after an interruption, it compares everything and writes what differs.

use mysql::Value;
use rusqlite::{Connection, types::ValueRef};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    rows::{self, Between, Key},
    send::Pass,
};
use crate::{Result, Shard, shards::mysql::tables::Table};

const ROWS_PER_SPAN: usize = 250;
pub const ROWS_PER_PAGE: usize = 16 * ROWS_PER_SPAN;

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

    pub fn key<'a>(&self, row: &'a [Value]) -> &'a [Value] {
        row.get(..self.table.keys.len()).unwrap_or(row)
    }

    /// Says whether that was the last of the span.
    fn send_page(&mut self, file: &Connection, span: &Span, pass: &mut Pass<'_>) -> Result<bool> {
        let (mut values, keys) = (Vec::new(), Between(self.reached(), span.end.as_deref()));
        rows::scan(file, &self.table, keys, ROWS_PER_PAGE, |it| values.push(rows::owned(it)))?;
        let ours: Vec<_> = values.chunks(self.table.all().len()).collect();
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
}

//! Writing a fleet's snapshots out as SQLite shards.

use std::{
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use mysql::{Conn, prelude::Queryable};
use rusqlite::Connection;

use super::{Tell, in_parallel, moment::Moment, rows};
use crate::{
    Kind, Result, Shard,
    shards::{
        mysql::{sql, tables},
        sqlite,
    },
};

pub fn dump(
    moment: Moment,
    prefix: &str,
    kinds: &[Kind],
    folder: &Path,
    tell: Tell,
) -> Result<(u16, Duration)> {
    let copied = AtomicUsize::new(0);
    let count = |rows| tell(format!("{} rows copied", copied.fetch_add(rows, Relaxed) + rows));
    in_parallel(moment.pairs, |mut pair| {
        pair.connection.query_drop("SAVEPOINT opened")?;
        for &shard in &pair.shards {
            let file = Connection::open(sqlite::path(folder, shard))?;
            let database = sql::database(prefix, shard);
            copy(&mut pair.connection, &database, shard, kinds, &file, count).map_err(|error| {
                match error {
                    crate::Error::Unavailable(_) => pair.server.blame(error),
                    other => other,
                }
            })?;
            // Lets go of the shard's tables, for which a move would otherwise wait.
            pair.connection.query_drop("ROLLBACK TO opened")?;
        }
        Ok(())
    })?;
    Ok((moment.count, moment.pause))
}

fn copy(
    from: &mut Conn,
    database: &str,
    shard: Shard,
    kinds: &[Kind],
    file: &Connection,
    count: impl Fn(usize),
) -> Result<()> {
    let schema = sqlite::tables(shard, kinds);
    file.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; {schema}"
    ))?;
    let next_ids = tables::next_ids(from, database)?;
    for table in tables::of(shard, kinds) {
        let (place, mut after) = (format!("{database}.{}", table.name), None::<Vec<_>>);
        loop {
            let mut page = tables::page(from, &place, &table, after.as_deref())?;
            rows::insert(file, &table, &page)?;
            count(page.len());
            after = page.pop();
            if after.is_none() {
                break;
            }
        }
        if let Some(next) = next_ids.get(table.name).filter(|_| table.counts) {
            rows::set_last_id(
                file,
                &table,
                rows::last_id(file, &table)?.max(next.cast_signed() - 1),
            )?;
        }
    }
    Ok(file.execute_batch("COMMIT")?)
}

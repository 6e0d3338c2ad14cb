//! Making one shard's copy on another pair, and keeping it up with the original.
//!
//! Triggers note the key of every row that changes. Replaying a note reads that row again, so notes
//! may be replayed twice or in any order. Each is deleted by its id, because a cursor would pass
//! over one that commits late.

use mysql::Value;

use super::super::session::Session;
use crate::{
    Error, Result,
    shards::mysql::tables::{self, Table},
};

const NOTES_AT_ONCE: usize = 1000;
const NOTE: [&str; 7] = ["id", "place", "local_id", "from_id", "relation", "to_id", "name"];
const EVENTS: [(&str, &str); 3] = [("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD")];
/// Goes before each table's name once the original is fenced.
const FENCED: &str = "moved_";

pub struct Copy<'a> {
    pub source: &'a mut Session,
    pub target: &'a mut Session,
    pub shard: &'a Layout,
}

pub struct Layout {
    pub database: String,
    pub tables: Vec<Table>,
}

impl Layout {
    fn place(&self, mark: &str, table: &Table) -> String {
        format!("{}.{mark}{}", self.database, table.name)
    }

    /// One statement, which waits for every transaction that has used the shard.
    fn rename(&self, from: &str, to: &str) -> String {
        let each = |table| format!("{} TO {}", self.place(from, table), self.place(to, table));
        format!("RENAME TABLE {}", Vec::from_iter(self.tables.iter().map(each)).join(", "))
    }

    /// Puts the original back as it was before any move began.
    pub fn reopen(&self, source: &mut Session) -> Result<()> {
        let database = &self.database;
        let names: Vec<String> = source.values(&format!("SHOW TABLES IN {database}"))?;
        if names.iter().any(|name| name.starts_with(FENCED)) {
            source.briefly(&self.rename(FENCED, ""))?;
        }
        let triggers = format!(
            "SELECT trigger_name FROM information_schema.triggers WHERE trigger_schema = '{}'",
            database.trim_matches('`')
        );
        for trigger in source.values::<String>(&triggers)? {
            source.briefly(&format!("DROP TRIGGER IF EXISTS {database}.`{trigger}`"))?;
        }
        source.briefly(&format!("DROP TABLE IF EXISTS {database}.changes")).map(drop)
    }
}

impl Copy<'_> {
    pub fn note_changes(&mut self) -> Result<()> {
        let database = &self.shard.database;
        let mut unknown: Vec<String> = self.source.values(&format!("SHOW TABLES IN {database}"))?;
        unknown.retain(|name| self.shard.tables.iter().all(|table| table.name != name));
        if let Some(name) = unknown.pop() {
            let cause = "which this Pinloft does not know and would leave behind";
            return Err(Error::Config(format!("{database} has a table {name}, {cause}")));
        }
        self.source.run(&format!(
            "CREATE TABLE {database}.changes (id BIGINT PRIMARY KEY AUTO_INCREMENT, place SMALLINT,
             local_id BIGINT, from_id BIGINT, relation SMALLINT, to_id BIGINT, name VARBINARY(2048))"
        ))?;
        for (place, Table { name, keys, .. }) in self.shard.tables.iter().enumerate() {
            for (event, row) in EVENTS {
                let (columns, values) = (keys.join(", "), keys.join(&format!(", {row}.")));
                self.source.briefly(&format!(
                    "CREATE TRIGGER {database}.{name}_{event} AFTER {event} ON {database}.{name}
                     FOR EACH ROW
                     INSERT INTO {database}.changes (place, {columns}) VALUES ({place}, {row}.{values})"
                ))?;
                self.target.run("DO 0")?;
            }
        }
        Ok(())
    }

    /// Calls `visit` with each page of the original's rows, and the row before it.
    fn walk(
        &mut self,
        mut visit: impl FnMut(&mut Session, &str, &Table, Option<&[Value]>, &[Vec<Value>]) -> Result<()>,
    ) -> Result<()> {
        for table in &self.shard.tables {
            let (place, mut last) = (self.shard.place("", table), None::<Vec<Value>>);
            loop {
                let mut rows =
                    self.source.with(|it| tables::page(it, &place, table, last.as_deref()))?;
                visit(self.target, &place, table, last.as_deref(), &rows)?;
                let Some(row) = rows.pop() else { break };
                last = Some(row);
            }
        }
        Ok(())
    }

    pub fn copy_rows(&mut self, progress: impl Fn(usize)) -> Result<()> {
        let mut copied = 0;
        self.walk(|target, place, table, _, rows| {
            copied += rows.len();
            progress(copied);
            target.with(|it| tables::put(it, place, table, rows))
        })
    }

    /// Replays the next notes after an id, and returns theirs.
    fn replay(&mut self, mark: &str, after: i64) -> Result<Vec<i64>> {
        let database = &self.shard.database;
        let rest =
            format!("FROM {database}.changes WHERE id > {after} ORDER BY id LIMIT {NOTES_AT_ONCE}");
        let (mut ids, mut changed) = (Vec::new(), vec![Vec::new(); self.shard.tables.len()]);
        for note in self.source.with(|it| tables::select(it, &NOTE, &rest))? {
            if let [Value::Int(id), Value::Int(place), key @ ..] = note.as_slice()
                && let Some(keys) = usize::try_from(*place).ok().and_then(|at| changed.get_mut(at))
            {
                ids.push(*id);
                keys.push(key.iter().filter(|&value| *value != Value::NULL).cloned().collect());
            }
        }
        for (table, keys) in self.shard.tables.iter().zip(changed).filter(|it| !it.1.is_empty()) {
            let (from, to) = (self.shard.place(mark, table), self.shard.place("", table));
            let rows = self.source.with(|it| tables::get(it, &from, table, &keys))?;
            self.target.with(|it| tables::remove(it, &to, table, &keys))?;
            self.target.with(|it| tables::put(it, &to, table, &rows))?;
        }
        Ok(ids)
    }

    fn replay_all(&mut self, mark: &str) -> Result<()> {
        let mut after = 0;
        while let Some(&last) = self.replay(mark, after)?.last() {
            after = last;
        }
        Ok(())
    }

    /// Until few notes are left.
    pub fn catch_up(&mut self) -> Result<()> {
        loop {
            self.target.run("BEGIN")?;
            let ids = Vec::from_iter(self.replay("", 0)?.iter().map(i64::to_string));
            self.target.run("COMMIT")?;
            if !ids.is_empty() {
                let (database, ids) = (&self.shard.database, ids.join(", "));
                self.source.run(&format!("DELETE FROM {database}.changes WHERE id IN ({ids})"))?;
            }
            if ids.len() < NOTES_AT_ONCE / 4 {
                return Ok(());
            }
        }
    }

    /// Brings the copy to one moment of the original, and compares every row.
    pub fn compare(&mut self) -> Result<()> {
        self.source.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")?;
        self.source.run("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY")?;
        self.replay_all("")?;
        self.walk(|target, place, table, after, rows| {
            let same = target.with(|it| tables::page(it, place, table, after))? == rows;
            same.then_some(()).ok_or_else(|| Error::Config(format!("the copy of {place} differs")))
        })?;
        self.source.run("COMMIT")
    }

    /// Takes the original's tables from under every process, and completes the copy. Returns when
    /// writes stopped.
    pub fn fence_and_finish(&mut self) -> Result<std::time::Instant> {
        let paused = self.source.briefly(&self.shard.rename("", FENCED))?;
        self.target.run("BEGIN")?;
        self.replay_all(FENCED)?;
        let next = self.source.with(|it| tables::next_ids(it, &self.shard.database))?;
        for table in &self.shard.tables {
            if let Some(&next) =
                next.get(&format!("{FENCED}{}", table.name)).filter(|_| table.counts)
            {
                let place = self.shard.place("", table);
                self.target.with(|it| tables::skip_to(it, &place, table, next))?;
            }
        }
        self.target.run("COMMIT")?;
        Ok(paused)
    }
}

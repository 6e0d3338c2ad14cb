//! A SQLite shard's rows in bulk, as the values that MySQL gives and takes.

use mysql::Value;
use rusqlite::{Connection, OptionalExtension, params_from_iter, types::ValueRef};

use crate::{Error, Result, shards::mysql::tables::Table};

pub type Key = Vec<Value>;

/// The keys above the first, up to and with the second. `None` is no limit.
#[derive(Copy, Clone)]
pub struct Between<'a>(pub Option<&'a [Value]>, pub Option<&'a [Value]>);

/// These names in the directory are a fleet's own, and are never copied.
pub const ARRIVING: &str = "arriving";
const OF_THE_FLEET: [&str; 2] = ["shard-map", ARRIVING];

pub fn is_the_fleets(row: &[Value]) -> bool {
    let is = |name: &[u8]| OF_THE_FLEET.iter().any(|own| own.as_bytes() == name);
    matches!(row.first(), Some(Value::Bytes(name)) if is(name))
}

pub fn borrowed(value: &Value) -> ValueRef<'_> {
    match value {
        Value::Int(int) => ValueRef::Integer(*int),
        Value::Bytes(bytes) => ValueRef::Blob(bytes),
        _ => ValueRef::Null,
    }
}

pub fn owned(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Integer(int) => Value::Int(int),
        ValueRef::Blob(bytes) | ValueRef::Text(bytes) => Value::Bytes(bytes.into()),
        _ => Value::NULL,
    }
}

fn marks(count: usize) -> String {
    vec!["?"; count].join(", ")
}

/// Gives `visit` each value of each row, in key order.
pub fn scan(
    file: &Connection,
    table: &Table,
    Between(after, last): Between<'_>,
    limit: usize,
    mut visit: impl FnMut(ValueRef<'_>),
) -> Result<()> {
    let (keys, columns, marks) = (table.keys.join(", "), table.all(), marks(table.keys.len()));
    let bound =
        |key: Option<_>, sign| key.map_or("1".into(), |_| format!("({keys}) {sign} ({marks})"));
    let (low, high, all) = (bound(after, ">"), bound(last, "<="), columns.join(", "));
    let mut select = file.prepare_cached(&format!(
        "SELECT {all} FROM {} WHERE {low} AND {high} ORDER BY {keys} LIMIT {limit}",
        table.name
    ))?;
    let mut rows =
        select.query(params_from_iter(after.into_iter().chain(last).flatten().map(borrowed)))?;
    while let Some(row) = rows.next()? {
        (0..columns.len()).try_for_each(|at| row.get_ref(at).map(&mut visit))?;
    }
    Ok(())
}

pub fn insert(file: &Connection, table: &Table, rows: &[Vec<Value>]) -> Result<()> {
    let (name, columns) = (table.name, table.all());
    let (all, marks) = (columns.join(", "), marks(columns.len()));
    let mut insert =
        file.prepare_cached(&format!("INSERT INTO {name} ({all}) VALUES ({marks})"))?;
    for row in rows.iter().filter(|row| !is_the_fleets(row)) {
        insert.execute(params_from_iter(row.iter().map(borrowed)))?;
    }
    Ok(())
}

/// Those of `known` that the file has. One from an older version may lack some.
pub fn tables_in(file: &Connection, mut known: Vec<Table>) -> Result<Vec<Table>> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    let mut select = file.prepare_cached(sql)?;
    let names = select.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
    if let Some(name) = names.iter().find(|name| known.iter().all(|table| table.name != **name)) {
        let cause = format!("this Pinloft does not know the table {name}; install a newer one");
        return Err(Error::Config(cause));
    }
    known.retain(|table| names.iter().any(|name| name == table.name));
    Ok(known)
}

/// The highest id that a table has handed out, whether or not its row is still there.
pub fn last_id(file: &Connection, table: &Table) -> Result<i64> {
    let sql = "SELECT seq FROM sqlite_sequence WHERE name = ?";
    Ok(file.query_row(sql, [table.name], |row| row.get(0)).optional()?.unwrap_or(0))
}

pub fn set_last_id(file: &Connection, table: &Table, id: i64) -> Result<()> {
    file.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table.name])?;
    file.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table.name, id))?;
    Ok(())
}

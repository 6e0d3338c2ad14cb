//! A shard's tables, and reading and writing their rows in bulk.

use std::collections::HashMap;

use mysql::{Conn, Value, prelude::Queryable};

use crate::{Kind, Result, Shard};

const ROWS_PER_PAGE: usize = 2000;
/// Well below the server's default limit on a packet.
const BYTES_PER_STATEMENT: usize = 4 << 20;
/// Every other column is an integer.
const BYTES: [&str; 2] = ["name", "data"];

#[derive(Debug, Copy, Clone)]
pub struct Table {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub values: &'static [&'static str],
    /// Its key is an auto-increment.
    pub counts: bool,
    pub(super) columns: &'static str,
}

const NAMES: Table = Table {
    name: "names",
    keys: &["name"],
    values: &["data"],
    counts: false,
    columns: "name VARBINARY(2048) PRIMARY KEY, data MEDIUMBLOB NOT NULL",
};
const MAPPINGS: Table = Table {
    name: "mappings",
    keys: &["from_id", "relation", "to_id"],
    values: &["sequence", "version"],
    counts: false,
    columns: "from_id BIGINT, relation SMALLINT, to_id BIGINT, sequence BIGINT NOT NULL,
              version BIGINT NOT NULL, PRIMARY KEY (from_id, relation, to_id),
              KEY in_order (from_id, relation, sequence, to_id)",
};
const TALLIES: Table = Table {
    name: "tallies",
    keys: &["from_id", "relation"],
    values: &["total", "version"],
    counts: false,
    columns: "from_id BIGINT, relation SMALLINT, total BIGINT NOT NULL, version BIGINT NOT NULL,
              PRIMARY KEY (from_id, relation)",
};
const OUTBOX: Table = Table {
    name: "outbox",
    keys: &["local_id"],
    values: &["run_at", "data"],
    counts: true,
    columns: "local_id BIGINT PRIMARY KEY AUTO_INCREMENT, run_at BIGINT NOT NULL,
              data MEDIUMBLOB NOT NULL, KEY due (run_at)",
};

pub fn of(shard: Shard, kinds: &[Kind]) -> Vec<Table> {
    if shard == Shard::DIRECTORY {
        return vec![NAMES];
    }
    let objects = kinds.iter().map(|kind| Table {
        name: kind.table,
        keys: &["local_id"],
        values: &["data"],
        counts: true,
        columns: "local_id BIGINT PRIMARY KEY AUTO_INCREMENT, data MEDIUMBLOB NOT NULL",
    });
    [NAMES, MAPPINGS, TALLIES, OUTBOX].into_iter().chain(objects).collect()
}

impl Table {
    /// The order of the values in a row.
    pub fn all(&self) -> Vec<&'static str> {
        [self.keys, self.values].concat()
    }

    fn among(&self, keys: &[Vec<Value>]) -> String {
        let keys: Vec<_> = keys.iter().map(|key| tuple(key)).collect();
        format!("({}) IN ({})", self.keys.join(", "), keys.join(", "))
    }

    /// Spelled out, because MySQL uses no index for `(a, b) > (?, ?)`.
    fn bound(&self, key: Option<&[Value]>, sign: char, if_equal: &str) -> String {
        let Some(key) = key else { return "TRUE".into() };
        self.keys.iter().zip(key).rfold(if_equal.into(), |rest, (column, value)| {
            format!("({column} {sign} {0} OR {column} = {0} AND {rest})", literal(value))
        })
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Bytes(bytes) => format!("x'{}'", hex::encode(bytes)),
        other => other.as_sql(false),
    }
}

fn tuple(values: &[Value]) -> String {
    format!("({})", values.iter().map(literal).collect::<Vec<_>>().join(", "))
}

/// `rest` follows the column list. The text protocol sends integers as text.
pub fn select(connection: &mut Conn, columns: &[&str], rest: &str) -> Result<Vec<Vec<Value>>> {
    let typed = |(value, column): (Value, &&str)| match value {
        Value::Bytes(_) if !BYTES.contains(column) => {
            mysql::from_value_opt(value).map(Value::Int).map_err(mysql::Error::from)
        }
        value => Ok(value),
    };
    let rows: Vec<mysql::Row> =
        connection.query(format!("SELECT {} {rest}", columns.join(", ")))?;
    let rows =
        rows.into_iter().map(|row| row.unwrap().into_iter().zip(columns).map(typed).collect());
    Ok(rows.collect::<Result<_, _>>()?)
}

/// The next rows in key order. `after` is a key, or a whole row.
pub fn page(
    connection: &mut Conn,
    place: &str,
    table: &Table,
    after: Option<&[Value]>,
) -> Result<Vec<Vec<Value>>> {
    between(connection, place, table, (after, None), ROWS_PER_PAGE)
}

/// The first rows whose keys are above `after`, up to and with `last`. `None` is no limit.
pub fn between(
    connection: &mut Conn,
    place: &str,
    table: &Table,
    (after, last): (Option<&[Value]>, Option<&[Value]>),
    limit: usize,
) -> Result<Vec<Vec<Value>>> {
    let (low, high) = (table.bound(after, '>', "FALSE"), table.bound(last, '<', "TRUE"));
    let order = table.keys.join(", ");
    let rest = format!("FROM {place} WHERE {low} AND {high} ORDER BY {order} LIMIT {limit}");
    select(connection, &table.all(), &rest)
}

pub fn get(
    connection: &mut Conn,
    place: &str,
    table: &Table,
    keys: &[Vec<Value>],
) -> Result<Vec<Vec<Value>>> {
    select(connection, &table.all(), &format!("FROM {place} WHERE {}", table.among(keys)))
}

pub fn put(connection: &mut Conn, place: &str, table: &Table, rows: &[Vec<Value>]) -> Result<()> {
    let mut rows = rows.iter().map(|row| tuple(row)).peekable();
    while let Some(first) = rows.next() {
        let mut sql = format!("REPLACE INTO {place} ({}) VALUES {first}", table.all().join(", "));
        while let Some(row) = rows.next_if(|_| sql.len() < BYTES_PER_STATEMENT) {
            sql.extend([",", &row]);
        }
        connection.query_drop(sql)?;
    }
    Ok(())
}

pub fn remove(
    connection: &mut Conn,
    place: &str,
    table: &Table,
    keys: &[Vec<Value>],
) -> Result<()> {
    keys.chunks(ROWS_PER_PAGE).try_for_each(|keys| {
        Ok(connection.query_drop(format!("DELETE FROM {place} WHERE {}", table.among(keys)))?)
    })
}

/// Each table's real auto-increment value, which may be far above its highest id.
pub fn next_ids(connection: &mut Conn, database: &str) -> Result<HashMap<String, u64>> {
    connection.query_drop("SET SESSION information_schema_stats_expiry = 0")?;
    let rows = connection.query(format!(
        "SELECT table_name, auto_increment FROM information_schema.tables
         WHERE table_schema = '{}' AND auto_increment IS NOT NULL",
        database.trim_matches('`')
    ))?;
    Ok(rows.into_iter().collect())
}

/// Makes the table hand out only ids above `unused`, on the standby too. Unlike `ALTER TABLE`, this
/// can be part of a transaction.
pub fn skip_to(connection: &mut Conn, place: &str, table: &Table, unused: u64) -> Result<()> {
    let blanks = table.values.iter().map(|_| "0").collect::<Vec<_>>().join(", ");
    let columns = table.all().join(", ");
    Ok(connection
        .query_drop(format!("INSERT INTO {place} ({columns}) VALUES ({unused}, {blanks})"))
        .and_then(|()| {
            connection.query_drop(format!("DELETE FROM {place} WHERE local_id = {unused}"))
        })?)
}

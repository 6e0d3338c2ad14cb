//! The SQL text that MySQL is sent.

use std::fmt::Write;

use mysql::{Conn, prelude::Queryable};

use crate::{Kind, Result, Shard, Statement, shards::Arg};

pub fn database(prefix: &str, shard: Shard) -> String {
    format!("`{prefix}{shard}`")
}

/// Makes a shard's database and tables, unless they are there.
pub fn create(connection: &mut Conn, prefix: &str, shard: Shard, kinds: &[Kind]) -> Result<()> {
    let database = database(prefix, shard);
    connection.query_drop(format!("CREATE DATABASE IF NOT EXISTS {database}"))?;
    for (table, columns) in tables(shard, kinds) {
        connection.query_drop(format!(
            "CREATE TABLE IF NOT EXISTS {database}.{table} ({columns}) ENGINE = InnoDB"
        ))?;
    }
    Ok(())
}

fn tables(shard: Shard, kinds: &[Kind]) -> Vec<(&'static str, &'static str)> {
    let mut tables = vec![("names", "name VARBINARY(2048) PRIMARY KEY, data MEDIUMBLOB NOT NULL")];
    if shard == Shard::DIRECTORY {
        return tables;
    }
    tables.extend([
        (
            "mappings",
            "from_id BIGINT, relation SMALLINT, to_id BIGINT, sequence BIGINT NOT NULL,
             version BIGINT NOT NULL, PRIMARY KEY (from_id, relation, to_id),
             KEY in_order (from_id, relation, sequence, to_id)",
        ),
        (
            "tallies",
            "from_id BIGINT, relation SMALLINT, total BIGINT NOT NULL, version BIGINT NOT NULL,
             PRIMARY KEY (from_id, relation)",
        ),
        (
            "outbox",
            "local_id BIGINT PRIMARY KEY AUTO_INCREMENT, run_at BIGINT NOT NULL,
             data MEDIUMBLOB NOT NULL, KEY due (run_at)",
        ),
    ]);
    let object = "local_id BIGINT PRIMARY KEY AUTO_INCREMENT, data MEDIUMBLOB NOT NULL";
    tables.extend(kinds.iter().map(|kind| (kind.table, object)));
    tables
}

/// Many selects as one query, each row starting with its select's place among them.
pub fn union(prefix: &str, selects: &[(Shard, Statement)]) -> String {
    let mut sql = String::new();
    for (index, (shard, select)) in selects.iter().enumerate() {
        let lock = if select.settled { " FOR SHARE" } else { "" };
        let select = render(&database(prefix, *shard), select);
        let columns = select.strip_prefix("SELECT").unwrap_or(&select);
        let union = if index == 0 { "" } else { " UNION ALL " };
        let _ = write!(sql, "{union}(SELECT {index},{columns}{lock})");
    }
    sql
}

/// Bytes go as hexadecimal literals, which mean the same under every SQL mode and character set.
pub fn render(database: &str, statement: &Statement) -> String {
    let mut args = statement.args.iter();
    let mut sql = String::new();
    for character in statement.text.chars() {
        let _ = match character {
            '@' => write!(sql, "{database}.{}", statement.table),
            '?' => match args.next() {
                Some(Arg::Int(int)) => write!(sql, "{int}"),
                Some(Arg::Bytes(bytes)) => write!(sql, "x'{}'", hex::encode(bytes)),
                None => sql.write_char('?'),
            },
            other => sql.write_char(other),
        };
    }
    sql
}

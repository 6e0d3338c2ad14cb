//! The SQL text that MySQL is sent.

use std::fmt::Write;

use mysql::{Conn, prelude::Queryable};

use super::tables::{self, Table};
use crate::{Kind, Result, Shard, Statement, shards::Arg};

pub fn database(prefix: &str, shard: Shard) -> String {
    format!("`{prefix}{shard}`")
}

/// Makes a shard's database and tables, unless they are there.
pub fn create(connection: &mut Conn, prefix: &str, shard: Shard, kinds: &[Kind]) -> Result<()> {
    let database = database(prefix, shard);
    connection.query_drop(format!("CREATE DATABASE IF NOT EXISTS {database}"))?;
    for Table { name, columns, .. } in tables::of(shard, kinds) {
        connection.query_drop(format!(
            "CREATE TABLE IF NOT EXISTS {database}.{name} ({columns}) ENGINE = InnoDB"
        ))?;
    }
    Ok(())
}

/// Many selects as one query, each row starting with its select's place among them. A host that
/// is not a primary adds a row whose place is past the last.
pub fn union(prefix: &str, selects: &[&(Shard, Statement)]) -> String {
    let mut sql = String::new();
    for (index, (shard, select)) in selects.iter().enumerate() {
        let lock = if select.settled { " FOR SHARE" } else { "" };
        let select = render(&database(prefix, *shard), select);
        let columns = select.strip_prefix("SELECT").unwrap_or(&select);
        let _ = write!(sql, "(SELECT {index},{columns}{lock}) UNION ALL ");
    }
    let _ = write!(sql, "(SELECT {}, 0, 0, NULL FROM DUAL WHERE @@read_only)", selects.len());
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

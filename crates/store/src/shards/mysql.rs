//! Shards as MySQL databases.
//!
//! Table names are qualified and nothing is prepared, so a connection carries no state outside a
//! transaction and the number of shards does not exhaust the server's prepared statements.

use std::{fmt::Write, sync::Arc, time::Duration};

use async_trait::async_trait;
use mysql::{
    IsolationLevel, Opts, OptsBuilder, Pool, PoolConstraints, PoolOpts, Transaction, TxOpts,
    prelude::Queryable,
};
use tokio::task::spawn_blocking;

use super::{Arg, Connection, Row, Shards, Statement, Work, databases};
use crate::{Error, Kind, Result, Shard};

const ATTEMPTS: u32 = 30;
const SELECTS_PER_QUERY: usize = 500;
const DUPLICATE_KEY: u16 = 1062;
const DISK_FULL: [u16; 2] = [1021, 1114];
const DEADLOCK: u16 = 1213;

#[derive(Clone)]
pub struct Mysql {
    pool: Pool,
    prefix: Arc<str>,
    count: u16,
}

impl Mysql {
    /// Connects, and makes the databases and tables that are not there yet. `prefix` goes before
    /// each database's name, so that several sites can share a server.
    pub async fn create(url: &str, prefix: &str, count: u16, kinds: &[Kind]) -> Result<Self> {
        let pool = PoolOpts::default()
            .with_constraints(PoolConstraints::new_const::<1, 32>())
            .with_reset_connection(false);
        let options = OptsBuilder::from_opts(Opts::from_url(url).map_err(mysql::Error::from)?)
            .prefer_socket(false)
            .tcp_connect_timeout(Some(Duration::from_secs(2)))
            .pool_opts(pool);
        let (prefix, kinds) = (Arc::from(prefix), kinds.to_vec());
        spawn_blocking(move || {
            let shards = Self { pool: Pool::new(options)?, prefix, count };
            let mut connection = shards.pool.get_conn()?;
            for shard in databases(count) {
                let database = shards.database(shard);
                connection.query_drop(format!("CREATE DATABASE IF NOT EXISTS {database}"))?;
                for (table, columns) in tables(shard, &kinds) {
                    connection.query_drop(format!(
                        "CREATE TABLE IF NOT EXISTS {database}.{table} ({columns}) ENGINE = InnoDB"
                    ))?;
                }
            }
            Ok(shards)
        })
        .await?
    }

    fn database(&self, shard: Shard) -> String {
        format!("`{}{shard}`", self.prefix)
    }

    fn select(&self, selects: &[(Shard, Statement)]) -> Result<Vec<Vec<Row>>> {
        let mut sql = String::new();
        for (index, (shard, select)) in selects.iter().enumerate() {
            let select = render(&self.database(*shard), select);
            let columns = select.strip_prefix("SELECT").unwrap_or(&select);
            let union = if index == 0 { "" } else { " UNION ALL " };
            let _ = write!(sql, "{union}(SELECT {index},{columns})");
        }
        let mut results = vec![Vec::new(); selects.len()];
        let rows: Vec<(usize, i64, i64, Option<Vec<u8>>)> = self.pool.get_conn()?.query(sql)?;
        for (index, a, b, data) in rows {
            if let Some(rows) = results.get_mut(index) {
                rows.push(Row(a, b, data.unwrap_or_default()));
            }
        }
        Ok(results)
    }

    fn commit(&self, shard: Shard, work: &mut dyn Work) -> Result<()> {
        let mut connection = self.pool.get_conn()?;
        // No gap locks: two writers that both find a row absent meet at its primary key instead.
        let options = TxOpts::default().set_isolation_level(Some(IsolationLevel::ReadCommitted));
        for attempt in 0..ATTEMPTS {
            let transaction = connection.start_transaction(options)?;
            let mut open = Open { transaction, database: self.database(shard), lost_race: false };
            let keep = work.run(&mut open);
            if keep && !open.lost_race {
                return Ok(open.transaction.commit()?);
            }
            open.transaction.rollback()?;
            if !open.lost_race {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(rand::random_range(0..=attempt).into()));
        }
        Err(Error::Unavailable(format!("too many writers are contending on {shard}")))
    }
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

/// Bytes go as hexadecimal literals, which mean the same under every SQL mode and character set.
fn render(database: &str, statement: &Statement) -> String {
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

#[async_trait]
impl Shards for Mysql {
    fn count(&self) -> u16 {
        self.count
    }

    async fn read(&self, selects: Vec<(Shard, Statement)>) -> Result<Vec<Vec<Row>>> {
        let shards = self.clone();
        spawn_blocking(move || {
            let mut results = Vec::with_capacity(selects.len());
            for selects in selects.chunks(SELECTS_PER_QUERY) {
                results.extend(shards.select(selects)?);
            }
            Ok(results)
        })
        .await?
    }

    fn transact(&self, shard: Shard, mut work: Box<dyn Work>) {
        let shards = self.clone();
        spawn_blocking(move || {
            let outcome = shards.commit(shard, work.as_mut());
            work.finish(outcome);
        });
    }
}

struct Open<'a> {
    transaction: Transaction<'a>,
    database: String,
    lost_race: bool,
}

impl Open<'_> {
    fn checked<T>(&mut self, result: mysql::Result<T>) -> Result<T> {
        if let Err(mysql::Error::MySqlError(error)) = &result {
            self.lost_race |= matches!(error.code, DUPLICATE_KEY | DEADLOCK);
        }
        Ok(result?)
    }
}

impl Connection for Open<'_> {
    fn lock(&mut self, select: &Statement) -> Result<Option<Row>> {
        let row = self.transaction.query_first(render(&self.database, select) + " FOR UPDATE");
        let row: Option<(i64, i64, Option<Vec<u8>>)> = self.checked(row)?;
        Ok(row.map(|(a, b, data)| Row(a, b, data.unwrap_or_default())))
    }

    fn execute(&mut self, statement: &Statement) -> Result<i64> {
        let result = self.transaction.query_drop(render(&self.database, statement));
        self.checked(result)?;
        Ok(self.transaction.last_insert_id().unwrap_or(0).cast_signed())
    }
}

impl From<mysql::Error> for Error {
    fn from(error: mysql::Error) -> Self {
        match &error {
            mysql::Error::MySqlError(reply) if DISK_FULL.contains(&reply.code) => Self::Full,
            mysql::Error::IoError(_)
            | mysql::Error::DriverError(_)
            | mysql::Error::CodecError(_) => Self::Unavailable(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

//! Running a transaction, again if it lost a race.
//!
//! Servers default to `READ COMMITTED`, which takes no gap locks: two writers that both find a row
//! absent meet at its primary key instead.

use std::{sync::Arc, time::Duration};

use metrics::counter;
use mysql::{Conn, prelude::Queryable};
use tokio::task::spawn_blocking;

use super::{Host, host::DEADLOCK, sql::render};
use crate::{Connection, Error, Result, Row, Statement, Work};

const ATTEMPTS: u32 = 30;
const DUPLICATE_KEY: u16 = 1062;

pub fn start(host: Arc<Host>, database: String, mut work: Box<dyn Work>) {
    tokio::spawn(async move {
        let turn = match host.turn_to_write().await {
            Ok(turn) => turn,
            Err(error) => return work.finish(Err(error)),
        };
        counter!("pinloft_mysql_writes_total", "host" => host.address.clone()).increment(1);
        spawn_blocking(move || {
            let outcome = commit(&host, &database, work.as_mut());
            drop(turn);
            work.finish(outcome);
        });
    });
}

/// A connection that fails is dropped, which undoes its transaction.
fn commit(host: &Host, database: &str, work: &mut dyn Work) -> Result<()> {
    for attempt in 0..ATTEMPTS {
        let (connection, ()) = host.begin(|connection| connection.query_drop("BEGIN"))?;
        let mut open = Open { connection, database, lost_race: false, failure: None };
        let keep = work.run(&mut open);
        let Open { mut connection, lost_race, failure, .. } = open;
        failure.map_or(Ok(()), Err)?;
        connection.query_drop(if keep && !lost_race { "COMMIT" } else { "ROLLBACK" })?;
        host.keep(connection);
        if !lost_race {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(rand::random_range(0..=attempt).into()));
    }
    Err(Error::Unavailable(format!("too many writers are contending on {database}")))
}

struct Open<'a> {
    connection: Conn,
    database: &'a str,
    lost_race: bool,
    failure: Option<Error>,
}

impl Open<'_> {
    /// After an error the transaction may be over, and a further statement would commit by itself.
    fn run<T>(&mut self, statement: impl FnOnce(&mut Conn) -> mysql::Result<T>) -> Result<T> {
        if self.lost_race || self.failure.is_some() {
            return Err(Error::Failed("the transaction has ended".into()));
        }
        statement(&mut self.connection).map_err(|error| {
            self.lost_race = matches!(&error,
                mysql::Error::MySqlError(reply) if matches!(reply.code, DUPLICATE_KEY | DEADLOCK));
            let error = Error::from(error);
            self.failure = (!self.lost_race).then(|| error.clone());
            error
        })
    }
}

impl Connection for Open<'_> {
    fn lock(&mut self, select: &Statement) -> Result<Option<Row>> {
        let sql = render(self.database, select) + " FOR UPDATE";
        let row: Option<(i64, i64, Option<Vec<u8>>)> = self.run(|it| it.query_first(sql))?;
        Ok(row.map(|(a, b, data)| Row(a, b, data.unwrap_or_default())))
    }

    fn execute(&mut self, statement: &Statement) -> Result<i64> {
        let sql = render(self.database, statement);
        self.run(|connection| connection.query_drop(sql))?;
        Ok(self.connection.last_insert_id().cast_signed())
    }
}

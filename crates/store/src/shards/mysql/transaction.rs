//! Running a transaction, again if it lost a race or its shard has moved.
//!
//! Servers default to `READ COMMITTED`, which takes no gap locks: two writers that both find a row
//! absent meet at its primary key instead.

use std::{sync::Arc, time::Duration};

use metrics::counter;
use mysql::{Conn, prelude::Queryable};
use tokio::task::spawn_blocking;

use super::{Host, Router, host::DEADLOCK, routes::is_elsewhere, sql::render};
use crate::{Connection, Error, Result, Row, Shard, Statement, Work};

const ATTEMPTS: u32 = 30;
const DUPLICATE_KEY: u16 = 1062;

pub struct Transaction {
    pub router: Arc<Router>,
    pub shard: Shard,
    pub database: String,
    pub work: Box<dyn Work>,
}

/// Why a run came to nothing, when that is no failure.
#[derive(Copy, Clone)]
enum Again {
    LostRace,
    Elsewhere,
}

impl Transaction {
    pub async fn run(mut self) {
        let router = self.router.clone();
        let mut search = router.search();
        loop {
            let turn = async {
                let host = search.next().await?.host(self.shard)?.clone();
                Ok((host.turn_to_write().await?, host))
            };
            let (turn, host) = match turn.await {
                Ok(turn) => turn,
                Err(error) => return self.work.finish(Err(error)),
            };
            counter!("pinloft_mysql_writes_total", "host" => host.address().to_owned())
                .increment(1);
            let unfinished = spawn_blocking(move || {
                let outcome = self.commit(&host).transpose();
                drop(turn);
                let Some(outcome) = outcome else { return Some(self) };
                self.work.finish(outcome);
                None
            });
            let Ok(Some(unfinished)) = unfinished.await else { return };
            self = unfinished;
        }
    }

    /// `None` if the shard is elsewhere. A connection that is dropped undoes its transaction.
    fn commit(&mut self, host: &Host) -> Result<Option<()>> {
        for attempt in 0..ATTEMPTS {
            let (connection, ()) = host.begin(|connection| connection.query_drop("BEGIN"))?;
            let mut open = Open { connection, database: &self.database, ended: None };
            let end = if self.work.run(&mut open) { "COMMIT" } else { "ROLLBACK" };
            if open.ended.is_none() && !self.router.confirms(self.shard, host) {
                return Ok(None);
            }
            let _ = open.run(|connection| connection.query_drop(end));
            match open.ended.transpose()? {
                None => {
                    host.keep(open.connection);
                    return Ok(Some(()));
                }
                Some(Again::Elsewhere) => return Ok(None),
                Some(Again::LostRace) => open.connection.query_drop("ROLLBACK")?,
            }
            host.keep(open.connection);
            std::thread::sleep(Duration::from_millis(rand::random_range(0..=attempt).into()));
        }
        Err(Error::Unavailable(format!("too many writers are contending on {}", self.database)))
    }
}

struct Open<'a> {
    connection: Conn,
    database: &'a str,
    ended: Option<Result<Again>>,
}

impl Open<'_> {
    /// After an error the transaction may be over, and a further statement would commit by itself.
    fn run<T>(&mut self, statement: impl FnOnce(&mut Conn) -> mysql::Result<T>) -> Result<T> {
        if self.ended.is_some() {
            return Err(Error::Failed("the transaction has ended".into()));
        }
        statement(&mut self.connection).map_err(|error| {
            let again = match &error {
                mysql::Error::MySqlError(reply)
                    if matches!(reply.code, DUPLICATE_KEY | DEADLOCK) =>
                {
                    Some(Again::LostRace)
                }
                error => is_elsewhere(error).then_some(Again::Elsewhere),
            };
            let error = Error::from(error);
            self.ended = Some(again.ok_or_else(|| error.clone()));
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

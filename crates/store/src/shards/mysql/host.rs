//! One MySQL server: its pool of connections, and whether it is answering.

use std::{
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use metrics::{counter, gauge};
use mysql::{Conn, prelude::Queryable};
use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, watch},
    task::spawn_blocking,
    time::{sleep, timeout},
};

use super::{
    Server,
    routes::is_elsewhere,
    stall::{Acknowledgements, Stall},
};
use crate::{Error, Result};

/// For reads, and as many again for writes, which a dead standby can hold up.
const CONNECTIONS: usize = 16;
const CHECK_EVERY: Duration = Duration::from_millis(500);
const ANSWER_CHECK_WITHIN: Duration = Duration::from_secs(3);
/// Longer than a writer may hold its locks while a cache node is given up.
const ANSWER_WITHIN: Duration = Duration::from_secs(15);
/// Longer than a new primary is read-only while it takes over.
const READ_ONLY_FOR: Duration = Duration::from_secs(4);
pub const DEADLOCK: u16 = 1213;

pub struct Host {
    server: Server,
    idle: Mutex<Vec<Conn>>,
    reads: Arc<Semaphore>,
    writes: Arc<Semaphore>,
    stall: Mutex<Stall>,
    read_only_since: Mutex<Option<Instant>>,
    /// Why it is down.
    fault: watch::Sender<Option<String>>,
}

impl Host {
    pub fn new(server: Server) -> Arc<Self> {
        let host = Arc::new(Self {
            server,
            idle: Mutex::default(),
            reads: Arc::new(Semaphore::new(CONNECTIONS)),
            writes: Arc::new(Semaphore::new(CONNECTIONS)),
            stall: Mutex::default(),
            read_only_since: Mutex::default(),
            fault: watch::Sender::new(None),
        });
        tokio::spawn(watch_over(Arc::downgrade(&host)));
        host
    }

    pub fn is_up(&self) -> bool {
        self.fault.borrow().is_none()
    }

    pub fn address(&self) -> &str {
        &self.server.address
    }

    fn note(&self, fault: Option<String>) {
        match (self.fault.send_replace(fault.clone()), fault) {
            (None, Some(error)) => tracing::error!(host = self.address(), error, "MySQL is down"),
            (Some(_), None) => tracing::info!(host = self.address(), "MySQL is back"),
            _ => {}
        }
    }

    /// Gives up on `work` as soon as the host is found to be down.
    async fn while_up<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut fault = self.fault.subscribe();
        let down = async { fault.wait_for(Option::is_some).await.ok()?.clone() };
        tokio::select! {
            biased;
            Some(fault) = down => Err(Error::Unavailable(format!("{}: {fault}", self.address()))),
            outcome = work => outcome,
        }
    }

    pub(super) async fn turn_to_write(&self) -> Result<OwnedSemaphorePermit> {
        let flowing = || {
            let cause = || format!("{} is waiting for its standby", self.address());
            (!self.stall.lock().is_on()).then_some(()).ok_or_else(|| Error::Unavailable(cause()))
        };
        flowing()?;
        let turn = self.turn(&self.writes).await?;
        flowing().map(|()| turn)
    }

    async fn turn(&self, lane: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit> {
        let busy = || Error::Unavailable(format!("all connections to {} are busy", self.address()));
        let turn = timeout(ANSWER_WITHIN, lane.clone().acquire_owned());
        self.while_up(async { turn.await.ok().and_then(Result::ok).ok_or_else(busy) }).await
    }

    /// A connection on which `first` has run. `first` must be safe to repeat: an idle connection
    /// may have been closed, and a read that waits for locks may be chosen to end a deadlock.
    pub(super) fn begin<T>(
        &self,
        first: impl Fn(&mut Conn) -> mysql::Result<T>,
    ) -> Result<(Conn, T)> {
        let (mut idle, mut deadlocks) = (self.idle.lock().pop(), 0);
        loop {
            let is_new = idle.is_none();
            let connection = idle.take().map_or_else(|| self.server.dial(ANSWER_WITHIN), Ok);
            let mut connection = connection.inspect_err(|error| {
                if error.is_connectivity_error() {
                    self.note(Some(error.to_string()));
                }
            })?;
            match first(&mut connection) {
                Ok(value) => return Ok((connection, value)),
                Err(mysql::Error::MySqlError(reply))
                    if reply.code == DEADLOCK && deadlocks < 20 =>
                {
                    (idle, deadlocks) = (Some(connection), deadlocks + 1);
                }
                Err(error) if is_new || !self.is_up() => return Err(error.into()),
                Err(_) => {}
            }
        }
    }

    /// Takes back a connection that is in no transaction.
    pub(super) fn keep(&self, connection: Conn) {
        self.idle.lock().push(connection);
    }

    /// `None` if the host no longer has what is asked for, as `query` may also find.
    pub(super) async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        query: impl Fn(&mut Conn) -> mysql::Result<Option<T>> + Send + 'static,
    ) -> Result<Option<T>> {
        let (turn, host) = (self.turn(&self.reads).await?, self.clone());
        counter!("pinloft_mysql_reads_total", "host" => self.address().to_owned()).increment(1);
        let read = spawn_blocking(move || {
            let (connection, value) = host.begin(|connection| match query(connection) {
                Err(error) if is_elsewhere(&error) => Ok(None),
                outcome => outcome,
            })?;
            // Behind a proxy, a new connection may lead to a new primary.
            if value.is_some() {
                host.keep(connection);
            }
            drop(turn);
            Ok(value)
        });
        self.while_up(async { read.await? }).await
    }

    fn check(&self, connection: Option<Conn>) -> Option<Conn> {
        let answers = |mut connection: Conn| {
            let acknowledgements = Acknowledgements::ask(&mut connection)?;
            self.stall.lock().note(&acknowledgements);
            let read_only = connection.query_first("SELECT @@read_only")? == Some(true);
            let mut since = self.read_only_since.lock();
            *since = read_only.then(|| since.unwrap_or_else(Instant::now));
            Ok(connection)
        };
        let checked = connection.and_then(|connection| answers(connection).ok());
        let checked =
            checked.map_or_else(|| self.server.dial(ANSWER_CHECK_WITHIN).and_then(answers), Ok);
        let read_only_for = self.read_only_since.lock().map(|since| since.elapsed());
        let shut = (read_only_for > Some(READ_ONLY_FOR)).then(|| "it is read-only".into());
        self.note(checked.as_ref().err().map(ToString::to_string).or(shut));
        let label = || [("host", self.address().to_owned())];
        let busy =
            2 * CONNECTIONS - self.reads.available_permits() - self.writes.available_permits();
        gauge!("pinloft_mysql_up", &label()).set(u8::from(self.is_up()));
        gauge!("pinloft_mysql_connections_busy", &label()).set(busy as f64);
        gauge!("pinloft_mysql_connections_idle", &label()).set(self.idle.lock().len() as f64);
        checked.ok().filter(|_| read_only_for.is_none())
    }
}

async fn watch_over(host: Weak<Host>) {
    let mut connection = None;
    loop {
        sleep(CHECK_EVERY).await;
        let Some(host) = host.upgrade() else { return };
        connection = spawn_blocking(move || host.check(connection)).await.ok().flatten();
    }
}

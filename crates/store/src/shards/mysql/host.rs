//! One MySQL server: its pool of connections, and whether it is answering.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use metrics::{counter, gauge};
use mysql::{Conn, Opts, OptsBuilder};
use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, watch},
    task::spawn_blocking,
    time::{sleep, timeout},
};

use super::stall::{Acknowledgements, Stall};
use crate::{Error, Result};

/// For reads, and as many again for writes, which a dead standby can hold up.
const CONNECTIONS: usize = 16;
const CHECK_EVERY: Duration = Duration::from_millis(500);
const ANSWER_CHECK_WITHIN: Duration = Duration::from_secs(3);
/// Longer than a writer may hold its locks while a cache node is given up.
const ANSWER_WITHIN: Duration = Duration::from_secs(15);
pub const DEADLOCK: u16 = 1213;

pub struct Host {
    pub address: String,
    options: Opts,
    idle: Mutex<Vec<Conn>>,
    reads: Arc<Semaphore>,
    writes: Arc<Semaphore>,
    stall: Mutex<Stall>,
    /// Why it is down.
    fault: watch::Sender<Option<String>>,
}

impl Host {
    pub fn new(options: Opts) -> Arc<Self> {
        let host = Arc::new(Self {
            address: format!("{}:{}", options.get_ip_or_hostname(), options.get_tcp_port()),
            options,
            idle: Mutex::default(),
            reads: Arc::new(Semaphore::new(CONNECTIONS)),
            writes: Arc::new(Semaphore::new(CONNECTIONS)),
            stall: Mutex::default(),
            fault: watch::Sender::new(None),
        });
        tokio::spawn(watch_over(Arc::downgrade(&host)));
        host
    }

    pub fn is_up(&self) -> bool {
        self.fault.borrow().is_none()
    }

    fn connect(&self, patience: Duration) -> mysql::Result<Conn> {
        Conn::new(
            OptsBuilder::from_opts(self.options.clone())
                .prefer_socket(false)
                .tcp_connect_timeout(Some(ANSWER_CHECK_WITHIN))
                .read_timeout(Some(patience))
                .write_timeout(Some(patience)),
        )
    }

    fn note(&self, fault: Option<String>) {
        match (self.fault.send_replace(fault.clone()), fault) {
            (None, Some(error)) => tracing::error!(host = self.address, error, "MySQL is down"),
            (Some(_), None) => tracing::info!(host = self.address, "MySQL is back"),
            _ => {}
        }
    }

    /// Gives up on `work` as soon as the host is found to be down.
    async fn while_up<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut fault = self.fault.subscribe();
        let down = async { fault.wait_for(Option::is_some).await.ok()?.clone() };
        tokio::select! {
            biased;
            Some(fault) = down => Err(Error::Unavailable(format!("{}: {fault}", self.address))),
            outcome = work => outcome,
        }
    }

    pub(super) async fn turn_to_write(&self) -> Result<OwnedSemaphorePermit> {
        let flowing = || {
            let cause = || format!("{} is waiting for its standby", self.address);
            (!self.stall.lock().is_on()).then_some(()).ok_or_else(|| Error::Unavailable(cause()))
        };
        flowing()?;
        let turn = self.turn(&self.writes).await?;
        flowing().map(|()| turn)
    }

    async fn turn(&self, lane: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit> {
        let busy = || Error::Unavailable(format!("all connections to {} are busy", self.address));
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
            let connection = idle.take().map_or_else(|| self.connect(ANSWER_WITHIN), Ok);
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

    pub(super) async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        query: impl Fn(&mut Conn) -> mysql::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (turn, host) = (self.turn(&self.reads).await?, self.clone());
        counter!("pinloft_mysql_reads_total", "host" => self.address.clone()).increment(1);
        let read = spawn_blocking(move || {
            let (connection, value) = host.begin(query)?;
            host.keep(connection);
            drop(turn);
            Ok(value)
        });
        self.while_up(async { read.await? }).await
    }

    /// Runs an operator's work on a connection of its own.
    pub async fn administer<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Conn) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let host = self.clone();
        let outcome = spawn_blocking(move || work(&mut host.connect(ANSWER_WITHIN * 4)?)).await?;
        outcome.map_err(|error| Error::Config(format!("MySQL at {}: {error}", self.address)))
    }

    fn check(&self, connection: Option<Conn>) -> Option<Conn> {
        let answers = |mut connection: Conn| {
            let acknowledgements = Acknowledgements::ask(&mut connection)?;
            self.stall.lock().note(&acknowledgements);
            Ok(connection)
        };
        let checked = connection.and_then(|connection| answers(connection).ok());
        let checked =
            checked.map_or_else(|| self.connect(ANSWER_CHECK_WITHIN).and_then(answers), Ok);
        self.note(checked.as_ref().err().map(ToString::to_string));
        let label = || [("host", self.address.clone())];
        let busy =
            2 * CONNECTIONS - self.reads.available_permits() - self.writes.available_permits();
        gauge!("pinloft_mysql_up", &label()).set(u8::from(checked.is_ok()));
        gauge!("pinloft_mysql_connections_busy", &label()).set(busy as f64);
        gauge!("pinloft_mysql_connections_idle", &label()).set(self.idle.lock().len() as f64);
        checked.ok()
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

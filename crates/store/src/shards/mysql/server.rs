//! The way to one MySQL server.

use std::time::Duration;

use mysql::{Conn, Opts, OptsBuilder};
use tokio::task::spawn_blocking;

use crate::{Error, Result};

const CONNECT_WITHIN: Duration = Duration::from_secs(3);
const ADMINISTER_WITHIN: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Server {
    pub address: String,
    options: Opts,
}

impl Server {
    pub fn new(address: String, options: Opts) -> Self {
        Self { address, options }
    }

    /// `patience` is for each answer on the connection.
    pub(super) fn dial(&self, patience: Duration) -> mysql::Result<Conn> {
        Conn::new(
            OptsBuilder::from_opts(self.options.clone())
                .prefer_socket(false)
                .tcp_connect_timeout(Some(CONNECT_WITHIN.min(patience)))
                .tcp_keepalive_time_ms(Some(30_000))
                .read_timeout(Some(patience))
                .write_timeout(Some(patience)),
        )
    }

    pub fn connect(&self, patience: Duration) -> Result<Conn> {
        self.dial(patience).map_err(|error| self.blame(error))
    }

    /// A refusal is an answer too.
    pub fn answers_within(&self, patience: Duration) -> bool {
        !self.dial(patience).is_err_and(|error| error.is_connectivity_error())
    }

    /// Runs an operator's work on a connection of its own.
    pub async fn administer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Conn) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let server = self.clone();
        let outcome = spawn_blocking(move || work(&mut server.dial(ADMINISTER_WITHIN)?)).await?;
        outcome.map_err(|error| self.blame(error))
    }

    /// Names this server in an error, which stays an outage if it was one.
    pub fn blame(&self, error: impl Into<Error>) -> Error {
        let named = |cause| format!("MySQL at {}: {cause}", self.address);
        match error.into() {
            Error::Unavailable(cause) => Error::Unavailable(named(cause)),
            Error::Failed(cause) => Error::Config(named(cause)),
            other => Error::Config(named(other.to_string())),
        }
    }
}

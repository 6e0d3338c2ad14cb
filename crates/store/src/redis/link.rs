//! Opening a connection. The socket is ours, because the client's own TLS would believe either the
//! public authorities or the operator's, and not both.

use std::{io, sync::Arc};

use redis::{
    AsyncConnectionConfig, InfoDict, RedisConnectionInfo, RedisResult, aio::MultiplexedConnection,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    task::AbortHandle,
};
use tokio_rustls::{TlsConnector, rustls::pki_types::ServerName};

use crate::fleet::{Nodes, Trust, host_and_port};

#[derive(Clone)]
pub(super) struct Dialler {
    credentials: RedisConnectionInfo,
    tls: Option<TlsConnector>,
}

/// One connection, which carries many commands at once.
#[derive(Clone)]
pub(super) struct Link {
    pub connection: MultiplexedConnection,
    /// Differs each time the server starts. Empty if the server will not say.
    pub run: Arc<str>,
    driver: Arc<Driver>,
}

/// Closes the socket when dropped, even with commands unanswered.
struct Driver(AbortHandle);

impl Drop for Driver {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Link {
    pub fn is_open(&self) -> bool {
        !self.driver.0.is_finished()
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.driver, &other.driver)
    }
}

impl Dialler {
    pub fn new(config: &Nodes, trust: &Trust) -> Self {
        let mut credentials = RedisConnectionInfo::default().set_skip_set_lib_name();
        if let Some(user) = &config.user {
            credentials = credentials.set_username(user);
        }
        if let Some(password) = &config.password {
            credentials = credentials.set_password(password.reveal());
        }
        Self { credentials, tls: config.tls.then(|| trust.connector()) }
    }

    pub async fn dial(&self, address: &str) -> RedisResult<Link> {
        let (host, port) = host_and_port(address).map_err(io::Error::other)?;
        let socket = TcpStream::connect((host, port)).await?;
        socket.set_nodelay(true)?;
        let Some(tls) = &self.tls else { return self.greet(socket).await };
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        self.greet(tls.connect(name, socket).await?).await
    }

    async fn greet(
        &self,
        socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ) -> RedisResult<Link> {
        let config = AsyncConnectionConfig::new().set_response_timeout(None);
        let (mut connection, driver) =
            MultiplexedConnection::new_with_config(&self.credentials, socket, config).await?;
        let driver = Arc::new(Driver(tokio::spawn(driver).abort_handle()));
        let info = redis::cmd("INFO").arg("server").query_async::<InfoDict>(&mut connection).await;
        let run: String = match info {
            Ok(info) => info.get("run_id").unwrap_or_default(),
            Err(refusal) if matches!(refusal.code(), Some("NOPERM" | "ERR")) => String::new(),
            Err(error) => return Err(error),
        };
        Ok(Link { connection, run: run.get(..8).unwrap_or_default().into(), driver })
    }
}

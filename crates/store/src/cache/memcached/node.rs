//! One Memcached server and its connections.

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader},
    net::TcpStream,
    sync::Semaphore,
    time::timeout,
};
use tokio_rustls::{TlsConnector, rustls::pki_types::ServerName};

use super::wire::{self, Reply};
use crate::fleet::{Nodes, host_and_port};

const ANSWER_WITHIN: Duration = Duration::from_secs(1);
const CONNECTIONS: usize = 32;
/// So few that either they or their replies fit in the socket's buffer, and neither side stalls.
const COMMANDS_AT_ONCE: usize = 256;

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}
type Connection = BufReader<Box<dyn Stream>>;

pub struct Node {
    pub address: String,
    tls: Option<TlsConnector>,
    sign_in: Option<Vec<u8>>,
    /// A connection is out of the pool while in use, so a call that is dropped closes it.
    idle: Mutex<Vec<Connection>>,
    turns: Semaphore,
    /// From a failure until it passes a check, it is not asked.
    failing: AtomicBool,
}

impl Node {
    pub fn new(address: &str, config: &Nodes, tls: Option<TlsConnector>) -> Self {
        let user = config.user.as_deref().unwrap_or_default();
        Self {
            address: address.into(),
            tls,
            sign_in: config.password.as_ref().map(|it| wire::sign_in(user, it.reveal())),
            idle: Mutex::default(),
            turns: Semaphore::new(CONNECTIONS),
            failing: AtomicBool::new(false),
        }
    }

    pub fn is_failing(&self) -> bool {
        self.failing.load(Relaxed)
    }

    pub async fn check(&self) -> io::Result<()> {
        self.idle.lock().clear();
        let outcome = self.exchange(&[b"mn\r\n".into()]).await;
        self.failing.store(outcome.is_err(), Relaxed);
        outcome.map(drop)
    }

    /// One reply for each command, or `None` if the node failed.
    pub(super) async fn ask(&self, commands: Vec<Vec<u8>>) -> Option<Vec<Reply>> {
        let _turn = self.turns.acquire().await;
        let mut replies = Vec::with_capacity(commands.len());
        for commands in commands.chunks(COMMANDS_AT_ONCE) {
            if self.is_failing() {
                return None;
            }
            let outcome = self.exchange(commands).await;
            replies.extend(outcome.inspect_err(|_| self.failing.store(true, Relaxed)).ok()?);
        }
        Some(replies)
    }

    async fn exchange(&self, commands: &[Vec<u8>]) -> io::Result<Vec<Reply>> {
        let idle = self.idle.lock().pop();
        let mut connection = match idle {
            Some(connection) => connection,
            None => timeout(ANSWER_WITHIN * 2, Box::pin(self.connect())).await??,
        };
        let replies = timeout(ANSWER_WITHIN, send(&mut connection, commands)).await??;
        self.idle.lock().push(connection);
        Ok(replies)
    }

    async fn connect(&self) -> io::Result<Connection> {
        let (host, port) = host_and_port(&self.address).map_err(io::Error::other)?;
        let tcp = TcpStream::connect((host, port)).await?;
        tcp.set_nodelay(true)?;
        let stream: Box<dyn Stream> = match &self.tls {
            Some(tls) => {
                let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
                Box::new(tls.connect(name, tcp).await?)
            }
            None => Box::new(tcp),
        };
        let mut connection = BufReader::with_capacity(32 * 1024, stream);
        send(&mut connection, self.sign_in.as_slice()).await?;
        Ok(connection)
    }
}

async fn send(connection: &mut Connection, commands: &[Vec<u8>]) -> io::Result<Vec<Reply>> {
    connection.write_all(&commands.concat()).await?;
    connection.flush().await?;
    let (mut replies, mut line) = (Vec::with_capacity(commands.len()), String::new());
    for _ in commands {
        replies.push(Reply::read(connection, &mut line).await?);
    }
    Ok(replies)
}

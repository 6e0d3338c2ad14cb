//! Sending requests, one at a time or as a load. Every server is measured with this.

use std::{
    cell::RefCell,
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};
use xtask::unless_interrupted;

use crate::{
    http::{Connection, Request},
    timings::Timings,
};

/// How long a server may take to answer before the run fails.
const PATIENCE: Duration = Duration::from_mins(1);

/// Keep-alive connections to one server, all on the calling thread.
pub struct Clients {
    connections: Vec<Connection>,
    runtime: Runtime,
}

impl Clients {
    pub fn new(address: SocketAddr, count: usize) -> Result<Self> {
        let connections = (0..count).map(|_| Connection::new(address)).collect();
        Ok(Self { connections, runtime: Builder::new_current_thread().enable_all().build()? })
    }

    /// Each client sends its `next` request as soon as its last is answered.
    pub fn load(&mut self, span: Duration, next: impl FnMut(usize) -> Request) -> Result<Timings> {
        let (next, started) = (&RefCell::new(next), Instant::now());
        let clients =
            self.connections.iter_mut().enumerate().map(|(client, connection)| async move {
                let mut waits = Vec::new();
                while waits.is_empty() || started.elapsed() < span {
                    unless_interrupted()?;
                    let (request, sent) = (next.borrow_mut()(client), Instant::now());
                    connection.send(&request).await?;
                    waits.push(sent.elapsed());
                }
                anyhow::Ok(waits)
            });
        let waits = self.runtime.block_on(within(span + PATIENCE, try_join_all(clients)))?;
        let elapsed = started.elapsed();
        Ok(Timings::new(waits.concat(), elapsed))
    }

    pub fn fetch(&mut self, request: &Request) -> Result<&[u8]> {
        unless_interrupted()?;
        self.runtime.block_on(within(PATIENCE, self.connections[0].send(request)))
    }

    pub fn json(&mut self, request: &Request) -> Result<Value> {
        Ok(serde_json::from_slice(self.fetch(request)?)?)
    }

    pub fn time(&mut self, request: &Request) -> Result<Duration> {
        let sent = Instant::now();
        self.fetch(request)?;
        Ok(sent.elapsed())
    }
}

async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(limit, work).await.context("the server stopped answering")?
}

#[cfg(test)]
mod tests {
    use std::{
        io::{BufRead, BufReader, Write},
        net::TcpListener,
    };

    use super::*;

    /// Gives each answer on a connection of its own.
    fn clients_of(answers: Vec<String>) -> Clients {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(move || {
            for (answer, stream) in answers.iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
                stream.write_all(answer.as_bytes()).unwrap();
            }
        });
        Clients::new(address, 1).unwrap()
    }

    fn answer(status: u16, length: usize, body: &str) -> String {
        format!(
            "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        )
    }

    fn request(_: usize) -> Request {
        Request::get("/pin/1/".into(), "Cookie: a=b".into())
    }

    #[test]
    fn a_long_body_is_read_whole() {
        let body = "pin".repeat(400_000);
        let mut clients = clients_of(vec![answer(200, body.len(), &body)]);
        assert_eq!(clients.fetch(&request(0)).unwrap(), body.as_bytes());
    }

    #[test]
    fn one_bad_answer_fails_a_load() {
        for (bad, complaint) in [
            (answer(303, 7, "sign in"), "GET /pin/1/ answered 303: sign in"),
            (answer(200, 9, "cut"), "GET /pin/1/: the server hung up"),
        ] {
            let mut clients = clients_of(vec![answer(200, 2, "ok"), bad]);
            let error = clients.load(PATIENCE, request).err().unwrap();
            assert_eq!(format!("{error:#}"), complaint);
        }
    }
}

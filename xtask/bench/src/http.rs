//! The least HTTP client that will do. It shares the cores with the server that it measures, so a
//! heavier one would slow nginx most and flatter every ratio.

use std::{io::Write, net::SocketAddr};

use anyhow::{Context, Result, bail, ensure};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

#[derive(Clone)]
pub struct Request {
    pub method: &'static str,
    pub path: String,
    /// One header line.
    pub credential: String,
    pub json: String,
}

impl Request {
    pub fn get(path: String, credential: String) -> Self {
        Self { method: "GET", path, credential, json: String::new() }
    }

    pub fn change(self, method: &'static str, json: String) -> Self {
        Self { method, json, ..self }
    }
}

pub struct Connection {
    address: SocketAddr,
    host: String,
    stream: Option<TcpStream>,
    buffer: Vec<u8>,
}

impl Connection {
    pub fn new(address: SocketAddr) -> Self {
        let buffer = Vec::with_capacity(1 << 17);
        Self { address, host: address.to_string(), stream: None, buffer }
    }

    /// The body of the answer. Any status but 2xx is an error.
    pub async fn send(&mut self, request: &Request) -> Result<&[u8]> {
        let Request { method, path, .. } = request;
        let head = self.exchange(request).await.with_context(|| format!("{method} {path}"))?;
        let body = &self.buffer[head.bytes..];
        if !(200..300).contains(&head.status) {
            let start = String::from_utf8_lossy(&body[..body.len().min(300)]);
            bail!("{method} {path} answered {}: {start}", head.status);
        }
        Ok(body)
    }

    async fn exchange(&mut self, request: &Request) -> Result<Head> {
        let Self { address, host, stream: kept, buffer } = self;
        let mut stream = match kept.take() {
            Some(stream) => stream,
            None => TcpStream::connect(*address).await?,
        };
        let Request { method, path, credential, json } = request;
        buffer.clear();
        write!(buffer, "{method} {path} HTTP/1.1\r\nHost: {host}\r\n{credential}\r\n")?;
        if !json.is_empty() {
            write!(buffer, "Content-Type: application/json\r\nContent-Length: {}\r\n", json.len())?;
        }
        write!(buffer, "\r\n{json}")?;
        stream.write_all(buffer).await?;
        buffer.clear();
        let mut head = None;
        loop {
            ensure!(stream.read_buf(buffer).await? > 0, "the server hung up");
            head = if head.is_none() { Head::parse(buffer)? } else { head };
            if let Some(head) = head.filter(|head| buffer.len() >= head.bytes + head.body_bytes) {
                *kept = (!head.closes).then_some(stream);
                return Ok(head);
            }
        }
    }
}

#[derive(Copy, Clone)]
struct Head {
    status: u16,
    bytes: usize,
    body_bytes: usize,
    closes: bool,
}

impl Head {
    fn parse(buffer: &[u8]) -> Result<Option<Self>> {
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut response = httparse::Response::new(&mut headers);
        let httparse::Status::Complete(bytes) = response.parse(buffer)? else { return Ok(None) };
        let header = |name: &str| {
            let found = response.headers.iter().find(|found| found.name.eq_ignore_ascii_case(name));
            found.map(|found| found.value)
        };
        ensure!(header("transfer-encoding").is_none(), "the answer has no stated length");
        let body_bytes = str::from_utf8(header("content-length").unwrap_or(b"0"))?.parse()?;
        let closes = header("connection").is_some_and(|value| value.eq_ignore_ascii_case(b"close"));
        Ok(Some(Self { status: response.code.unwrap_or(0), bytes, body_bytes, closes }))
    }
}

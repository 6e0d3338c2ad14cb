//! A running Pinry, asked for the same things through its own API.

use std::{
    net::{SocketAddr, ToSocketAddrs},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{Options, http::Request, load::Clients, timings::Timings};

/// One for each of the workers that it ships with. More would only queue.
const CLIENTS: usize = 4;

pub struct Pinry {
    address: SocketAddr,
    credential: String,
    span: Duration,
    /// Each has a full page of pins.
    boards: Vec<Value>,
    pins: Vec<Value>,
    pin_count: Value,
}

impl Pinry {
    pub fn find(options: &Options) -> Result<Option<Self>> {
        let (Some(url), Some(token)) = (&options.pinry, &options.pinry_token) else {
            return Ok(None);
        };
        let host = url.strip_prefix("http://").map(|host| host.trim_end_matches('/'));
        let address = host.and_then(|host| host.to_socket_addrs().ok()?.next());
        let address = address.context("--pinry must be http://HOST:PORT")?;
        let credential = format!("Authorization: Token {token}");
        let mut client = Clients::new(address, 1)?;
        let mut list = |kind: &str| {
            let request = Request::get(format!("/api/v2/{kind}/?limit=100"), credential.clone());
            let page = client.json(&request).context("Pinry")?;
            anyhow::Ok((
                page["results"].as_array().cloned().unwrap_or_default(),
                page["count"].clone(),
            ))
        };
        let ((mut boards, _), (pins, pin_count)) = (list("boards")?, list("pins")?);
        boards.retain(|board| board["total_pins"].as_u64() >= Some(50));
        ensure!(!boards.is_empty(), "none of Pinry's latest 100 boards has 50 pins");
        Ok(Some(Self { address, credential, span: options.seconds, boards, pins, pin_count }))
    }

    pub fn board(&self) -> Result<Timings> {
        self.load(&self.boards, |board| {
            self.get(format!("pins/?ordering=-id&limit=50&pins__id={}", board["id"]))
        })
    }

    pub fn pin(&self) -> Result<Timings> {
        self.load(&self.pins, |pin| self.get(format!("pins/{}/", pin["id"])))
    }

    /// Of a picture that it already has.
    pub fn new_pin(&self) -> Result<Timings> {
        self.load(&self.pins, |pin| {
            let json = format!(r#"{{"image_by_id":{},"description":"A pin"}}"#, pin["image"]["id"]);
            self.get("pins/".into()).change("POST", json)
        })
    }

    /// Its figures for some `work`, and the ratio of `ours` to them.
    pub fn compare(
        &self,
        ours: &Timings,
        work: fn(&Self) -> Result<Timings>,
    ) -> Result<(String, f64)> {
        let theirs = work(self).context("Pinry")?;
        Ok((format!("Pinry, {} pins: {theirs}", self.pin_count), ours.rate() / theirs.rate()))
    }

    fn get(&self, path: String) -> Request {
        Request::get(format!("/api/v2/{path}"), self.credential.clone())
    }

    fn load(&self, items: &[Value], request: impl Fn(&Value) -> Request) -> Result<Timings> {
        let mut turn = 0;
        let mut next = |_| {
            turn += 1;
            request(&items[turn % items.len()])
        };
        let mut clients = Clients::new(self.address, CLIENTS)?;
        clients.load(self.span / 5, &mut next)?;
        clients.load(self.span, &mut next)
    }
}

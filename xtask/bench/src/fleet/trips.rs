//! The round trips that a request makes, from the web process's metrics.

use std::{fmt, net::SocketAddr};

use anyhow::{Result, ensure};

use super::site::Running;
use crate::{http::Request, load::Clients};

/// The text of `/metrics`.
pub struct Counters(String);

impl Counters {
    pub fn read(address: SocketAddr) -> Result<Self> {
        let request = Request::get("/metrics".into(), "Accept: */*".into());
        Ok(Self(str::from_utf8(Clients::new(address, 1)?.fetch(&request)?)?.into()))
    }

    /// Of every series whose name and labels start so. One that has never counted is absent.
    pub fn sum(&self, start: &str) -> u64 {
        let series = self.0.lines().filter(|line| line.starts_with(start));
        series.filter_map(|line| line.rsplit(' ').next()?.parse::<u64>().ok()).sum()
    }
}

#[derive(Copy, Clone)]
pub struct Trips {
    pub in_sequence: u64,
    pub memcached: u64,
    pub redis: u64,
    pub queries: u64,
    /// Their statements are not among the other counts.
    pub transactions: u64,
}

impl Running {
    /// Nothing else may be asked of the web process meanwhile.
    pub fn trips(&self, request: &Request) -> Result<Trips> {
        let before = Counters::read(self.metrics)?;
        self.web.clients(1)?.fetch(request)?;
        let after = Counters::read(self.metrics)?;
        let growth = |start: &str| after.sum(start) - before.sum(start);
        let to = |server| growth(&format!("pinloft_round_trips_total{{server=\"{server}\""));
        let trips = Trips {
            in_sequence: growth("pinloft_round_trips_in_sequence_total"),
            memcached: to("memcached"),
            redis: to("redis"),
            queries: to("mysql"),
            transactions: growth("pinloft_mysql_writes_total"),
        };
        // Or a renamed counter would meet every target.
        ensure!(trips.in_sequence > 0 && trips.memcached > 0, "no round trips were counted");
        Ok(trips)
    }
}

impl fmt::Display for Trips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { in_sequence, memcached, redis, queries, transactions } = self;
        write!(f, "{in_sequence} in sequence, of {memcached} to Memcached, {redis} to Redis ")?;
        write!(f, "and {queries} to MySQL")?;
        if *transactions > 0 { write!(f, "; and {transactions} transactions") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_is_summed_over_its_labels() {
        let text = "# TYPE a_total counter\na_total{host=\"x y\"} 2\na_total{host=\"z\"} 30\nb 4\n";
        let sum = |start| Counters(text.into()).sum(start);
        assert_eq!(["a_total", "a_total{host=\"z\"", "c"].map(sum), [32, 30, 0]);
    }
}

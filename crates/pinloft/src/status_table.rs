//! A fleet's status, for a terminal.

use pinloft_store::fleet::status::{HostStatus, PairStatus, Status};

const HEADINGS: [&str; 7] = ["HOST", "ROLE", "STATE", "BEHIND", "SHARDS", "SIZE", "OUTBOX"];

pub fn render(status: &Status) -> String {
    let mut rows = vec![HEADINGS.map(String::from)];
    for pair in &status.pairs {
        let loads = [load(pair), Default::default()];
        rows.extend(pair.hosts.iter().zip(loads).map(|(host, load)| row(host, load)));
    }
    let node = |address: &str, role: &str, state: &str| {
        [address, role, state, "", "", "", ""].map(String::from)
    };
    let state = |in_use| if in_use { "in use" } else { "given up" };
    rows.extend(status.memcached.iter().map(|it| node(&it.address, "memcached", state(it.in_use))));
    rows.extend(status.redis.iter().map(|address| node(address, "redis", "")));
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(String::len).max();
    let widths: [_; HEADINGS.len()] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; 7]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    let moving = status.moving.map(|shard| format!("{shard} is being moved."));
    Vec::from_iter(rows.iter().map(line).chain(moving)).join("\n")
}

fn row(host: &HostStatus, [shards, size, outbox]: [String; 3]) -> [String; 7] {
    let lag = host.lag_seconds.map_or_else(String::new, |lag| format!("{lag} s"));
    [host.address.clone(), host.role.into(), host.state.clone(), lag, shards, size, outbox]
}

fn load(pair: &PairStatus) -> [String; 3] {
    let Some(load) = &pair.load else { return [pair.holdings(), String::new(), String::new()] };
    let outbox = format!("{} due, {} s", load.outbox_due, load.outbox_lag_seconds);
    [pair.holdings(), format!("{} MB", load.bytes.div_ceil(1_000_000)), outbox]
}

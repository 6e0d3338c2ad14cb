//! Repins, likes and follows, with the time that the outbox needs to catch up counted in.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use pinloft_store::{Parcel, Time};
use rand::RngExt;
use tempfile::TempDir;
use xtask::workspace::output;

use crate::{
    Bench,
    http::Request,
    pinloft::{self, Pinloft},
    site::fan,
    table::Line,
    timings::milliseconds,
    traffic::Traffic,
    yardsticks::Pinry,
};

const CLIENTS: usize = 64;

impl Bench {
    /// For rows that write, so that the kept site stays the same from run to run.
    pub(super) fn copy_of_site(&self) -> Result<TempDir> {
        let data = &self.site.data;
        let copy = TempDir::with_prefix_in("copy-", data.parent().unwrap_or(data))?;
        output(Command::new("cp").arg("-R").arg(data.join(".")).arg(copy.path()))?;
        // Or the first commits would wait for the whole copy to reach the disk.
        output(Command::new("sync").arg("--file-system").arg(copy.path()))?;
        Ok(copy)
    }
}

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let copy = bench.copy_of_site()?;
    let server = Pinloft::serve(&bench.options, copy.path())?;
    let mut traffic = Traffic::new(bench);
    let mut rounds = vec![Vec::new(); CLIENTS];
    let next = |client: usize| loop {
        match rounds[client].pop() {
            Some(request) => break request,
            None => rounds[client] = round(bench, client, &mut traffic),
        }
    };
    let (restarted, mut warm) = bench.restarted_and_warm(&mut server.clients(CLIENTS)?, next)?;
    let behind = catch_up(bench, server, copy.path())?;
    warm.elapsed += behind;
    let work = format!("Repins, likes and follows, outbox {} ms behind", milliseconds(behind));
    let pinry = bench.pinry.as_ref().map(|pinry| pinry.compare(&warm, Pinry::new_pin));
    Ok(vec![Line::new(work, warm, restarted).at_least(40.0, pinry.transpose()?)])
}

/// Last first. A like or a follow is taken back before the next, so every request changes something.
fn round(bench: &Bench, client: usize, traffic: &mut Traffic<'_>) -> Vec<Request> {
    let reader = &bench.site.readers[client];
    let like = reader.api(format!("/v5/pins/{}/like", traffic.pin().id));
    let stranger = fan(traffic.random.random_range(..bench.site.shape.fans));
    let follow = reader.api(format!("/v5/user_account/following/{stranger}"));
    vec![
        follow.clone().change("DELETE", String::new()),
        like.clone().change("DELETE", String::new()),
        reader.repin(traffic.pin()),
        follow.change("POST", "{}".into()),
        like.change("PUT", "{}".into()),
        reader.repin(traffic.pin()),
    ]
}

/// A stopping server finishes the tasks under way. Any others are then run here.
fn catch_up(bench: &Bench, server: Pinloft, data: &Path) -> Result<Duration> {
    let stopping = Instant::now();
    drop(server);
    let stopped = stopping.elapsed();
    pinloft::open(&bench.options, data, async |site| {
        let draining = Instant::now();
        site.store().drain_outbox(Duration::ZERO).await?;
        let drained = draining.elapsed();
        let waiting = site.store().due(Time(0), Time::NEVER).await?;
        let failed = waiting.iter().map(Parcel::error).find(|error| !error.is_empty());
        ensure!(failed.is_none(), "a task failed: {}", failed.unwrap_or_default());
        Ok(stopped + drained)
    })
}

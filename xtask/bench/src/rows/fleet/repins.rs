//! Durable repins, beside bare transactions on the same pair.

use std::time::Duration;

use anyhow::Result;

use crate::{
    Bench, Options,
    fleet::{Cost, OnFleet, Running},
    table::Line,
    timings::{Timings, milliseconds},
    traffic::Traffic,
    yardsticks::mysql,
};

const CLIENTS: usize = 16;

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let site = &bench.fleet()?.site;
    let (Cost { mut timings, .. }, behind) = on_fleet(site, &site.run()?, &bench.options)?;
    let bare = mysql::measure(&site.config, CLIENTS, bench.options.seconds)?;
    let line = |work: String, timings: &Timings| {
        let yardstick = (format!("one-row transactions: {bare}"), timings.rate() / bare.rate());
        Line::new(work, timings, "").at_least(1.0 / 3.0, Some(yardstick))
    };
    let answered = line(format!("Durable repins, {}", site.layout), &timings);
    timings.elapsed += behind;
    let work = format!("The same, with {} ms for the outbox to catch up", milliseconds(behind));
    Ok(vec![answered, line(work, &timings)])
}

/// The cost includes emptying the outbox. The time that this took after the load is given too.
pub fn on_fleet(site: &OnFleet, running: &Running, options: &Options) -> Result<(Cost, Duration)> {
    let mut traffic = Traffic::on(&site.seeded, options);
    let mut next = |client: usize| site.seeded.readers[client].repin(traffic.pin());
    let (mut clients, mut behind) = (running.web.clients(CLIENTS)?, Duration::ZERO);
    clients.load(options.seconds / 5, &mut next)?;
    site.catch_up(running)?;
    let cost = Cost::of(&running.processes, || {
        let timings = clients.load(options.seconds, next)?;
        behind = site.catch_up(running)?;
        Ok(timings)
    })?;
    Ok((cost, behind))
}

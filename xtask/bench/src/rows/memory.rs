//! Memory when idle, beside Pinry's, and whether it levels off under a load that overflows the cache.

use std::{thread::sleep, time::Duration};

use anyhow::Result;
use rand::seq::IndexedRandom;

use super::reads::CLIENTS;
use crate::{Bench, pinloft::Pinloft, process::megabytes, table::Line, traffic::Traffic};

/// Small, so that the load soon fills it.
const SETTING_MEGABYTES: &str = "32";

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    Ok(vec![idle(bench)?, loaded(bench)?])
}

fn idle(bench: &Bench) -> Result<Line> {
    let server = bench.serve()?;
    server.clients(1)?.fetch(&Traffic::new(bench).board_page())?;
    sleep(Duration::from_secs(3));
    let ours = megabytes(server.0.id(), "VmRSS")?;
    let pinry = bench.options.pinry_pid.map(|id| megabytes(id, "VmRSS")).transpose()?;
    let pinry = pinry.map(|theirs| (format!("Pinry: {theirs:.0} MB"), ours / theirs));
    Ok(Line::new("Resident memory, idle", "", format!("{ours:.0} MB")).at_most(1.0 / 6.0, pinry))
}

/// Mapped files are left out, since the system takes those pages back when it needs them.
fn loaded(bench: &Bench) -> Result<Line> {
    let setting = ["--cache-mb", SETTING_MEGABYTES];
    let server = Pinloft::serve_with(&bench.options, &bench.site.data, &setting)?;
    let (mut clients, mut traffic) = (server.clients(CLIENTS)?, Traffic::new(bench));
    let mut next = |client: usize| match bench.site.boards.choose(&mut traffic.random) {
        Some(board) if !client.is_multiple_of(4) => traffic.reader().api(board.pins_path()),
        _ => traffic.feed(),
    };
    let mut after_load = || {
        clients.load(bench.options.seconds * 2, &mut next)?;
        megabytes(server.0.id(), "RssAnon")
    };
    let (halfway, end) = (after_load()?, after_load()?);
    let work = format!("Allocated memory under load, `{}`", setting.join(" "));
    let yardstick = (format!("Halfway through: {halfway:.0} MB"), end / halfway);
    Ok(Line::new(work, format!("{end:.0} MB"), "").at_most(1.1, Some(yardstick)))
}

//! From starting the program to a board's page, beside the same on the smallest site.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::{
    Bench,
    pinloft::Pinloft,
    site::{FEWEST_PINS, Seeded},
    table::Line,
    timings::Timings,
};

const STARTS: usize = 15;
/// Two equal starts differ by about this much from one run to the next.
const NOISE: f64 = 1.2;

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let start = |site: &Seeded| {
        let started = Instant::now();
        let server = Pinloft::serve(&bench.options, &site.data)?;
        server.clients(1)?.fetch(&site.readers[0].page(site.boards[0].page.clone()))?;
        anyhow::Ok(started.elapsed())
    };
    let smallest = Seeded::find_or_generate(&bench.options, FEWEST_PINS)?;
    let pairs = (0..STARTS).map(|_| Ok((start(&bench.site)?, start(&smallest)?)));
    let (ours, small) = pairs.collect::<Result<_>>()?;
    let (ours, small) = (Timings::in_turn(ours), Timings::in_turn(small));
    let ratio = ours.median().div_duration_f64(small.median());
    let line = Line::new("Start to first page", "", ours.waits());
    Ok(vec![
        line.at_most(NOISE, Some((format!("{FEWEST_PINS} pins: {}", small.waits()), ratio))),
        line.absolute("under 1 s", ours.percentile(99) < Duration::from_secs(1)),
    ])
}

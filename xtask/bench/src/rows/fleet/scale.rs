//! The same site on more shards and pairs.

use anyhow::Result;

use super::{
    cold, repins,
    warm::{self, PAGES},
};
use crate::{
    Bench, Options,
    fleet::{Cost, Layout, OnFleet, Running},
    table::Line,
};

const TARGET: Layout = Layout { shards: 1024, pairs: 4 };

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let (options, fleet) = (&bench.options, bench.fleet()?);
    let layout = Layout { shards: options.fleet_shards, pairs: options.fleet_pairs };
    let (narrow, wide) = (&fleet.site, &OnFleet::generate(&fleet.hosts, layout, options)?);
    let mut lines = cold::lines(&fleet.hosts, wide, &wide.run()?)?;
    let yardsticks = costs(narrow, &narrow.run()?, options)?;
    let costs = costs(wide, &wide.run()?, options)?;
    for ((name, cost), (_, yardstick)) in costs.into_iter().zip(yardsticks) {
        let ratio = cost.total().div_duration_f64(yardstick.total());
        let line = Line::new(format!("{name}, {layout}: all processes' CPU time"), cost, "");
        lines.push(line.at_most(1.2, Some((format!("{}: {yardstick}", narrow.layout), ratio))));
    }
    if layout.shards < TARGET.shards || layout.pairs < TARGET.pairs {
        let line = Line::new(format!("The same, {TARGET}"), "", "");
        lines.push(Line { yardstick: narrow.layout.to_string(), ..line.at_most(1.2, None) });
    }
    Ok(lines)
}

fn costs(
    site: &OnFleet,
    running: &Running,
    options: &Options,
) -> Result<Vec<(&'static str, Cost)>> {
    let read = |(name, page)| Ok((name, warm::on_fleet(site, running, page, options)?));
    let mut costs: Vec<_> = PAGES.into_iter().map(read).collect::<Result<_>>()?;
    costs.push(("A repin", repins::on_fleet(site, running, options)?.0));
    Ok(costs)
}

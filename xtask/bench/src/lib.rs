//! Measures Pinloft beside its yardsticks, and prints each ratio beside its target.

mod fleet;
mod http;
mod load;
mod options;
mod pinloft;
mod process;
mod rows;
mod site;
mod skew;
mod table;
mod timings;
mod traffic;
mod yardsticks;

use std::sync::OnceLock;

use anyhow::{Result, ensure};
use xtask::{needs, unless_interrupted};

pub use crate::options::Options;
use crate::{fleet::Fleet, rows::Row, site::Seeded, yardsticks::Pinry};

/// What every row is given.
struct Bench {
    options: Options,
    /// Embedded. For the fleet's rows, it is the yardstick.
    site: Seeded,
    pinry: Option<Pinry>,
    /// Started by the first row that needs it.
    fleet: OnceLock<Result<Fleet>>,
}

/// A missed target is a result. A wrong answer is a failure, though the other rows still run.
pub fn run(options: Options) -> Result<()> {
    let rows = options.chosen_rows();
    needs::all(rows.iter().flat_map(|row| row.needs()))?;
    let (fleet, embedded): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.is_fleet());
    let mut failures = print_table(&options, options.pins, &embedded)?;
    failures.extend(print_table(&options, options.fleet_pins, &fleet)?);
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

/// Gives the failures.
fn print_table(options: &Options, pins: usize, rows: &[Row]) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    if rows.is_empty() {
        return Ok(failures);
    }
    let pinry = Pinry::find(options)?;
    let site = Seeded::find_or_generate(options, pins)?;
    let bench = Bench { options: options.clone(), site, pinry, fleet: OnceLock::new() };
    println!("{}\n\n{}", table::caption(&bench), table::HEAD);
    for row in rows {
        unless_interrupted()?;
        match row.measure(&bench) {
            Ok(lines) => lines.iter().for_each(|line| println!("{line}")),
            Err(error) => failures.push(format!("{row:?} failed: {error:#}")),
        }
    }
    println!();
    Ok(failures)
}

//! Measures Pinloft beside its yardsticks, and prints each ratio beside its target.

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

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xtask::{needs, unless_interrupted};

pub use crate::options::Options;
use crate::{rows::Row, site::Seeded, yardsticks::Pinry};

/// What every row is given.
struct Bench {
    options: Options,
    site: Seeded,
    pinry: Option<Pinry>,
}

/// A missed target is a result. A wrong answer is a failure, though the other rows still run.
pub fn run(options: Options) -> Result<()> {
    let rows = options.rows.clone().unwrap_or_else(|| Row::value_variants().to_vec());
    needs::all(rows.iter().flat_map(|row| row.needs()))?;
    let pinry = Pinry::find(&options)?;
    let site = Seeded::find_or_generate(&options, options.pins)?;
    let bench = Bench { options, site, pinry };
    println!("{}\n\n{}", table::caption(&bench), table::HEAD);
    let mut failures = Vec::new();
    for row in rows {
        unless_interrupted()?;
        match row.measure(&bench) {
            Ok(lines) => lines.iter().for_each(|line| println!("{line}")),
            Err(error) => failures.push(format!("{row:?} failed: {error:#}")),
        }
    }
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

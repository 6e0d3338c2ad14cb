//! The benchmark's command line.

use std::{path::PathBuf, time::Duration};

use clap::{Parser, ValueEnum, value_parser};

use crate::{rows::Row, site::FEWEST_PINS};

/// Measures Pinloft beside its yardsticks and prints a Markdown table.
#[derive(Parser, Clone)]
#[command(bin_name = "cargo xtask bench")]
pub struct Options {
    /// The size of the generated site
    #[arg(long, default_value_t = 100_000, value_parser = at_least_fewest)]
    pub(crate) pins: usize,
    /// Rows to measure, separated by commas [default: all but the fleet's]
    #[arg(long, value_delimiter = ',')]
    pub(crate) rows: Option<Vec<Row>>,
    /// Measure the fleet's rows, on servers that are started for the run
    #[arg(long, conflicts_with = "rows")]
    pub(crate) fleet: bool,
    /// The size of the site in the fleet's rows
    #[arg(long, value_name = "PINS", default_value_t = 5000, value_parser = at_least_fewest)]
    pub(crate) fleet_pins: usize,
    /// The shards that fleet-scale compares with 16. The target is for 1024
    #[arg(long, value_name = "SHARDS", default_value_t = 64, value_parser = value_parser!(u16).range(16..=32768))]
    pub(crate) fleet_shards: u16,
    /// The MySQL pairs that hold those shards. The target is for 4
    #[arg(long, value_name = "PAIRS", default_value_t = 2, value_parser = value_parser!(u16).range(1..=16))]
    pub(crate) fleet_pairs: u16,
    /// How long each warm measurement lasts
    #[arg(long, default_value = "5", value_parser = seconds)]
    pub(crate) seconds: Duration,
    /// The Cargo profile to build and measure
    #[arg(long, default_value = "release")]
    pub(crate) profile: String,
    /// Decides the site's contents and the order of requests
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    /// Where generated sites are kept for reuse [default: target/bench]
    #[arg(long, value_name = "DIR")]
    pub(crate) sites: Option<PathBuf>,
    /// A running Pinry to compare with, as http://HOST:PORT. The writes row adds pins to it
    #[arg(long, value_name = "URL", requires = "pinry_token")]
    pub(crate) pinry: Option<String>,
    /// An API token of one of that Pinry's users
    #[arg(long, value_name = "TOKEN", requires = "pinry")]
    pub(crate) pinry_token: Option<String>,
    /// That Pinry's gunicorn master process, to compare memory with
    #[arg(long, value_name = "PID", requires = "pinry")]
    pub(crate) pinry_pid: Option<u32>,
}

impl Options {
    pub(crate) fn chosen_rows(&self) -> Vec<Row> {
        let all = Row::value_variants().iter().copied();
        self.rows
            .clone()
            .unwrap_or_else(|| all.filter(|row| row.is_fleet() == self.fleet).collect())
    }
}

fn at_least_fewest(text: &str) -> Result<usize, String> {
    let pins = text.parse().ok().filter(|&pins| pins >= FEWEST_PINS);
    pins.ok_or_else(|| format!("give a whole number, {FEWEST_PINS} or more"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("give a number above zero")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fleet_is_measured_only_when_asked_for() {
        let rows = |line: &str| Options::parse_from(line.split(' ')).chosen_rows();
        assert!(!rows("bench").iter().any(|row| row.is_fleet()));
        assert!(matches!(rows("bench --fleet")[..], [Row::FleetWarm, .., Row::FleetCapacity]));
        assert!(matches!(rows("bench --rows feed,fleet-cold")[..], [Row::Feed, Row::FleetCold]));
    }
}

//! `cargo xtask`: chooses a chore.

use std::process::ExitCode;

use anyhow::anyhow;
use xtask::{bench, ci, fleet};

const USAGE: &str = "usage: cargo xtask CHORE

  ci [--only-ignored]  every lint and test; the flag leaves out what `cargo test --workspace` runs
  fleet                start the fleet's servers and print their addresses, until Ctrl-C
  bench [OPTIONS]      measure speed beside the yardsticks; `bench --help` lists the options";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    xtask::conclude(|| match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["ci"] => ci::run(ci::Tests::All),
        ["ci", "--only-ignored"] => ci::run(ci::Tests::OnlyIgnored),
        ["fleet"] => fleet::run(),
        ["bench", options @ ..] => bench::run(options),
        _ => Err(anyhow!(USAGE)),
    })
}

//! `cargo xtask`: chooses a chore.

use std::process::ExitCode;

use anyhow::anyhow;
use xtask::{ci, fleet};

const USAGE: &str = "usage: cargo xtask CHORE

  ci [--only-ignored]  every lint and test; the flag leaves out what `cargo test --workspace` runs
  fleet                start the fleet's servers and print their addresses, until Ctrl-C";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    xtask::conclude(|| match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["ci"] => ci::run(ci::Tests::All),
        ["ci", "--only-ignored"] => ci::run(ci::Tests::OnlyIgnored),
        ["fleet"] => fleet::run(),
        _ => Err(anyhow!(USAGE)),
    })
}

//! The benchmark's program. It measures the `pinloft` that was built with it.

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    xtask::conclude(|| pinloft_bench::run(pinloft_bench::Options::parse()))
}

//! Builds the product and the benchmark together, and hands over to the benchmark.

use std::{os::unix::process::CommandExt, process::Command};

use anyhow::Result;

use crate::workspace::{built, cargo, step};

pub fn run(arguments: &[&str]) -> Result<()> {
    let profile = profile(arguments);
    // In the tests' profile, the whole workspace's features reuse what the tests compiled.
    let packages = if profile == "dev" { "--workspace" } else { "-p pinloft -p pinloft-bench" };
    let mut build = cargo(&format!("build {packages} --bin pinloft --example bench"));
    step("build", build.args(["--profile", profile]))?;
    Err(Command::new(built(profile)?.join("examples/bench")).args(arguments).exec().into())
}

fn profile<'a>(arguments: &[&'a str]) -> &'a str {
    let mut words = arguments.iter().flat_map(|argument| argument.splitn(2, '='));
    words.find(|&word| word == "--profile").and_then(|_| words.next()).unwrap_or("release")
}

//! Every lint and every test, including those that need servers, a browser or the samples.

use anyhow::{Result, ensure};

use crate::{
    fleet::Fleet,
    needs::{
        self, CHROMIUM, EXIFTOOL, FFMPEG, FFPROBE, MYSQLD, NODE, NPM, Program, SAMPLES, SHELLCHECK,
    },
    workspace::{built, cargo, step},
};

pub enum Tests {
    All,
    /// For a caller that has just run `cargo test --workspace`.
    OnlyIgnored,
}

/// Goes on past a failed step, so that one run shows everything that is wrong.
pub fn run(tests: Tests) -> Result<()> {
    let programs = [MYSQLD, CHROMIUM, EXIFTOOL, FFMPEG, FFPROBE, NODE, NPM, SHELLCHECK];
    needs::all(programs.map(Program::find).into_iter().chain([needs::samples()]))?;
    let clippy = "clippy --workspace --all-targets --locked -- --deny warnings";
    let outcomes = [
        step("rustfmt", &mut cargo("fmt --all --check")),
        step("shellcheck", SHELLCHECK.command()?.arg(".ci/run")),
        step("npm ci", NPM.command()?.args(["ci", "--no-audit", "--no-fund"])),
        step("npm run lint", NPM.command()?.args(["run", "lint"])),
        step("clippy", &mut cargo(clippy)),
        rust_tests(tests),
        browser_tests(),
    ];
    let failures: Vec<_> =
        outcomes.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

fn rust_tests(tests: Tests) -> Result<()> {
    let fleet = Fleet::start()?;
    let mut test = cargo("test --workspace --locked --no-fail-fast --");
    test.arg(match tests {
        Tests::All => "--include-ignored",
        Tests::OnlyIgnored => "--ignored",
    });
    step("Rust tests", test.envs(fleet.environment()).env(SAMPLES, needs::samples()?))
}

fn browser_tests() -> Result<()> {
    // Naming an example gives the dependencies the tests' features, so nothing is compiled again.
    step("build", &mut cargo("build --workspace --locked --bins --examples"))?;
    let mut test = NPM.command()?;
    test.arg("test").env("PINLOFT_BIN", built("dev")?.join("pinloft"));
    step("browser tests", test.env(SAMPLES, needs::samples()?))
}

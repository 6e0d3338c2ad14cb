//! Where things are in the checkout, and running commands in it.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use crate::unless_interrupted;

pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// Cargo's target folder, wherever it is set to be. A chore runs from `PROFILE/examples` in it.
pub fn target() -> Result<PathBuf> {
    let chore = env::current_exe()?;
    Ok(chore.ancestors().nth(3).context("a chore must run from Cargo's target folder")?.into())
}

/// Where a profile's programs are built.
pub fn built(profile: &str) -> Result<PathBuf> {
    Ok(target()?.join(if profile == "dev" { "debug" } else { profile }))
}

pub fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // `cargo run` sets these. Some build scripts watch them, and would be run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo.args(arguments.split_whitespace());
    cargo
}

/// Runs a command at the top of the checkout, and says how long it took.
pub fn step(name: &str, command: &mut Command) -> Result<()> {
    unless_interrupted()?;
    eprintln!("==> {name}");
    let started = Instant::now();
    let status = command.current_dir(root()).status();
    let status = status.with_context(|| format!("{name} could not start"))?;
    ensure!(status.success(), "{name} failed ({status})");
    eprintln!("==> {name} took {} s", started.elapsed().as_secs());
    Ok(())
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("{name} could not start"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed ({}): {complaint}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// The program in the tests' profile.
pub fn build_pinloft() -> Result<PathBuf> {
    // Naming an example gives the dependencies the tests' features, so nothing is compiled again.
    step("build", &mut cargo("build --workspace --locked --bin pinloft --example xtask"))?;
    Ok(built("dev")?.join("pinloft"))
}

/// Who we are. Some servers run as root only when told to.
pub fn user() -> Result<String> {
    Ok(output(Command::new("id").arg("-un"))?.trim().into())
}

/// Every file in a folder, however deep.
pub fn files_below(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return Vec::from_iter(path.exists().then_some(path)) };
    entries.flatten().flat_map(|entry| files_below(entry.path())).collect()
}

//! The `pinloft` command.

mod cli;
mod control;
mod memory;
mod open;
mod orders;
mod serve;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::Parser;
use tracing::level_filters::LevelFilter;

use crate::{
    cli::{Cli, Command, TokenCommand, UserCommand},
    orders::Order,
};

fn main() -> ExitCode {
    let cli = Cli::parse();
    if let Command::Darkroom = cli.command {
        return pinloft_media::run_worker();
    }
    run(cli).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[tokio::main]
async fn run(Cli { data, command }: Cli) -> Result<()> {
    let data = std::path::absolute(data).context("the data directory needs a name")?;
    // Each shard keeps several files open, and each client a connection.
    rlimit::increase_nofile_limit(1 << 16)?;
    let order = match command {
        Command::Serve(options) => {
            log(options.log);
            memory::give_back_large_blocks();
            return serve::serve(&data, options).await;
        }
        Command::User(UserCommand::Add { name, email, admin, .. }) => {
            Order::AddUser { name, email, admin, password: password()? }
        }
        Command::User(UserCommand::ResetPassword { name, .. }) => {
            Order::ResetPassword { name, password: password()? }
        }
        Command::Token(TokenCommand::Create { name, label }) => Order::CreateToken { name, label },
        Command::Reindex => Order::Reindex,
        Command::Darkroom => return Ok(()),
    };
    log(LevelFilter::WARN);
    Ok(writeln!(io::stdout(), "{}", control::carry_out(&data, order).await?)?)
}

/// The first line of standard input.
fn password() -> Result<String> {
    Ok(io::stdin().lines().next().context("standard input held no password")??)
}

/// Plain lines for a person, and JSON for a log collector.
fn log(level: LevelFilter) {
    use tracing_subscriber::{filter::Targets, fmt, prelude::*};
    let ours = Targets::new().with_target("pinloft", level);
    let ours = ours.with_default(level.min(LevelFilter::WARN));
    let lines = fmt::layer().with_target(false).with_writer(io::stderr);
    let lines = if io::stderr().is_terminal() {
        lines.boxed()
    } else {
        lines.json().flatten_event(true).boxed()
    };
    tracing_subscriber::registry().with(lines).with(ours).init();
}

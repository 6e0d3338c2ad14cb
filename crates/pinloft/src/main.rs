//! The `pinloft` command.

mod cli;
mod control;
mod fleet;
mod home;
mod memory;
mod metrics;
mod orders;
mod report;
mod serve;
mod status_table;

use std::{io, process::ExitCode};

use anyhow::{Context, Result};
use clap::Parser;
use tracing::level_filters::LevelFilter;

use crate::{
    cli::{Cli, Command, TokenCommand, UserCommand},
    home::Home,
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
async fn run(Cli { data, config, command }: Cli) -> Result<()> {
    let home = Home::new(data, config)?;
    // Each shard keeps several files open, and each client a connection.
    rlimit::increase_nofile_limit(1 << 16)?;
    memory::give_back_large_blocks();
    let order = match command {
        Command::Serve(options) => return serve::serve(home, options).await,
        Command::Worker(options) => return serve::work(home, options).await,
        Command::Fleet(command) => return report::result(&command.run(home.fleet()?).await?),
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
    report::log(LevelFilter::WARN);
    report::result(&control::carry_out(&home, order).await?)
}

/// The first line of standard input.
fn password() -> Result<String> {
    Ok(io::stdin().lines().next().context("standard input held no password")??)
}

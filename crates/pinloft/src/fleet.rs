//! `pinloft fleet`. Its comments are the help text.

use std::{ops::Range, path::PathBuf};

use anyhow::Result;
use clap::Subcommand;
use pinloft_domain::{KINDS, init_fleet};
use pinloft_store::fleet::{self, Pair, status::status};
use tokio::task::block_in_place;
use tracing::level_filters::LevelFilter;

use crate::{backups, cli::Watching, home::Home, report, serve, status_table};

#[derive(Subcommand)]
pub enum FleetCommand {
    /// Check the servers, start replication and create the shards; safe to run again
    Init {
        /// How many shards to create [default: 256]
        #[arg(long, env = "PINLOFT_SHARDS")]
        shards: Option<u16>,
    },
    /// Move the running site in --data to the servers in --config, in place of init
    Adopt,
    /// Show hosts, roles, shard ranges, sizes and lag
    Status {
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Make a host its pair's primary, and the other its standby if that answers
    Failover {
        /// The host that is to take writes, as host:port
        host: String,
    },
    /// Fail over and repair every pair, unattended, until stopped
    Watch(Watching),
    /// Add MySQL hosts, with no shards yet
    AddPair {
        /// As host:port
        primary: String,
        /// Left out for a managed server or a proxy
        standby: Option<String>,
    },
    /// Forget a pair that holds no shards
    RemovePair {
        /// Either of its hosts
        host: String,
    },
    /// Move whole shards to another pair, while the site takes writes
    Move {
        /// One shard, or the first and last, such as 128-255
        #[arg(value_parser = shards)]
        shards: Range<u16>,
        /// A host of the pair that is to hold them
        #[arg(long, value_name = "HOST")]
        to: String,
    },
    /// Add shards, for new users
    OpenShards {
        /// How many the fleet is to have in all
        total: u16,
        /// A host of the pair that is to hold the new ones
        #[arg(long, value_name = "HOST")]
        on: String,
    },
}

fn shards(text: &str) -> Result<Range<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = || Some(first.parse().ok()?..last.parse::<u16>().ok()?.checked_add(1)?);
    range().filter(|range| !range.is_empty()).ok_or("give a shard's number, or FIRST-LAST")
}

impl FleetCommand {
    /// Returns what to print.
    pub async fn run(self, mut data: Option<PathBuf>, config: Option<PathBuf>) -> Result<String> {
        let adopted = data.take_if(|_| matches!(self, Self::Adopt));
        let home = Home::new(data, config)?;
        let config = home.fleet()?;
        report::log(if let Self::Watch(watching) = &self {
            watching.log
        } else {
            LevelFilter::WARN
        });
        Ok(match self {
            Self::Adopt => backups::adopt(adopted, config).await?,
            Self::Init { shards } => {
                let shards = init_fleet(config, shards, &report::progress).await?;
                format!("The fleet is ready, with {shards} shards.")
            }
            Self::Status { json: true } => {
                serde_json::to_string_pretty(&block_in_place(|| status(config))?)?
            }
            Self::Status { json: false } => {
                status_table::render(&block_in_place(|| status(config))?)
            }
            Self::Failover { host } => {
                if block_in_place(|| fleet::fail_over(config, &host, &report::step))? {
                    format!("{host} is the primary, and has its standby.")
                } else {
                    format!(
                        "{host} is the primary, alone. Run this again when the other host is up."
                    )
                }
            }
            Self::Watch(watching) => {
                serve::watch(config, watching).await.map(|()| String::new())?
            }
            Self::AddPair { primary, standby } => {
                let pair = Pair { primary, standby };
                block_in_place(|| fleet::add_pair(config, &pair))?;
                format!(
                    "The fleet has {}. Move shards to it, or open new ones on it.",
                    pair.primary
                )
            }
            Self::RemovePair { host } => {
                block_in_place(|| fleet::remove_pair(config, &host))?;
                format!("The pair of {host} is no longer used, and can be stopped.")
            }
            Self::Move { shards, to } => {
                let pause = block_in_place(|| {
                    fleet::move_shards(config, shards, &to, KINDS, &report::step)
                })?;
                let pause = pause.as_millis();
                format!("The shards are with {to}. None paused its writes for over {pause} ms.")
            }
            Self::OpenShards { total, on } => {
                block_in_place(|| {
                    fleet::open_shards(config, total, &on, KINDS, &report::progress)
                })?;
                format!("The fleet has {total} shards.")
            }
        })
    }
}

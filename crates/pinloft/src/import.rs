//! `pinloft import`. Its comments are the help text.

use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use pinloft_domain::{ImportOptions, ImportReport, ImportTally, PINTEREST_IMAGE_HOST, Site, Whose};
use serde::{Deserialize, Serialize};

use crate::{cli::network, control, home::Home, orders::Order, report};

const BAR: u64 = 30;

#[derive(Args, Serialize, Deserialize)]
pub struct Import {
    /// A file, a zip archive or a folder; its format is recognised from its contents
    path: PathBuf,
    /// Whose boards to add to
    #[arg(long, value_name = "NAME")]
    user: String,
    /// A private range that this import may fetch pictures from
    #[arg(long, env = "PINLOFT_ALLOW_FETCH", value_name = "CIDR")]
    #[arg(value_delimiter = ',', value_parser = |text: &str| network(text).map(|it| it.to_string()))]
    allow_fetch: Vec<String>,
    /// Where the pictures of Pinterest's data archive are
    #[arg(long, env = "PINLOFT_IMAGE_HOST", value_name = "URL")]
    #[arg(default_value = PINTEREST_IMAGE_HOST, value_parser = web_address)]
    image_host: String,
    /// Of a Pinry, take this person's pins
    #[arg(long, value_name = "NAME", conflicts_with = "everyone")]
    from: Option<String>,
    /// Of a Pinry, bring over every person, with their password; --user names an admin
    #[arg(long)]
    everyone: bool,
}

fn web_address(text: &str) -> Result<String, &'static str> {
    let is_one = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    is_one.then(|| text.into()).ok_or("give an address that starts with http:// or https://")
}

impl Import {
    /// In the command's own process.
    pub async fn command(self, home: &Home) -> Result<()> {
        let path = path::absolute(&self.path).context("name a file or a folder to import")?;
        let answer = control::carry_out(home, Order::Import(Self { path, ..self })).await?;
        let ImportReport { tally, failures, remarks } = serde_json::from_str(&answer)?;
        let failures = failures.iter().map(|it| format!("Failed: {}: {}", it.item, it.cause));
        let ImportTally { added, present, failed, .. } = tally;
        let summary = format!("{added} added, {present} already here, {failed} failed.");
        for line in failures.chain(remarks).chain([summary]) {
            // A file's name must not be able to steer the terminal.
            report::result(&line.replace(char::is_control, " "))?;
        }
        ensure!(failed == 0, "not everything was imported; the same command retries what failed");
        Ok(())
    }

    /// In the process that owns the site. Gives the report as JSON.
    pub async fn run(self, site: &Site, progress: &(dyn Fn(String) + Sync)) -> Result<String> {
        let member = site.act_as(&self.user).await?;
        let ranges =
            self.allow_fetch.iter().map(|range| range.parse()).collect::<Result<Vec<_>, _>>()?;
        let fetcher = match ranges.as_slice() {
            [] => site.fetcher().clone(),
            _ => pinloft_domain::Fetcher::new(ranges),
        };
        let whose = match self.from {
            Some(name) => Whose::Exactly(name),
            None if self.everyone => Whose::Everyone,
            None => Whose::Likely(self.user),
        };
        progress("Reading…".into());
        let options = ImportOptions { fetcher, image_host: self.image_host, whose };
        let report = member.import(self.path, options, &|tally| progress(bar(tally))).await?;
        Ok(serde_json::to_string(&report)?)
    }
}

fn bar(tally: ImportTally) -> String {
    let (done, ImportTally { total, failed, .. }) = (tally.done(), tally);
    let filled = u64::from(done) * BAR / u64::from(total.max(1));
    let bar: String = (0..BAR).map(|cell| if cell < filled { '#' } else { '-' }).collect();
    format!("[{bar}] {done} of {total}, {failed} failed")
}

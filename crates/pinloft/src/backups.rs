//! `pinloft backup`, `pinloft restore` and `pinloft fleet adopt`.

use std::{
    path::{Path, PathBuf, absolute},
    pin::pin,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use pinloft_domain::{BACKUP_NOTICE_LASTS, Copied, Place, Time};
use pinloft_store::{DataDir, backup::Backup, fleet::Config};

use crate::{control, home::Home, orders::Order, report};

const RENEW_EVERY: Duration = Duration::from_secs(30);

fn place(home: &Home) -> Place<'_> {
    match home {
        Home::Embedded(data, config) => Place::Embedded(data, config.as_ref()),
        Home::Fleet(config) => Place::Fleet(config),
    }
}

pub async fn back_up(home: &Home, folder: &Path) -> Result<String> {
    home.data().map(DataDir::require).transpose()?;
    let (folder, backup) = (absolute(folder)?, Time::now().0);
    let note = |is_running| control::carry_out(home, Order::NoteBackup { backup, is_running });
    let mut kept = Backup::to_write(&folder)?;
    let mut renewed = Instant::now();
    let site = note(true).await?;
    let outcome = async {
        kept.begin(&site)?;
        let mut work = pin!(pinloft_domain::back_up(place(home), &kept, report::progress));
        loop {
            if let Ok(copied) = tokio::time::timeout(RENEW_EVERY, &mut work).await {
                return anyhow::Ok(copied?);
            }
            let asked = Instant::now();
            match note(true).await {
                Ok(_) => renewed = asked,
                Err(_) if renewed.elapsed() + 2 * RENEW_EVERY < BACKUP_NOTICE_LASTS => {}
                Err(error) => {
                    return Err(error.context("the site cannot be told to keep its pictures"));
                }
            }
        }
    };
    let outcome = outcome.await;
    // If this fails, the notice runs out by itself.
    let _ = note(false).await;
    let copied = outcome.with_context(|| format!("the backup to {} failed", folder.display()))?;
    let (Copied { shards, files, .. }, pause) = (&copied, copied.pause.as_millis());
    Ok(conclude(
        &copied,
        format!(
            "Backed up {shards} shards and {files} new picture files. Writes paused for {pause} ms."
        ),
    ))
}

pub async fn restore(home: &Home, folder: &Path) -> Result<String> {
    let copied = pinloft_domain::restore(folder, place(home), report::progress).await?;
    Ok(conclude(
        &copied,
        format!("Restored {} shards and {} picture files.", copied.shards, copied.files),
    ))
}

pub async fn adopt(data: Option<PathBuf>, config: &Config) -> Result<String> {
    let data = data.context("name the folder of the site to adopt with --data")?;
    let Some(copied) = pinloft_domain::adopt(&data, config, report::progress).await? else {
        return Ok("This site has already moved to this fleet.".into());
    };
    let (Copied { shards, files, .. }, pause) = (&copied, copied.pause.as_secs_f64());
    Ok(conclude(
        &copied,
        format!(
            "Moved {shards} shards and {files} picture files, the last of them in {pause:.1} s.\n\
         The old site stays read-only. Send its visitors to the fleet, and stop it."
        ),
    ))
}

fn conclude(copied: &Copied, outcome: String) -> String {
    match copied.lost {
        0 => outcome,
        lost => {
            format!("{outcome}\nPictures that lack a file: {lost}. `pinloft check` names them.")
        }
    }
}

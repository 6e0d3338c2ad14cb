//! The site's knowledge that a backup is running, during which it removes no picture file.

use std::{collections::BTreeMap, time::Duration};

use pinloft_store::{Shard, Time, Tx};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Site, secret};

/// So a backup that dies keeps files for no longer than this.
pub const BACKUP_NOTICE_LASTS: Duration = Duration::from_mins(3);
const NAME: &str = "backups";

#[derive(Serialize, Deserialize)]
struct Backups {
    /// Tells this site's backups from any other's. A restored site keeps it.
    site: String,
    running: BTreeMap<i64, Time>,
}

impl Site {
    /// Gives, renews or withdraws one backup's notice. Returns the name that backups know the site by.
    pub async fn note_backup(&self, backup: i64, is_running: bool) -> Result<String> {
        let note = move |tx: &mut Tx<'_>| {
            let first = || Backups { site: secret::generate(), running: BTreeMap::new() };
            let (mut backups, now) = (tx.name(NAME)?.unwrap_or_else(first), Time::now());
            backups.running.retain(|&other, &mut until| other != backup && until > now);
            backups.running.extend(is_running.then_some((backup, now + BACKUP_NOTICE_LASTS)));
            tx.set_name(NAME, &backups)?;
            Ok::<_, Error>(backups.site)
        };
        self.store.write(Shard::DIRECTORY, note).await
    }

    pub(crate) async fn is_being_backed_up(&self) -> Result<bool> {
        let backups = self.store.name::<Backups>(Shard::DIRECTORY, NAME).await?;
        Ok(backups.is_some_and(|it| it.running.values().any(|&until| until > Time::now())))
    }
}

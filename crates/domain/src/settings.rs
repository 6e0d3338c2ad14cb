//! What the admin has chosen for the whole site, and sees of it.

use pinloft_store::{
    Shard,
    fleet::status::{Status, status},
};
use serde::{Deserialize, Serialize};

use crate::{Error, Member, Result, Site};

pub(crate) const SETTINGS: &str = "settings";

#[derive(Debug, Default, Copy, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Anyone may sign up, not only the invited.
    pub open_sign_up: bool,
    /// Nothing at all is shown to someone who is signed out.
    pub require_sign_in: bool,
}

impl Site {
    pub async fn settings(&self) -> Result<Settings> {
        Ok(self
            .store
            .name(Shard::DIRECTORY, SETTINGS)
            .await?
            .as_deref()
            .copied()
            .unwrap_or_default())
    }
}

impl Member {
    pub fn is_on_a_fleet(&self) -> bool {
        self.site.parts.shards.fleet().is_some()
    }

    pub async fn fleet_status(&self) -> Result<Status> {
        self.require_admin()?;
        let config = self.site.parts.shards.fleet().ok_or(Error::NotFound("Page"))?.clone();
        let asked = tokio::task::spawn_blocking(move || status(&config)).await;
        Ok(asked.map_err(pinloft_store::Error::from)??)
    }

    pub async fn change_settings(&self, settings: Settings) -> Result<()> {
        self.require_admin()?;
        Ok(self.store().write(Shard::DIRECTORY, move |tx| tx.set_name(SETTINGS, &settings)).await?)
    }
}

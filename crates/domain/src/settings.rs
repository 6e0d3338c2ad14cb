//! What the admin has chosen for the whole site.

use pinloft_store::Shard;
use serde::{Deserialize, Serialize};

use crate::{Member, Result, Site};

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
    pub async fn change_settings(&self, settings: Settings) -> Result<()> {
        self.require_admin()?;
        Ok(self.store().write(Shard::DIRECTORY, move |tx| tx.set_name(SETTINGS, &settings)).await?)
    }
}

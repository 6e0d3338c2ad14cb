//! Delivering the outbox for a test, as if some time had passed.

use std::time::Duration;

use pinloft_store::{Parcel, Time};

use super::Rig;

/// Past the grace that a dead image's files get.
pub const MINUTE: Duration = Duration::from_mins(1);
/// Past the checks that clear up after a crash, and all of a failing task's attempts.
pub const HOURS: Duration = Duration::from_hours(2);
pub const MONTH: Duration = Duration::from_hours(31 * 24);

impl Rig {
    /// Does all that comes due within `ahead`, unless the process dies.
    pub async fn try_pass(&self, ahead: Duration) -> Result<(), String> {
        if self.is_started {
            return self.site.store().drain_outbox(ahead).await.map_err(|error| error.to_string());
        }
        loop {
            let due = self.due(ahead).await?;
            if due.is_empty() {
                return Ok(());
            }
            for parcel in &due {
                self.deliver(parcel).await?;
            }
        }
    }

    pub async fn pass(&self, ahead: Duration) {
        self.try_pass(ahead).await.unwrap();
        let parked = self.site.store().parked().await.unwrap();
        assert!(parked.is_empty(), "{parked:?}");
    }

    pub async fn settle(&self) {
        self.pass(MINUTE).await;
    }

    pub async fn due(&self, ahead: Duration) -> Result<Vec<Parcel>, String> {
        let store = self.site.store();
        store.tidy_outbox().await.map_err(|error| error.to_string())?;
        store.due(Time(0), Time::now() + ahead).await.map_err(|error| error.to_string())
    }

    pub async fn deliver(&self, parcel: &Parcel) -> Result<(), String> {
        let delivered = self.site.store().deliver(parcel, self.site.runner()).await;
        delivered.map_err(|failure| failure.to_string())?;
        self.site.store().discard(parcel.ticket);
        Ok(())
    }
}

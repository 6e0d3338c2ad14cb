//! Checking a live site for what disagrees with its objects, and mending what can be derived.

mod accounts;
mod boards;
mod index;
mod ledger;
mod rule;

use pinloft_store::{Audit, Findings};

pub(crate) use self::rule::{Rule, Suspect};
use self::{
    accounts::{Blocks, Claims},
    boards::{Slugs, Told},
    ledger::LEDGER,
};
use crate::{
    Board, Image, Pin, Result, Section, Site, User,
    pictures::{Held, Whole},
};

impl Site {
    /// Reads everything, in memory that does not grow with the site.
    pub async fn check(
        &self,
        repairs: bool,
        progress: &(dyn Fn(String) + Sync),
    ) -> Result<Findings> {
        let mut audit = Audit::new(&self.store, repairs, progress);
        if audit.lists(&LEDGER).await? {
            let audit = &mut audit;
            self.check_directory(audit).await?;
            let (avatars, pins) = (Held::<User>::avatars(), Held::<Pin>::pins());
            self.apply::<User>(audit, &[&Claims, &Blocks, &avatars]).await?;
            self.apply::<Board>(audit, &[&Slugs]).await?;
            self.apply::<Section>(audit, &[&Slugs]).await?;
            self.apply::<Pin>(audit, &[&Told, &pins]).await?;
            self.apply::<Image>(audit, &[&Whole]).await?;
            self.check_index(audit).await?;
        }
        for parcel in self.store.parked().await? {
            let cause = parcel.error();
            audit.fault(&format!("a task is parked, for the admin to retry: {cause}"), false);
        }
        Ok(audit.findings)
    }
}

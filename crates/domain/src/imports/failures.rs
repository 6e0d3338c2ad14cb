//! The failures of an import from the site, stored in the pages that show them.

use pinloft_store::{Id, Time, Tx};

use super::{Import, ImportFailure};
use crate::{Member, Result, User};

const FAILURES_A_PAGE: u32 = 50;

fn failures_key(user: Id<User>, attempt: Time, page: u32) -> String {
    format!("import/{user}/{}/{page}", attempt.0)
}

impl Import {
    pub fn pages_of_failures(&self) -> u32 {
        self.tally.failed.div_ceil(FAILURES_A_PAGE)
    }

    pub(super) fn forget_failures(&self, tx: &mut Tx<'_>, user: Id<User>) -> Result<()> {
        let mut pages = 0..self.pages_of_failures();
        Ok(pages.try_for_each(|page| tx.free_name(&failures_key(user, self.attempt, page)))?)
    }
}

impl Member {
    /// Pages are numbered from zero.
    pub async fn import_failures(&self, import: &Import, page: u32) -> Result<Vec<ImportFailure>> {
        let key = failures_key(self.id(), import.attempt, page);
        let failures = self.store().name::<Vec<ImportFailure>>(self.id().shard(), &key).await?;
        Ok(failures.as_deref().cloned().unwrap_or_default())
    }
}

pub(super) fn add_failures<'a>(
    tx: &mut Tx<'_>,
    user: Id<User>,
    import: &Import,
    failures: impl Iterator<Item = &'a ImportFailure>,
) -> Result<()> {
    let (mut failures, mut number) = (failures.peekable(), import.tally.failed / FAILURES_A_PAGE);
    while failures.peek().is_some() {
        let key = failures_key(user, import.attempt, number);
        let mut page: Vec<ImportFailure> = tx.name(&key)?.unwrap_or_default();
        let room = (FAILURES_A_PAGE as usize).saturating_sub(page.len());
        page.extend(failures.by_ref().take(room).cloned());
        tx.set_name(&key, &page)?;
        number += 1;
    }
    Ok(())
}

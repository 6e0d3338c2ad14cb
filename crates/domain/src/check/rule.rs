//! Holding every object of a type to some rules, while people go on changing them.

use std::{collections::HashSet, time::Duration};

use async_trait::async_trait;
use pinloft_store::{Any, Audit, Batch, Id, Object};

use crate::{Result, Site};

/// A suspect is looked at again after each of these pauses, in milliseconds.
const PAUSES: [u64; 4] = [0, 5, 20, 80];

#[async_trait]
pub(crate) trait Rule<T: Object>: Sync {
    async fn look(&self, site: &Site, batch: &Batch<T>) -> Result<Vec<Suspect>>;

    /// Does what it can. Another look tells what that achieved.
    async fn mend(&self, site: &Site, faults: &[Suspect]) -> Result<()>;
}

#[derive(PartialEq)]
pub(crate) struct Suspect {
    id: Id<Any>,
    /// A task for this object may be what will put it right.
    follows: Id<Any>,
    fault: String,
}

impl Suspect {
    pub fn new<T>(id: Id<T>, fault: String) -> Self {
        Self { id: id.any(), follows: id.any(), fault }
    }

    pub fn following<T>(self, other: Id<T>) -> Self {
        Self { follows: other.any(), ..self }
    }

    pub fn id<T>(&self) -> Id<T> {
        Id::from_raw(self.id.raw())
    }
}

fn named(suspects: &[Suspect]) -> HashSet<Id<Any>> {
    suspects.iter().flat_map(|suspect| [suspect.id, suspect.follows]).collect()
}

impl Site {
    pub(super) async fn apply<T: Object>(
        &self,
        audit: &mut Audit<'_>,
        rules: &[&dyn Rule<T>],
    ) -> Result<()> {
        let (mut walk, mut seen) = (self.store.walk::<T>(), 0);
        while let Some(batch) = walk.next().await? {
            for &rule in rules {
                let faults = self.confirm(rule, rule.look(self, &batch).await?).await?;
                let mut left = Vec::new();
                if audit.repairs && !faults.is_empty() {
                    rule.mend(self, &faults).await?;
                    self.await_tasks(&faults).await?;
                    left = self.look_again(rule, &faults).await?;
                }
                for fault in &faults {
                    audit.fault(&fault.fault, audit.repairs && !left.contains(fault));
                }
            }
            seen += batch.objects.len();
            (audit.progress)(format!("{seen} {} checked", T::KIND.table));
        }
        Ok(())
    }

    /// A repair's own tasks would pass for work under way, and hide other faults of its objects.
    /// With no worker running they never end.
    async fn await_tasks(&self, faults: &[Suspect]) -> Result<()> {
        let ids = named(faults);
        for _ in 0..100 {
            if self.store.unattended(ids.clone()).await? == ids {
                break;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    }

    /// Those that stay wrong in the same way while no task is waiting to see to them.
    async fn confirm<T: Object>(
        &self,
        rule: &dyn Rule<T>,
        mut suspects: Vec<Suspect>,
    ) -> Result<Vec<Suspect>> {
        for pause in PAUSES {
            if suspects.is_empty() {
                break;
            }
            tokio::time::sleep(Duration::from_millis(pause)).await;
            let unattended = self.store.unattended(named(&suspects)).await?;
            suspects.retain(|it| unattended.contains(&it.id) && unattended.contains(&it.follows));
            let again = self.look_again(rule, &suspects).await?;
            suspects.retain(|suspect| again.contains(suspect));
        }
        Ok(suspects)
    }

    async fn look_again<T: Object>(
        &self,
        rule: &dyn Rule<T>,
        suspects: &[Suspect],
    ) -> Result<Vec<Suspect>> {
        let ids: Vec<_> = suspects.iter().map(|suspect| suspect.id.raw()).collect();
        let Some((&first, &last)) = ids.iter().min().zip(ids.iter().max()) else {
            return Ok(Vec::new());
        };
        let (mut walk, mut found) = (self.store.walk_over::<T>(first..last + 1), Vec::new());
        while let Some(batch) = walk.next().await? {
            found.extend(rule.look(self, &batch).await?);
        }
        Ok(found)
    }
}

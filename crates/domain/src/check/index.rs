//! The search index holds what can be found and nothing else, each as public or not.

use std::{collections::BTreeMap, time::Duration};

use async_trait::async_trait;
use pinloft_search::Change;
use pinloft_store::{Any, Audit, Batch, Id, Object};

use super::{Rule, Suspect};
use crate::{Board, Pin, Result, Site, User};

/// A server or worker takes about this many seconds to notice that it has no index.
const PATIENCE: u32 = 5;

impl Site {
    pub(super) async fn check_index(&self, audit: &mut Audit<'_>) -> Result<()> {
        if !self.has_whole_index(if audit.repairs { 0 } else { PATIENCE }).await? {
            if audit.repairs {
                let progress = audit.progress;
                self.reindex(&|count| progress(format!("{count} indexed"))).await?;
            }
            let what = "the search index is incomplete; a running server or worker rebuilds it";
            audit.fault(what, audit.repairs);
            return Ok(());
        }
        self.apply::<User>(audit, &[&Indexed]).await?;
        self.apply::<Board>(audit, &[&Indexed]).await?;
        self.apply::<Pin>(audit, &[&Indexed]).await
    }

    async fn has_whole_index(&self, patience: u32) -> Result<bool> {
        for waited in 0..=patience {
            tokio::time::sleep(Duration::from_secs(waited.min(1).into())).await;
            drop(self.indexer.rebuilding.lock().await);
            if self.parts.index.is_complete().await? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

struct Indexed;

#[async_trait]
impl<T: Object> Rule<T> for Indexed {
    async fn look(&self, site: &Site, batch: &Batch<T>) -> Result<Vec<Suspect>> {
        let ids: Vec<_> = batch.objects.iter().map(|object| object.id.any()).collect();
        let changes = site.documents(&ids).await?;
        let mut held: BTreeMap<_, _> = site.parts.index.held(batch.ids.clone()).await?;
        let mut faults = Vec::new();
        for change in changes {
            let (id, public) = (change.id(), held.remove(&change.id()));
            match (change, public) {
                (Change::Put(_), None) => faults.push((id, "lacks")),
                (Change::Put(document), Some(public)) if document.public != public => {
                    faults.push((id, "has the wrong audience for"));
                }
                (Change::Remove(_), Some(_)) => faults.push((id, "wrongly holds")),
                _ => {}
            }
        }
        faults.extend(held.into_keys().map(|id| (id, "wrongly holds")));
        let mut suspects = Vec::new();
        for (id, wrong) in faults {
            let id = Id::<Any>::from_raw(id);
            let suspect = Suspect::new(id, format!("the search index {wrong} {id}"));
            // A pin's document follows its board.
            let pin = site.store.get(Id::<Pin>::from_raw(id.raw())).await?;
            suspects.push(suspect.following(pin.map_or(id, |pin| pin.board.any())));
        }
        Ok(suspects)
    }

    async fn mend(&self, site: &Site, faults: &[Suspect]) -> Result<()> {
        site.indexer.refresh(faults.iter().map(Suspect::id).collect()).await
    }
}

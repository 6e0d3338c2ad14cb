//! Building the index afresh: when asked to, and whenever it is found incomplete.

use std::time::Duration;

use pinloft_search::{Change, Error::Rebuilding};
use pinloft_store::{Id, Object};

use crate::{Board, Pin, Result, Site, User};

const BATCH: u16 = 1000;
const CHECK_EVERY: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

type Progress<'a> = &'a (dyn Fn(usize) + Sync);

impl Site {
    /// Builds the index afresh while the old one keeps answering, after any rebuild that is under
    /// way. `progress` is told how many documents are written so far; the total is returned.
    pub async fn reindex(&self, progress: Progress<'_>) -> Result<usize> {
        loop {
            if let Some(written) = self.try_reindex(progress).await? {
                return Ok(written);
            }
            tokio::time::sleep(CHECK_EVERY).await;
        }
    }

    /// `None` if another process is at it.
    async fn try_reindex(&self, progress: Progress<'_>) -> Result<Option<usize>> {
        let _rebuilding = self.indexer.rebuilding.lock().await;
        match self.parts.index.begin_rebuild().await {
            Err(Rebuilding) => return Ok(None),
            begun => begun?,
        }
        let mut written = 0;
        self.reindex_all::<User>(&mut written, progress).await?;
        self.reindex_all::<Board>(&mut written, progress).await?;
        self.reindex_all::<Pin>(&mut written, progress).await?;
        let _writing = self.indexer.writing.lock().await;
        self.parts.index.finish_rebuild().await?;
        Ok(Some(written))
    }

    async fn reindex_all<T: Object>(
        &self,
        written: &mut usize,
        progress: Progress<'_>,
    ) -> Result<()> {
        for shard in self.store.shards() {
            let mut after = Id::<T>::new(shard, 0);
            loop {
                let ids = self.store.scan(after, BATCH).await?;
                let Some(&last) = ids.last() else { break };
                after = last;
                let _writing = self.indexer.writing.lock().await;
                let changes =
                    self.documents(&ids.into_iter().map(Id::any).collect::<Vec<_>>()).await?;
                let to_confirm = self.to_confirm(&changes);
                let put =
                    |change| if let Change::Put(document) = change { Some(document) } else { None };
                let documents: Vec<_> = changes.into_iter().filter_map(put).collect();
                *written += documents.len();
                self.parts.index.add_to_rebuild(documents).await?;
                self.confirm_index(to_confirm).await?;
                progress(*written);
            }
        }
        Ok(())
    }

    /// Rebuilds the index whenever it is missing or damaged, for as long as the site runs.
    pub fn watch_index(&self) {
        let site = self.downgrade();
        tokio::spawn(async move {
            let (mut pause, mut was_reached) = (CHECK_EVERY, true);
            while let Some(site) = site.upgrade() {
                // Checking is cheap, so only a failed rebuild makes the pause longer.
                let checked = site.parts.index.is_complete().await;
                pause = match &checked {
                    Ok(false) if !site.mend_index().await => (pause * 2).min(LONGEST_PAUSE),
                    Err(error) if was_reached => {
                        tracing::warn!(%error, "the search index could not be checked");
                        CHECK_EVERY
                    }
                    _ => CHECK_EVERY,
                };
                was_reached = checked.is_ok();
                drop(site);
                tokio::time::sleep(pause).await;
            }
        });
    }

    /// False if it tried and failed.
    async fn mend_index(&self) -> bool {
        if self.indexer.rebuilding.try_lock().is_err() {
            return true;
        }
        let outcome = self.try_reindex(&|_| {}).await;
        match &outcome {
            Ok(Some(documents)) => tracing::info!(documents, "built the search index"),
            Ok(None) => {}
            Err(error) => tracing::warn!(%error, "the search index could not be rebuilt"),
        }
        outcome.is_ok()
    }
}

//! Keeping the index in step. Tasks name what changed; one loop reads those objects afresh and
//! writes them in a batch, so an older state can never overwrite a newer one.

use std::time::{Duration, Instant};

use pinloft_search::Change;
use pinloft_store::{Any, Id, Object};
use tokio::sync::{Mutex, mpsc, oneshot};

use crate::{Board, Error, Pin, Result, Site, User, site::WeakSite};

/// After a commit the loop rests several times as long as it took, up to this, so that a busy site
/// commits seldom and a quiet one at once.
const LONGEST_REST: Duration = Duration::from_millis(400);
const LARGEST_BATCH: usize = 10_000;
const REBUILD_BATCH: u16 = 1000;
const CHECK_EVERY: Duration = Duration::from_secs(2);

type Request = (Vec<Id<Any>>, oneshot::Sender<Result<()>>);

pub(crate) struct Indexer {
    requests: mpsc::UnboundedSender<Request>,
    /// Held from reading objects until their documents are written.
    writing: Mutex<()>,
    rebuilding: Mutex<()>,
}

impl Indexer {
    pub fn start(site: WeakSite) -> Self {
        let (requests, mut waiting) = mpsc::unbounded_channel::<Request>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while waiting.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
                let Some(site) = site.upgrade() else { return };
                let started = Instant::now();
                let (ids, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let outcome = site.write_index(ids.concat()).await;
                drop(site);
                for reply in replies {
                    let _ = reply.send(outcome.clone());
                }
                tokio::time::sleep((started.elapsed() * 8).min(LONGEST_REST)).await;
            }
        });
        Self { requests, writing: Mutex::new(()), rebuilding: Mutex::new(()) }
    }

    /// Asks at once. The future ends when the index has these objects as they are now, durably.
    pub fn refresh(&self, ids: Vec<Id<Any>>) -> impl Future<Output = Result<()>> + use<> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.requests.send((ids, reply));
        async { outcome.await.map_err(|_| Error::internal("the indexer has stopped"))? }
    }
}

impl Site {
    async fn write_index(&self, mut ids: Vec<Id<Any>>) -> Result<()> {
        ids.sort_unstable();
        ids.dedup();
        let _writing = self.indexer.writing.lock().await;
        Ok(self.parts.index.apply(self.documents(&ids).await?).await?)
    }

    /// Builds the index afresh while the old one keeps answering. `progress` is told how many
    /// documents are written so far; the total is returned.
    pub async fn reindex(&self, progress: &(dyn Fn(usize) + Sync)) -> Result<usize> {
        let _rebuilding = self.indexer.rebuilding.lock().await;
        self.parts.index.begin_rebuild().await?;
        let mut written = 0;
        self.reindex_all::<User>(&mut written, progress).await?;
        self.reindex_all::<Board>(&mut written, progress).await?;
        self.reindex_all::<Pin>(&mut written, progress).await?;
        let _writing = self.indexer.writing.lock().await;
        self.parts.index.finish_rebuild().await?;
        Ok(written)
    }

    async fn reindex_all<T: Object>(
        &self,
        written: &mut usize,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<()> {
        for shard in self.store.shards() {
            let mut after = Id::<T>::new(shard, 0);
            loop {
                let ids = self.store.scan(after, REBUILD_BATCH).await?;
                let Some(&last) = ids.last() else { break };
                after = last;
                let _writing = self.indexer.writing.lock().await;
                let changes =
                    self.documents(&ids.into_iter().map(Id::any).collect::<Vec<_>>()).await?;
                let put =
                    |change| if let Change::Put(document) = change { Some(document) } else { None };
                let documents: Vec<_> = changes.into_iter().filter_map(put).collect();
                *written += documents.len();
                self.parts.index.add_to_rebuild(documents).await?;
                progress(*written);
            }
        }
        Ok(())
    }

    /// Rebuilds the index whenever it is missing or damaged, for as long as the site runs.
    pub fn watch_index(&self) {
        let site = self.downgrade();
        tokio::spawn(async move {
            while let Some(site) = site.upgrade() {
                let mut pause = CHECK_EVERY;
                if let Err(error) = site.mend_index().await {
                    tracing::warn!(%error, "the search index could not be rebuilt");
                    pause *= 30;
                }
                drop(site);
                tokio::time::sleep(pause).await;
            }
        });
    }

    async fn mend_index(&self) -> Result<()> {
        if self.indexer.rebuilding.try_lock().is_ok() && !self.parts.index.is_complete().await? {
            let documents = self.reindex(&|_| {}).await?;
            tracing::info!(documents, "built the search index");
        }
        Ok(())
    }
}

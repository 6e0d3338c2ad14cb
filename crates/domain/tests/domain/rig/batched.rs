//! The real index, with its changes put off until something reads it. A commit for each of a
//! test's thousands of tasks would take minutes.

use std::sync::Arc;

use pinloft_search::{Change, Error, Index};
use tokio::sync::Mutex;

pub struct Batched {
    index: Arc<dyn Index>,
    waiting: Mutex<Vec<Change>>,
}

impl Batched {
    pub fn new(index: Arc<dyn Index>) -> Self {
        Self { index, waiting: Mutex::default() }
    }

    pub async fn add(&self, changes: Vec<Change>) {
        self.waiting.lock().await.extend(changes);
    }

    pub async fn written(&self) -> Result<&dyn Index, Error> {
        let mut waiting = self.waiting.lock().await;
        self.index.apply(std::mem::take(&mut waiting)).await?;
        Ok(&*self.index)
    }
}

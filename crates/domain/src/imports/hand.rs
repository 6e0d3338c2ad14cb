//! A share of this machine, which an item holds whenever it is not waiting for another site.

use tokio::sync::{Semaphore, SemaphorePermit};

pub(super) struct Hand<'a> {
    hands: &'a Semaphore,
    held: Option<SemaphorePermit<'a>>,
}

impl<'a> Hand<'a> {
    pub async fn take(hands: &'a Semaphore) -> Self {
        Self { hands, held: hands.acquire().await.ok() }
    }

    pub async fn lend_during<T>(&mut self, wait: impl Future<Output = T>) -> T {
        drop(self.held.take());
        let outcome = wait.await;
        self.held = self.hands.acquire().await.ok();
        outcome
    }
}

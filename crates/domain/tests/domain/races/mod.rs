//! Two requests at once: one runs whole, with its effects, between any two transactions of the other.

mod blocks;
mod boards;
mod pictures;

use crate::rig::Rig;

impl Rig {
    /// Each request is followed by its effects. `None` once the outer has too few transactions.
    async fn race<A, B>(
        &self,
        transactions: u32,
        outer: impl Future<Output = A>,
        inner: impl Future<Output = B>,
    ) -> (A, Option<B>) {
        self.settle().await;
        self.life.interleave(transactions, self.with_effects(outer), self.with_effects(inner)).await
    }

    async fn with_effects<T>(&self, request: impl Future<Output = T>) -> T {
        let outcome = request.await;
        self.settle().await;
        outcome
    }
}

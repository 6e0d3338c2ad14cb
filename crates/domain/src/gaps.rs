//! Leaving out of a list what cannot be read while a server is down, and remembering to say so.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use futures_util::future::try_join_all;

use crate::{Error, Result, Viewer};

const SINGLES_AT_ONCE: usize = 16;

/// Whether anything was left out. Clones share the answer.
#[derive(Clone, Default)]
pub(crate) struct Gaps(Arc<AtomicBool>);

impl Gaps {
    pub fn note(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn any(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Turns an outage into a gap, and an empty value.
    pub fn allow<T: Default>(&self, outcome: Result<T>) -> Result<T> {
        if outcome.as_ref().is_err_and(Error::is_outage) {
            self.note();
            return Ok(T::default());
        }
        outcome
    }

    /// One answer for each item, as `load` gives them. If the batch meets an outage its items are
    /// loaded singly, and each is then whole or empty: none is judged on part of what it needs.
    pub async fn load<C: Copy, T: Default, Load>(
        &self,
        items: &[C],
        load: impl Fn(Vec<C>) -> Load,
    ) -> Result<Vec<T>>
    where
        Load: Future<Output = Result<Vec<T>>>,
    {
        match load(items.to_vec()).await {
            Err(error) if error.is_outage() => {}
            whole => return whole,
        }
        let mut answers = Vec::with_capacity(items.len());
        for few in items.chunks(SINGLES_AT_ONCE) {
            let mut singles = Vec::new();
            for &item in few {
                let single = load(vec![item]);
                singles.push(async { Ok::<_, Error>(self.allow(single.await)?.pop()) });
            }
            answers.extend(try_join_all(singles).await?.into_iter().map(Option::unwrap_or_default));
        }
        Ok(answers)
    }
}

impl Viewer {
    /// True once a list made for this viewer has left out something that could not be reached.
    pub fn is_incomplete(&self) -> bool {
        self.gaps.any()
    }

    /// For a list that may name other people's secret boards. It admits to gaps in any outage,
    /// because admitting only to real ones would tell that such a board exists.
    pub(crate) fn assume_gaps_in_an_outage(&self) {
        if !self.store().shards().all(|shard| self.store().is_up(shard)) {
            self.gaps.note();
        }
    }
}

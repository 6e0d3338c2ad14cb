//! Delivering parcels in this process, at once after their commit, or handing them to a worker.

use std::{
    collections::{BTreeMap, HashSet},
    panic::AssertUnwindSafe,
    sync::{Arc, OnceLock, Weak},
};

use futures_util::{FutureExt, future::join_all};
use parking_lot::Mutex;

use super::{health::Health, run_tasks};
use crate::{Failure, Parcel, Queue, Result, Runner, Shard, Statement, Store, Ticket};

/// Past this many at once, parcels wait in their table, so that a backlog takes no memory.
const MOST_UNDER_WAY: usize = 20_000;
/// Fewer in a fleet, which leaves some of a backlog to the other workers.
const MOST_FOR_A_WORKER: usize = 1000;

#[derive(Default)]
pub(crate) struct Courier {
    state: Mutex<State>,
    pub(super) queue: OnceLock<Arc<dyn Queue>>,
    pub(super) health: Health,
}

#[derive(Default)]
struct State {
    runner: Option<Weak<dyn Runner>>,
    working: bool,
    /// Under way, or in `finished`.
    claimed: HashSet<Ticket>,
    /// What to do to each row. That is done in batches; a crash before it only repeats parcels.
    finished: Vec<(Ticket, Option<Statement>)>,
}

/// How a parcel's mappings stand.
#[derive(Clone)]
pub(super) enum Links {
    Untried,
    InPlace,
    Failed(Failure),
}

impl Courier {
    pub(super) fn attach(&self, runner: Option<Weak<dyn Runner>>) {
        self.state.lock().runner = runner;
    }

    pub(super) fn runner(&self) -> Option<Arc<dyn Runner>> {
        self.state.lock().runner.as_ref()?.upgrade()
    }

    pub(super) fn start_working(&self) {
        self.state.lock().working = true;
    }

    pub(super) fn is_worker(&self) -> bool {
        self.queue.get().is_none() || self.state.lock().working
    }

    pub(super) fn is_idle(&self) -> bool {
        self.state.lock().claimed.is_empty()
    }

    pub(super) fn has_room(&self) -> bool {
        let state = self.state.lock();
        state.claimed.len() < if state.working { MOST_FOR_A_WORKER } else { MOST_UNDER_WAY }
    }

    pub(super) fn claim(&self, ticket: Ticket) -> bool {
        self.state.lock().claimed.insert(ticket)
    }

    pub(super) fn claimed(&self) -> Vec<Ticket> {
        self.state.lock().claimed.iter().copied().collect()
    }

    pub(super) fn release(&self, tickets: impl IntoIterator<Item = Ticket>) {
        let mut state = self.state.lock();
        for ticket in tickets {
            state.claimed.remove(&ticket);
        }
    }

    pub(super) fn finish(&self, ticket: Ticket, change: Option<Statement>) {
        let mut state = self.state.lock();
        state.claimed.insert(ticket);
        state.finished.push((ticket, change));
    }
}

impl Store {
    /// Drops a parcel that is delivered or no longer needed. After a crash it may still run.
    pub fn discard(&self, ticket: Ticket) {
        let delete = Statement::new("DELETE FROM @ WHERE local_id = ?", "outbox");
        self.0.courier.finish(ticket, Some(delete.ints([ticket.id])));
    }

    /// Waits for a new parcel's mappings, so that lists are right when the write is acknowledged.
    pub(crate) async fn dispatch(&self, parcel: Parcel) {
        let (courier, ticket) = (&self.0.courier, parcel.ticket);
        let Some(runner) = courier.runner() else { return };
        let links =
            self.deliver_links(&parcel).await.map_or_else(Links::Failed, |()| Links::InPlace);
        let has_tasks = matches!(links, Links::InPlace) && parcel.tasks().next().is_some();
        let room = courier.has_room();
        match courier.queue.get().filter(|_| has_tasks && !(room && courier.is_worker())).cloned() {
            Some(queue) => {
                // Claimed only so that a process which is stopping waits for the message to leave.
                let claimed = courier.claim(ticket).then_some(ticket);
                let store = self.clone();
                tokio::spawn(async move {
                    let _ = queue.send(ticket).await;
                    store.0.courier.release(claimed);
                });
            }
            None if room && courier.claim(ticket) => self.send(parcel, runner, links),
            None => {}
        }
    }

    /// Finishes a claimed parcel in the background.
    pub(super) fn send(&self, parcel: Parcel, runner: Arc<dyn Runner>, links: Links) {
        let store = self.clone();
        tokio::spawn(async move {
            let delivery = async {
                match links {
                    Links::Untried => store.deliver(&parcel, &*runner).await,
                    Links::InPlace => run_tasks(&parcel, &*runner).await,
                    Links::Failed(failure) => Err(failure),
                }
            };
            let outcome = AssertUnwindSafe(delivery).catch_unwind().await;
            match outcome.unwrap_or_else(|_| Err("the task panicked".into())) {
                Ok(()) => store.discard(parcel.ticket),
                Err(failure) => store.postpone(parcel, &failure),
            }
        });
    }

    /// Removes the rows of the parcels that are done, and rewrites those that are postponed.
    pub async fn tidy_outbox(&self) -> Result<()> {
        let mut finished = std::mem::take(&mut self.0.courier.state.lock().finished);
        // Two workers that lock rows in the same order cannot deadlock.
        finished.sort_by_key(|(ticket, _)| ticket.id);
        let mut by_shard = BTreeMap::<Shard, Vec<Statement>>::new();
        for (ticket, change) in &mut finished {
            by_shard.entry(ticket.shard).or_default().extend(change.take());
        }
        let writes = by_shard.into_iter().map(|(shard, changes)| {
            self.commit(shard, move |tx| {
                changes.iter().try_for_each(|change| tx.execute(change.clone()).map(drop))
            })
        });
        let outcome: Result<Vec<_>> = join_all(writes).await.into_iter().collect();
        self.0.courier.release(finished.into_iter().map(|(ticket, _)| ticket));
        outcome.map(drop)
    }
}

//! Delivering parcels in this process: at once after their commit, with retries, and parking
//! those that keep failing.

use std::{
    collections::{BTreeMap, HashSet},
    panic::AssertUnwindSafe,
    sync::{Arc, Weak},
    time::Duration,
};

use futures_util::{FutureExt, future::join_all};
use parking_lot::Mutex;

use super::run_tasks;
use crate::{Error, Parcel, Result, Runner, Shard, Statement, Store, Ticket, Time};

/// Past this many at once, parcels wait in their table, so that a backlog takes no memory.
const MOST_UNDER_WAY: usize = 20_000;
/// With the pause doubling from a second, the last comes after about two hours.
const ATTEMPTS: u32 = 13;

#[derive(Default)]
pub(crate) struct Courier(Mutex<State>);

#[derive(Default)]
struct State {
    runner: Option<Weak<dyn Runner>>,
    /// Under way, or in `done`.
    claimed: HashSet<Ticket>,
    /// Delivered or cancelled. Their rows go in batches; a crash before that only repeats them.
    done: Vec<Ticket>,
}

impl Courier {
    pub fn attach(&self, runner: Option<Weak<dyn Runner>>) {
        self.0.lock().runner = runner;
    }

    pub fn runner(&self) -> Option<Arc<dyn Runner>> {
        self.0.lock().runner.as_ref()?.upgrade()
    }

    pub fn is_idle(&self) -> bool {
        self.0.lock().claimed.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.0.lock().claimed.len() < MOST_UNDER_WAY
    }

    pub fn claim(&self, ticket: Ticket) -> bool {
        self.0.lock().claimed.insert(ticket)
    }
}

impl Store {
    /// Drops a parcel that is delivered or no longer needed. After a crash it may still run.
    pub fn discard(&self, ticket: Ticket) {
        let mut state = self.0.courier.0.lock();
        state.claimed.insert(ticket);
        state.done.push(ticket);
    }

    /// Waits for a new parcel's mappings, so that lists are right when the write is acknowledged.
    pub(crate) async fn dispatch(&self, parcel: Parcel) {
        let Some(runner) = self.0.courier.runner() else { return };
        let links = self.deliver_links(&parcel).await;
        if self.0.courier.has_room() && self.0.courier.claim(parcel.ticket) {
            self.send(parcel, runner, Some(links));
        }
    }

    /// Finishes a claimed parcel in the background. `links` is how its mappings went, if tried.
    pub(super) fn send(
        &self,
        parcel: Parcel,
        runner: Arc<dyn Runner>,
        links: Option<Result<(), String>>,
    ) {
        let store = self.clone();
        tokio::spawn(async move {
            let delivery = async {
                match links {
                    Some(Ok(())) => run_tasks(&parcel, &*runner).await,
                    Some(failure) => failure,
                    None => store.deliver(&parcel, &*runner).await,
                }
            };
            let outcome = AssertUnwindSafe(delivery).catch_unwind().await;
            match outcome.unwrap_or_else(|_| Err("the task panicked".into())) {
                Ok(()) => store.discard(parcel.ticket),
                Err(error) => store.postpone(parcel, error).await,
            }
        });
    }

    async fn postpone(&self, mut parcel: Parcel, error: String) {
        let Ticket { shard, id } = parcel.ticket;
        let attempts = parcel.contents.attempts + 1;
        tracing::warn!(%shard, id, attempts, error, "a task failed");
        let pause = Duration::from_secs(1 << (attempts - 1).min(ATTEMPTS));
        parcel.run_at = if attempts < ATTEMPTS { Time::now() + pause } else { Time::NEVER };
        (parcel.contents.attempts, parcel.contents.error) = (attempts, error);
        if let Err(error) = self.reschedule(parcel).await {
            tracing::warn!(%shard, id, %error, "a failed task could not be postponed");
        }
        self.0.courier.0.lock().claimed.remove(&Ticket { shard, id });
    }

    /// Gives a parked parcel a fresh set of attempts.
    pub async fn retry(&self, mut parcel: Parcel) -> Result<()> {
        (parcel.run_at, parcel.contents.attempts) = (Time::now(), 0);
        self.reschedule(parcel).await
    }

    async fn reschedule(&self, Parcel { ticket, run_at, contents }: Parcel) -> Result<()> {
        let update =
            Statement::new("UPDATE @ SET run_at = ?, data = ? WHERE local_id = ?", "outbox")
                .ints([run_at.0])
                .bytes(serde_json::to_vec(&contents)?)
                .ints([ticket.id]);
        self.commit(ticket.shard, move |tx| tx.execute(update.clone())).await.map(drop)
    }

    /// Removes the rows of the parcels that are done.
    pub async fn tidy_outbox(&self) -> Result<()> {
        let done = std::mem::take(&mut self.0.courier.0.lock().done);
        let mut by_shard = BTreeMap::<Shard, Vec<i64>>::new();
        for ticket in &done {
            by_shard.entry(ticket.shard).or_default().push(ticket.id);
        }
        let deletes = by_shard.into_iter().map(|(shard, ids)| {
            self.commit(shard, move |tx| {
                let delete = Statement::new("DELETE FROM @ WHERE local_id = ?", "outbox");
                ids.iter().try_for_each(|&id| tx.execute(delete.clone().ints([id])).map(drop))
            })
        });
        let outcome: Result<Vec<_>, Error> = join_all(deletes).await.into_iter().collect();
        let mut state = self.0.courier.0.lock();
        for ticket in &done {
            state.claimed.remove(ticket);
        }
        outcome.map(drop)
    }
}

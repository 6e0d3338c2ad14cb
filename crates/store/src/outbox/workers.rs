//! Sharing parcels among the workers of a fleet. The queue only makes that quick and spares
//! repeats: the tables hold the work, so without the queue every worker sweeps them all.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use futures_util::{StreamExt, stream::BoxStream};

use super::courier::Links;
use crate::{Parcel, Result, Shard, Statement, Store, Ticket, Time};

/// How long a dead worker keeps its parcels from the others. A living one renews its leases.
const PARCEL_LEASE: Duration = Duration::from_secs(3);
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// Ends before the holder's next sweep, so that workers take turns.
const SWEEP_LEASE: Duration = Duration::from_millis(600);
const TAKEN_AT_ONCE: usize = 200;

#[async_trait]
pub trait Queue: Send + Sync {
    /// Tells one worker of a parcel whose mappings are in place. The message may be lost.
    async fn send(&self, ticket: Ticket) -> Result<()>;

    /// This process's share of what is sent. Never ends, and gives empty batches while idle.
    fn listen(&self) -> BoxStream<'static, Vec<Ticket>>;

    /// Takes or renews leases, and returns the tickets that no other process is known to hold.
    async fn lease(&self, tickets: Vec<Ticket>, term: Duration) -> Vec<Ticket>;
}

impl Store {
    /// Leaves tasks and sweeping to the processes that call [`Self::start_working`].
    #[must_use]
    pub fn with_queue(self, queue: Arc<dyn Queue>) -> Self {
        let _ = self.0.courier.queue.set(queue);
        self
    }

    /// Makes this process a worker until its outbox stops. Comes after [`Self::start_outbox`].
    /// Without a queue, it is one already.
    pub fn start_working(&self) {
        let Some(queue) = self.0.courier.queue.get().cloned() else { return };
        self.0.courier.start_working();
        let (running, mut batches) = (self.while_running(), queue.listen());
        tokio::spawn(async move {
            while let Some((tickets, store)) = batches.next().await.zip(running()) {
                if let Err(error) = store.take(&tickets, Time::NEVER, Links::InPlace).await {
                    store.0.courier.health.complain(&error);
                }
            }
        });
        let parts = Arc::downgrade(&self.0);
        tokio::spawn(async move {
            // Goes on while a stopping worker finishes what it has.
            while let Some(tickets) = parts.upgrade().map(|parts| parts.courier.claimed()) {
                queue.lease(tickets, PARCEL_LEASE).await;
                tokio::time::sleep(RENEW_EVERY).await;
            }
        });
    }

    /// The shards that no other worker has just swept.
    pub(super) async fn turn_to_sweep(&self) -> Vec<Shard> {
        let shards = self.shards().filter(|&shard| self.is_up(shard));
        let Some(queue) = self.0.courier.queue.get() else { return shards.collect() };
        // No row has the id zero, so that ticket can stand for the whole shard.
        let turns = queue.lease(shards.map(|shard| Ticket { shard, id: 0 }).collect(), SWEEP_LEASE);
        turns.await.iter().map(|ticket| ticket.shard).collect()
    }

    /// Starts those of these parcels that nobody else has, as room allows. Their rows are read
    /// after the lease is taken, so one that another worker finished or postponed is left alone.
    pub(super) async fn take(&self, tickets: &[Ticket], due_by: Time, links: Links) -> Result<()> {
        let courier = &self.0.courier;
        for tickets in tickets.chunks(TAKEN_AT_ONCE) {
            while !courier.has_room() {
                tokio::time::sleep(Duration::from_millis(10)).await;
                self.tidy_outbox().await?;
            }
            let (Some(runner), Some(queue)) = (courier.runner(), courier.queue.get()) else {
                break;
            };
            let reachable = |shard: Shard| shard.0 < self.0.shards.count() && self.is_up(shard);
            let mut claimed = tickets.to_vec();
            claimed.retain(|&ticket| reachable(ticket.shard) && courier.claim(ticket));
            let parcels = self.load(queue.lease(claimed.clone(), PARCEL_LEASE).await).await;
            for parcel in parcels.iter().flatten() {
                let late_message = matches!(links, Links::InPlace) && parcel.was_tried();
                if parcel.run_at <= due_by && !late_message {
                    claimed.retain(|&ticket| ticket != parcel.ticket);
                    courier.health.note_lag(parcel);
                    self.send(parcel.clone(), runner.clone(), links.clone());
                }
            }
            courier.release(claimed);
            parcels?;
        }
        Ok(())
    }

    async fn load(&self, tickets: Vec<Ticket>) -> Result<Vec<Parcel>> {
        if tickets.is_empty() {
            return Ok(Vec::new());
        }
        let sql = "SELECT run_at, local_id, data FROM @ WHERE local_id = ?";
        let select = |t: &Ticket| (t.shard, Statement::new(sql, "outbox").ints([t.id]));
        let rows = self.0.shards.read(tickets.iter().map(select).collect()).await?;
        let found =
            tickets.iter().zip(rows).filter_map(|(t, mut rows)| Some((t.shard, rows.pop()?)));
        found.map(|(shard, row)| Parcel::from_row(shard, &row)).collect()
    }
}

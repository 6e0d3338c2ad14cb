//! Finding the parcels that nobody is delivering: scheduled, postponed, or left by a crash.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use super::courier::Links;
use crate::{Error, Parcel, Result, Row, Runner, Shard, Statement, Store, Time};

/// Varied, so that no worker always comes just before another.
const TICK_MILLIS: std::ops::Range<u64> = 200..300;
const TICKS_PER_SWEEP: u32 = 4;
/// A row this young is almost always in the hands of the request that wrote it.
const HEAD_START: Duration = Duration::from_secs(1);
/// Or on its way through the queue, to a worker that will lease it.
const QUEUE_HEAD_START: Duration = Duration::from_secs(2);
pub(super) const BATCH: u16 = 500;
/// Draining gives up on a parcel that an outage has kept this long.
const DRAIN_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Swept {
    found: usize,
    /// Since when, and by what, one of them is held up.
    outage: Option<(Time, String)>,
}

impl Store {
    /// Starts delivering parcels, and goes on until `runner` is dropped or the outbox is stopped.
    /// Until then they only collect in their tables.
    pub fn start_outbox(&self, runner: Weak<dyn Runner>) {
        self.0.courier.attach(Some(runner));
        let running = self.while_running();
        let shared = self.0.courier.queue.get().is_some();
        let head_start = if shared { QUEUE_HEAD_START } else { HEAD_START };
        tokio::spawn(async move {
            let mut horizon = if shared { Time::now() - head_start } else { Time::now() };
            for tick in (0..TICKS_PER_SWEEP).cycle() {
                let Some(store) = running() else { break };
                let mut swept = Ok(());
                if tick == 0 && store.0.courier.is_worker() {
                    swept = store.sweep(store.turn_to_sweep().await, horizon).await.map(drop);
                }
                if let Err(error) = store.tidy_outbox().await.and(swept) {
                    store.0.courier.health.complain(&error);
                }
                drop(store);
                tokio::time::sleep(Duration::from_millis(rand::random_range(TICK_MILLIS))).await;
                horizon = Time::now() - head_start;
            }
        });
    }

    /// Gives the store while its outbox runs, without keeping it alive.
    pub(super) fn while_running(&self) -> impl Fn() -> Option<Store> + use<> {
        let parts = Arc::downgrade(&self.0);
        move || parts.upgrade().map(Store).filter(|store| store.0.courier.runner().is_some())
    }

    /// Takes on no more parcels, and waits for those under way.
    pub async fn stop_outbox(&self) -> Result<()> {
        self.0.courier.attach(None);
        self.until_idle().await
    }

    /// Returns when nothing that is due within `ahead` from now is left on the shards that are up.
    /// Any process may call it: it runs what no worker has.
    pub async fn drain_outbox(&self, ahead: Duration) -> Result<()> {
        let started = Time::now();
        loop {
            self.until_idle().await?;
            let shards = self.shards().filter(|&shard| self.is_up(shard)).collect();
            let Swept { found, outage } = self.sweep(shards, Time::now() + ahead).await?;
            let idle = self.0.courier.is_idle();
            match outage {
                _ if found == 0 && idle => return Ok(()),
                Some((since, cause)) if Time::now().since(since.max(started)) > DRAIN_PATIENCE => {
                    return Err(Error::Unavailable(cause));
                }
                // What is left waits for a server, or is in another worker's hands.
                _ if idle || outage.is_some() => {
                    tokio::time::sleep(Duration::from_millis(20)).await
                }
                _ => {}
            }
        }
    }

    async fn until_idle(&self) -> Result<()> {
        while !self.0.courier.is_idle() {
            self.tidy_outbox().await?;
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        Ok(())
    }

    /// Starts what is due by `horizon`.
    async fn sweep(&self, shards: Vec<Shard>, horizon: Time) -> Result<Swept> {
        let (courier, mut swept) = (&self.0.courier, Swept::default());
        let Some(runner) = courier.runner() else { return Ok(swept) };
        let shared = courier.queue.get().is_some();
        courier.health.note_wait(Duration::ZERO);
        let mut cursors: Vec<_> = shards.into_iter().map(|shard| (shard, Time(0), 0)).collect();
        while !cursors.is_empty() && (shared || courier.has_room()) {
            let pages = self.parcels(&cursors, horizon).await?;
            let full = pages
                .iter()
                .filter(|page| page.len() == usize::from(BATCH))
                .filter_map(|page| page.last());
            cursors = full.map(|last| (last.ticket.shard, last.run_at, last.ticket.id)).collect();
            let mut tickets = Vec::new();
            for parcel in pages.into_iter().flatten() {
                swept.found += 1;
                courier.health.note_lag(&parcel);
                if let (None, Some(since)) = (&swept.outage, parcel.contents.held_up_since) {
                    swept.outage = Some((since, parcel.error().into()));
                }
                if shared {
                    tickets.push(parcel.ticket);
                } else if courier.claim(parcel.ticket) {
                    self.send(parcel, runner.clone(), Links::Untried);
                }
            }
            self.take(&tickets, horizon, Links::Untried).await?;
        }
        swept.found += cursors.len();
        Ok(swept)
    }

    /// The parcels due between two times, up to 500 from each shard.
    pub async fn due(&self, from: Time, to: Time) -> Result<Vec<Parcel>> {
        let cursors: Vec<_> = self.shards().map(|shard| (shard, from, 0)).collect();
        Ok(self.parcels(&cursors, to).await?.into_iter().flatten().collect())
    }

    /// The parcels that failed too often to be tried again unasked.
    pub async fn parked(&self) -> Result<Vec<Parcel>> {
        self.due(Time::NEVER, Time::NEVER).await
    }

    pub(super) async fn parcels(
        &self,
        cursors: &[(Shard, Time, i64)],
        to: Time,
    ) -> Result<Vec<Vec<Parcel>>> {
        let sql = "SELECT run_at, local_id, data FROM @ WHERE run_at BETWEEN ? AND ? \
                   AND (run_at > ? OR local_id > ?) ORDER BY run_at, local_id LIMIT ?";
        let select = |&(shard, from, id): &(Shard, Time, i64)| {
            (shard, Statement::new(sql, "outbox").ints([from.0, to.0, from.0, id, BATCH.into()]))
        };
        let pages = self.0.shards.read(cursors.iter().map(select).collect()).await?;
        let page = |(&(shard, ..), mut rows): (&(Shard, Time, i64), Vec<Row>)| {
            rows.sort_unstable_by_key(|row| (row.0, row.1));
            rows.iter().map(|row| Parcel::from_row(shard, row)).collect()
        };
        cursors.iter().zip(pages).map(page).collect()
    }
}

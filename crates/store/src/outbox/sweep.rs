//! Finding the parcels that nobody is delivering: scheduled, postponed, or left by a crash.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use crate::{Parcel, Result, Row, Runner, Shard, Statement, Store, Ticket, Time};

const TICK: Duration = Duration::from_millis(250);
const TICKS_PER_SWEEP: u32 = 4;
/// A row this young is almost always in the hands of the request that wrote it.
const HEAD_START: Duration = Duration::from_secs(1);
const BATCH: u16 = 500;

impl Store {
    /// Starts delivering parcels, and goes on until `runner` is dropped or the outbox is stopped.
    /// Until then they only collect in their tables.
    pub fn start_outbox(&self, runner: Weak<dyn Runner>) {
        self.0.courier.attach(Some(runner));
        let parts = Arc::downgrade(&self.0);
        tokio::spawn(async move {
            let mut horizon = Time::now();
            for tick in (0..TICKS_PER_SWEEP).cycle() {
                let store = parts.upgrade().map(Store);
                let Some(store) = store.filter(|store| store.0.courier.runner().is_some()) else {
                    break;
                };
                let swept = if tick == 0 { store.sweep(horizon).await.map(drop) } else { Ok(()) };
                if let Err(error) = store.tidy_outbox().await.and(swept) {
                    tracing::warn!(%error, "the outbox could not be swept");
                }
                drop(store);
                tokio::time::sleep(TICK).await;
                horizon = Time::now() - HEAD_START;
            }
        });
    }

    /// Takes on no more parcels, and waits for those under way.
    pub async fn stop_outbox(&self) -> Result<()> {
        self.0.courier.attach(None);
        self.until_idle().await
    }

    /// Returns when nothing that is due within `ahead` from now is left.
    pub async fn drain_outbox(&self, ahead: Duration) -> Result<()> {
        loop {
            self.until_idle().await?;
            if self.sweep(Time::now() + ahead).await? == 0 && self.0.courier.is_idle() {
                return Ok(());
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

    /// Starts what is due by `horizon`, and says how many were due.
    async fn sweep(&self, horizon: Time) -> Result<usize> {
        let Some(runner) = self.0.courier.runner() else { return Ok(0) };
        let mut found = 0;
        let mut cursors: Vec<_> = self.shards().map(|shard| (shard, Time(0), 0)).collect();
        while !cursors.is_empty() && self.0.courier.has_room() {
            let pages = self.parcels(&cursors, horizon).await?;
            let full = pages
                .iter()
                .filter(|page| page.len() == usize::from(BATCH))
                .filter_map(|page| page.last());
            cursors = full.map(|last| (last.ticket.shard, last.run_at, last.ticket.id)).collect();
            for parcel in pages.into_iter().flatten() {
                found += 1;
                if self.0.courier.claim(parcel.ticket) {
                    self.send(parcel, runner.clone(), None);
                }
            }
        }
        Ok(found + cursors.len())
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

    async fn parcels(&self, cursors: &[(Shard, Time, i64)], to: Time) -> Result<Vec<Vec<Parcel>>> {
        let sql = "SELECT run_at, local_id, data FROM @ WHERE run_at BETWEEN ? AND ? \
                   AND (run_at > ? OR local_id > ?) ORDER BY run_at, local_id LIMIT ?";
        let select = |&(shard, from, id): &(Shard, Time, i64)| {
            (shard, Statement::new(sql, "outbox").ints([from.0, to.0, from.0, id, BATCH.into()]))
        };
        let pages = self.0.shards.read(cursors.iter().map(select).collect()).await?;
        let page = |(&(shard, ..), mut rows): (&(Shard, Time, i64), Vec<Row>)| {
            rows.sort_unstable_by_key(|row| (row.0, row.1));
            let parcel = |Row(run_at, id, data)| {
                let contents = serde_json::from_slice(&data)?;
                Ok(Parcel { ticket: Ticket { shard, id }, run_at: Time(run_at), contents })
            };
            rows.into_iter().map(parcel).collect()
        };
        cursors.iter().zip(pages).map(page).collect()
    }
}

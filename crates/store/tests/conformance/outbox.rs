use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use pinloft_store::*;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::notes::{add, edit, filed};

crate::on_every_back_end!(
    lists_on_other_shards_are_right_when_a_write_returns,
    parcels_delivered_twice_and_out_of_order_give_the_same_lists,
    parcels_left_by_a_crash_are_delivered_at_the_next_start,
    a_scheduled_task_waits_and_a_discarded_one_never_runs,
    a_task_that_keeps_failing_is_parked_until_it_is_retried,
    a_task_outlasts_any_outage_and_is_never_parked_for_it,
);

const DAY: Duration = Duration::from_hours(24);

#[derive(Default)]
pub struct Log {
    pub takes: Mutex<Duration>,
    /// How many more runs find a server down.
    outages: Mutex<u32>,
    pub ran: Mutex<Vec<String>>,
    broken: Mutex<bool>,
}

#[async_trait::async_trait]
impl Runner for Log {
    async fn run(&self, task: &str) -> Result<(), Failure> {
        if *self.broken.lock() {
            return Err("out of ink".into());
        }
        if let left @ 1.. = &mut *self.outages.lock() {
            *left -= 1;
            return Err(Error::Unavailable("no answer".into()).into());
        }
        let takes = *self.takes.lock();
        tokio::time::sleep(takes).await;
        self.ran.lock().push(task.into());
        Ok(())
    }
}

pub fn start(store: &Store) -> Arc<Log> {
    let log = Arc::new(Log::default());
    store.start_outbox(Arc::<Log>::downgrade(&log));
    log
}

async fn lists_on_other_shards_are_right_when_a_write_returns(store: Store) {
    let _log = start(&store);
    let folder = add(&store, 0, None, 0).await;
    let note = add(&store, 1, Some(folder), 5).await;
    assert_eq!(filed(&store, folder).await, [note]);
    store.write(note.shard(), move |tx| tx.delete(note)).await.unwrap();
    assert_eq!(filed(&store, folder).await, []);
    store.drain_outbox(DAY).await.unwrap();
    assert!(store.due(Time(0), Time::NEVER).await.unwrap().is_empty());
}

async fn parcels_delivered_twice_and_out_of_order_give_the_same_lists(store: Store) {
    let mut random = StdRng::seed_from_u64(3);
    let folders = [add(&store, 0, None, 0).await, add(&store, 0, None, 0).await];
    let mut notes = Vec::new();
    for number in 0..8 {
        notes.insert(0, (add(&store, 1, None, number).await, None));
    }
    for _ in 0..60 {
        let under = folders.get(random.random_range(0..3)).copied();
        let note = &mut notes[random.random_range(0..8)];
        note.1 = under;
        edit(&store, note.0, move |note| note.under = under).await;
    }
    let mut parcels = store.due(Time(0), Time::now()).await.unwrap();
    parcels.extend(parcels.clone());
    parcels.shuffle(&mut random);
    for parcel in &parcels {
        store.deliver(parcel, &Log::default()).await.unwrap();
    }
    for folder in folders {
        let expected: Vec<_> =
            notes.iter().filter(|note| note.1 == Some(folder)).map(|note| note.0).collect();
        assert_eq!(filed(&store, folder).await, expected);
    }
}

async fn parcels_left_by_a_crash_are_delivered_at_the_next_start(store: Store) {
    let folder = add(&store, 0, None, 0).await;
    let note = add(&store, 1, Some(folder), 0).await;
    let many =
        |tx: &mut Tx<'_>| (0..1200).try_for_each(|task| tx.schedule(Time(1), &task).map(drop));
    store.write(Shard(1), many).await.unwrap();
    assert_eq!(filed(&store, folder).await, []);
    let log = start(&store);
    store.drain_outbox(Duration::ZERO).await.unwrap();
    assert_eq!(filed(&store, folder).await, [note]);
    assert_eq!(log.ran.lock().iter().collect::<std::collections::HashSet<_>>().len(), 1200);
}

async fn a_scheduled_task_waits_and_a_discarded_one_never_runs(store: Store) {
    let log = start(&store);
    let schedule =
        |task: u8| store.write(Shard(0), move |tx| tx.schedule(Time::now() + DAY, &task));
    schedule(1).await.unwrap();
    store.discard(schedule(2).await.unwrap());
    store.drain_outbox(Duration::ZERO).await.unwrap();
    assert!(log.ran.lock().is_empty());
    store.drain_outbox(DAY).await.unwrap();
    assert_eq!(*log.ran.lock(), ["1"]);
}

async fn a_task_that_keeps_failing_is_parked_until_it_is_retried(store: Store) {
    let log = start(&store);
    *log.broken.lock() = true;
    store.write(Shard(0), |tx| tx.enqueue(&7)).await.unwrap();
    store.drain_outbox(DAY).await.unwrap();
    let parked = store.parked().await.unwrap();
    assert_eq!(parked.iter().map(Parcel::error).collect::<Vec<_>>(), ["out of ink"]);
    *log.broken.lock() = false;
    store.retry(parked[0].clone()).await.unwrap();
    store.drain_outbox(DAY).await.unwrap();
    assert!(log.ran.lock().contains(&"7".into()));
    assert!(store.parked().await.unwrap().is_empty());
}

async fn a_task_outlasts_any_outage_and_is_never_parked_for_it(store: Store) {
    let log = start(&store);
    *log.outages.lock() = 30;
    store.write(Shard(0), |tx| tx.enqueue(&7)).await.unwrap();
    store.drain_outbox(Duration::from_secs(3)).await.unwrap();
    assert!(log.ran.lock().contains(&"7".into()));
    assert!(store.due(Time(0), Time::NEVER).await.unwrap().is_empty());
}

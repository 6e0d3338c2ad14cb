//! All the clients together, and what they notice.

use std::{
    sync::RwLock,
    time::{Duration, Instant},
};

use super::ledger::Ledger;
use crate::server::eventually;

/// After this a client goes on to its next write, as it must to notice a new primary soon.
const HASTY: Duration = Duration::from_millis(500);
const PATIENT: Duration = Duration::from_secs(60);

pub struct Clients {
    pub ledgers: Vec<Ledger>,
    /// Held by each turn, so that changing it waits for those under way.
    patience: RwLock<Duration>,
}

impl Clients {
    pub fn new(ledgers: Vec<Ledger>) -> Self {
        Self { ledgers, patience: PATIENT.into() }
    }

    pub fn take_turn(&self, lane: usize) {
        let other = &self.ledgers[(lane + 2) % self.ledgers.len()];
        self.ledgers[lane].take_turn(other, *self.patience.read().unwrap());
    }

    /// Returns how long it was until each had a write acknowledged that it sent after this call.
    #[track_caller]
    pub fn all_write(&self) -> Duration {
        let started = Instant::now();
        let has_written =
            |ledger: &Ledger| ledger.entries.lock().unwrap().last_sent > Some(started);
        eventually(|| self.ledgers.iter().all(has_written));
        started.elapsed()
    }

    pub fn be_hasty(&self) {
        *self.patience.write().unwrap() = HASTY;
    }

    /// Returns the slowest request meanwhile.
    #[track_caller]
    pub fn notice_nothing(&self, change: impl FnOnce()) -> Duration {
        *self.patience.write().unwrap() = PATIENT;
        let take = || {
            let each = self.ledgers.iter().map(|ledger| {
                let mut entries = ledger.entries.lock().unwrap();
                (std::mem::take(&mut entries.failed), std::mem::take(&mut entries.slowest))
            });
            each.fold((0, Duration::ZERO), |all, one| (all.0 + one.0, all.1.max(one.1)))
        };
        // Each process must be over the last fault.
        eventually(|| {
            (0..8).for_each(|_| _ = self.all_write());
            take().0 == 0
        });
        change();
        self.all_write();
        let (failed, slowest) = take();
        assert_eq!(failed, 0, "requests failed");
        slowest
    }
}

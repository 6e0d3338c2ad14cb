//! Telling the operator how the outbox is doing, without a line for each task.

use std::{fmt::Display, time::Duration};

use parking_lot::Mutex;

use crate::{Parcel, Time};

const COMPLAIN_EVERY: Duration = Duration::from_secs(30);
/// Longer than a parcel rests during an outage, so that the lag does not flicker.
const LAG_KEPT_FOR: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Health {
    complained: Mutex<Time>,
    /// The longest wait seen lately, and when.
    lag: Mutex<(Duration, Time)>,
}

impl Health {
    pub fn complain(&self, error: &dyn Display) {
        let (now, mut complained) = (Time::now(), self.complained.lock());
        if now.since(*complained) > COMPLAIN_EVERY {
            *complained = now;
            tracing::warn!(%error, "the outbox is held up, and will keep trying");
        }
    }

    pub fn note_lag(&self, parcel: &Parcel) {
        self.note_wait(Time::now().since(parcel.contents.held_up_since.unwrap_or(parcel.run_at)));
    }

    pub fn note_wait(&self, wait: Duration) {
        let (now, mut lag) = (Time::now(), self.lag.lock());
        if wait >= lag.0 || now.since(lag.1) > LAG_KEPT_FOR {
            *lag = (wait, now);
            metrics::gauge!("pinloft_outbox_lag_seconds").set(wait);
        }
    }
}

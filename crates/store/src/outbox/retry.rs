//! What follows a failure: short pauses for as long as a server is down, and otherwise longer and
//! longer ones until the parcel is parked.

use std::time::Duration;

use crate::{Error, Parcel, Result, Statement, Store, Ticket, Time};

/// With the pause doubling from a second, the last comes after about two hours.
const ATTEMPTS: u32 = 13;
const LONGEST_PAUSE_IN_OUTAGE: Duration = Duration::from_secs(3);

/// Why a task did not finish. The text is shown to the admin.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A server is down or a disk is full, which is no fault of the task and uses up none of its attempts.
    #[error("{0}")]
    Outage(String),
    #[error("{0}")]
    Fault(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Unavailable(_) | Error::Full => Self::Outage(error.to_string()),
            _ => Self::Fault(error.to_string()),
        }
    }
}

impl From<&str> for Failure {
    fn from(fault: &str) -> Self {
        Self::Fault(fault.into())
    }
}

impl Store {
    pub(super) fn postpone(&self, mut parcel: Parcel, failure: &Failure) {
        let (Ticket { shard, id }, now) = (parcel.ticket, Time::now());
        let contents = &mut parcel.contents;
        contents.error = failure.to_string();
        parcel.run_at = if let Failure::Outage(_) = failure {
            self.0.courier.health.complain(failure);
            let since = *contents.held_up_since.get_or_insert(parcel.run_at.min(now));
            now + (now.since(since) / 4).min(LONGEST_PAUSE_IN_OUTAGE)
        } else {
            let attempts = contents.attempts + 1;
            (contents.attempts, contents.held_up_since) = (attempts, None);
            tracing::warn!(%shard, id, attempts, error = contents.error, "a task failed");
            if attempts < ATTEMPTS {
                now + Duration::from_secs(1 << (attempts - 1))
            } else {
                metrics::counter!("pinloft_outbox_parked_total").increment(1);
                Time::NEVER
            }
        };
        // A row that cannot be rewritten stays due as it is.
        self.0.courier.finish(parcel.ticket, parcel.rewrite().ok());
    }

    /// Gives a parked parcel a fresh set of attempts.
    pub async fn retry(&self, mut parcel: Parcel) -> Result<()> {
        (parcel.run_at, parcel.contents.attempts) = (Time::now(), 0);
        let update = parcel.rewrite()?;
        self.commit(parcel.ticket.shard, move |tx| tx.execute(update.clone())).await.map(drop)
    }
}

impl Parcel {
    pub(super) fn was_tried(&self) -> bool {
        !self.contents.error.is_empty()
    }

    fn rewrite(&self) -> Result<Statement> {
        let update =
            Statement::new("UPDATE @ SET run_at = ?, data = ? WHERE local_id = ?", "outbox");
        Ok(update
            .ints([self.run_at.0])
            .bytes(serde_json::to_vec(&self.contents)?)
            .ints([self.ticket.id]))
    }
}

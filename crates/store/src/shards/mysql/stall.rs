//! Noticing that a primary's commits are waiting for a standby that does not answer.
//!
//! Such a commit keeps its thread on the server after we give up on it, so sending more would use
//! up the server's connections and lock out readers and the operator.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use mysql::{Conn, prelude::Queryable};

const PATIENCE: Duration = Duration::from_secs(5);

/// A server without semi-synchronous replication has none of these, and never stalls.
pub struct Acknowledgements(HashMap<String, String>);

impl Acknowledgements {
    pub fn ask(connection: &mut Conn) -> mysql::Result<Self> {
        let rows = connection.query("SHOW GLOBAL STATUS LIKE 'Rpl_semi_sync_source_%'")?;
        Ok(Self(rows.into_iter().collect()))
    }

    pub fn acknowledged(&self) -> u64 {
        self.get("Rpl_semi_sync_source_yes_tx")
    }

    pub fn are_awaited(&self) -> bool {
        self.get("Rpl_semi_sync_source_wait_sessions") > 0
    }

    pub fn have_a_sender(&self) -> bool {
        self.get("Rpl_semi_sync_source_clients") > 0
    }

    fn get(&self, name: &str) -> u64 {
        self.0.get(name).and_then(|value| value.parse().ok()).unwrap_or(0)
    }
}

/// How many commits were acknowledged, and since when others have waited with that unchanged.
#[derive(Default)]
pub struct Stall(Option<(u64, Instant)>);

impl Stall {
    pub fn note(&mut self, now: &Acknowledgements) {
        let acknowledged = now.acknowledged();
        let since = self.0.filter(|&(before, _)| before == acknowledged);
        self.0 = now.are_awaited().then(|| since.unwrap_or((acknowledged, Instant::now())));
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some_and(|(_, since)| since.elapsed() > PATIENCE)
    }
}

//! The outbox: a transaction's effects on other shards and services, stored with it, and delivered
//! at least once.

mod courier;
mod health;
mod retry;
mod sweep;
mod waiting;
mod workers;

use std::collections::BTreeMap;

use async_trait::async_trait;
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(crate) use self::courier::Courier;
pub use self::{retry::Failure, workers::Queue};
use crate::{Error, Link, Result, Row, Shard, Store, Time};

/// Runs the tasks that transactions enqueue.
#[async_trait]
pub trait Runner: Send + Sync {
    async fn run(&self, task: &str) -> Result<(), Failure>;
}

/// Names one outbox row.
#[derive(Debug, Copy, Clone, PartialEq, Eq, Hash)]
pub struct Ticket {
    pub shard: Shard,
    pub id: i64,
}

/// One outbox row.
#[derive(Debug, Clone)]
pub struct Parcel {
    pub ticket: Ticket,
    pub run_at: Time,
    pub(crate) contents: Contents,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Contents {
    links: Vec<Link>,
    tasks: Vec<Box<RawValue>>,
    attempts: u32,
    error: String,
    /// When it was first due, if an outage has kept it since.
    #[serde(skip_serializing_if = "Option::is_none")]
    held_up_since: Option<Time>,
}

impl Contents {
    pub fn is_empty(&self) -> bool {
        self.links.is_empty() && self.tasks.is_empty()
    }

    pub fn add_link(&mut self, link: Link) {
        // A parcel has one version, so it may hold only the last change to each row.
        self.links.retain(|earlier| earlier.row() != link.row());
        self.links.push(link);
    }

    pub fn add_task(&mut self, task: &impl Serialize) -> Result<()> {
        self.tasks.push(serde_json::value::to_raw_value(task)?);
        Ok(())
    }
}

impl Parcel {
    fn from_row(shard: Shard, Row(run_at, id, data): &Row) -> Result<Self> {
        let contents = serde_json::from_slice(data)?;
        Ok(Self { ticket: Ticket { shard, id: *id }, run_at: Time(*run_at), contents })
    }

    pub fn tasks(&self) -> impl Iterator<Item = &str> {
        self.contents.tasks.iter().map(|task| task.get())
    }

    /// Why the last attempt failed.
    pub fn error(&self) -> &str {
        &self.contents.error
    }
}

impl Store {
    /// Carries out a parcel, leaving its row. Doing so twice, or out of order, changes nothing.
    pub async fn deliver(&self, parcel: &Parcel, runner: &dyn Runner) -> Result<(), Failure> {
        self.deliver_links(parcel).await?;
        run_tasks(parcel, runner).await
    }

    async fn deliver_links(&self, parcel: &Parcel) -> Result<(), Failure> {
        let mut by_shard = BTreeMap::<Shard, Vec<Link>>::new();
        for link in &parcel.contents.links {
            by_shard.entry(link.shard()).or_default().push(*link);
        }
        let version = Some(parcel.ticket.id);
        let writes = by_shard.into_iter().map(|(shard, links)| {
            self.commit(shard, move |tx| links.iter().try_for_each(|link| tx.apply(*link, version)))
        });
        let outcome: Result<Vec<_>, Error> = join_all(writes).await.into_iter().collect();
        outcome.map(drop).map_err(Failure::from)
    }
}

async fn run_tasks(parcel: &Parcel, runner: &dyn Runner) -> Result<(), Failure> {
    let outcomes = join_all(parcel.tasks().map(|task| runner.run(task))).await;
    for outcome in &outcomes {
        let outcome = match outcome {
            Ok(()) => "done",
            Err(Failure::Outage(_)) => "unavailable",
            Err(Failure::Fault(_)) => "failed",
        };
        metrics::counter!("pinloft_tasks_total", "outcome" => outcome).increment(1);
    }
    // An outage comes first, so that one faulty task cannot park another that only has to wait.
    let failures = outcomes.into_iter().filter_map(Result::err);
    failures.min_by_key(|failure| matches!(failure, Failure::Fault(_))).map_or(Ok(()), Err)
}

//! The outbox: a transaction's effects on other shards and services, stored with it, and delivered
//! at least once.

mod courier;
mod sweep;

use std::collections::BTreeMap;

use async_trait::async_trait;
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(crate) use self::courier::Courier;
use crate::{Error, Link, Result, Shard, Store, Time};

/// Runs the tasks that transactions enqueue. An error's text is shown to the admin.
#[async_trait]
pub trait Runner: Send + Sync {
    async fn run(&self, task: &str) -> Result<(), String>;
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
    pub async fn deliver(&self, parcel: &Parcel, runner: &dyn Runner) -> Result<(), String> {
        self.deliver_links(parcel).await?;
        run_tasks(parcel, runner).await
    }

    async fn deliver_links(&self, parcel: &Parcel) -> Result<(), String> {
        let mut by_shard = BTreeMap::<Shard, Vec<Link>>::new();
        for link in &parcel.contents.links {
            by_shard.entry(link.shard()).or_default().push(*link);
        }
        let version = Some(parcel.ticket.id);
        let writes = by_shard.into_iter().map(|(shard, links)| {
            self.commit(shard, move |tx| links.iter().try_for_each(|link| tx.apply(*link, version)))
        });
        let outcome: Result<Vec<_>, Error> = join_all(writes).await.into_iter().collect();
        outcome.map(drop).map_err(|error| error.to_string())
    }
}

async fn run_tasks(parcel: &Parcel, runner: &dyn Runner) -> Result<(), String> {
    join_all(parcel.tasks().map(|task| runner.run(task))).await.into_iter().collect()
}

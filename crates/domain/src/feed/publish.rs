//! Pushing new pins to followers. A source with very many followers is marked, once and for good,
//! and from then on its readers pull.

use std::collections::BTreeMap;

use pinloft_store::{Any, Entry, FeedEntry, Id, Stored, Tx};

use crate::{
    Pin, Result, Site, User, paging::walk, pins::Standing, schema::FOLLOWERS, tasks::Task,
};

const MOST_PUSHES: u16 = 1000;

fn pulled_mark(source: Id<Any>) -> String {
    format!("pulled/{source}")
}

fn readers(followers: &[Entry<User>]) -> Vec<i64> {
    followers.iter().map(|follower| follower.id.raw()).collect()
}

impl Site {
    pub(crate) async fn publish(&self, pins: &[Stored<Pin>]) -> Result<()> {
        let mut by_source = BTreeMap::<Id<Any>, Vec<FeedEntry>>::new();
        for pin in pins
            .iter()
            .filter(|pin| pin.trashed.is_none() && pin.told.standing != Standing::Deleted)
        {
            let entry = FeedEntry {
                item: pin.id.raw(),
                author: pin.author.raw(),
                time: pin.created,
                arrived: pin.created,
            };
            for source in pin.publishers().map(Id::any).chain([pin.board.any()]) {
                by_source.entry(source).or_default().push(entry);
            }
        }
        let sources: Vec<_> = by_source.keys().copied().collect();
        let mut outcome = Ok(());
        for ((source, entries), is_pulled) in
            by_source.into_iter().zip(self.are_pulled(&sources).await?)
        {
            if is_pulled {
                continue;
            }
            let followers = self.store.page(FOLLOWERS, source, Entry::TOP, MOST_PUSHES + 1).await?;
            if followers.len() > MOST_PUSHES.into() {
                self.store.write(source.shard(), move |tx| start_pulling(tx, source)).await?;
            } else if !followers.is_empty() {
                // One dead node must not keep the next source's pins from readers on the others.
                outcome = outcome.and(self.parts.feeds.push(&readers(&followers), &entries).await);
            }
        }
        Ok(outcome?)
    }

    pub(super) async fn are_pulled(&self, sources: &[Id<Any>]) -> Result<Vec<bool>> {
        let marks =
            sources.iter().map(|&source| (source.shard(), pulled_mark(source).into())).collect();
        Ok(self.store.names::<()>(marks).await?.iter().map(Option::is_some).collect())
    }

    /// Lists that were built before a source was marked do not know to pull it.
    pub(crate) async fn reset_followers_feeds(&self, source: Id<Any>) -> Result<()> {
        let clear = |followers: Vec<_>| async move {
            Ok(self.parts.feeds.clear(&readers(&followers)).await?)
        };
        walk(&self.store, (FOLLOWERS, source), clear).await
    }
}

fn start_pulling(tx: &mut Tx<'_>, source: Id<Any>) -> Result<()> {
    if tx.name::<()>(&pulled_mark(source))?.is_none() {
        tx.claim_name(&pulled_mark(source), &())?;
        tx.enqueue(&Task::ResetFollowersFeeds(source))?;
    }
    Ok(())
}

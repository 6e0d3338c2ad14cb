//! Building a reader's list from their follows, and asking the sources that do not push.

use std::collections::HashSet;

use pinloft_store::{Any, Entry, Feed, FeedEntry, Id, Time};

use super::rank::{newest_first, rank, top};
use crate::{
    Board, Result, Site, User,
    any_ids::of_type,
    gaps::Gaps,
    ordering,
    paging::ids,
    schema::{BOARD_PINS, FOLLOWED_BOARDS, FOLLOWED_PEOPLE, PUBLISHED},
};

/// About how many pins a feed goes back.
const DEPTH: u16 = 1000;
/// How many pins are asked of all the pulled sources together, on every read.
const PULLED_DEPTH: u16 = 400;

/// How many pins to take from each source, so that none crowds out the rest.
fn share(depth: u16, sources: usize) -> u16 {
    (depth / u16::try_from(sources).unwrap_or(u16::MAX).max(1)).max(5)
}

impl Site {
    /// While the feeds are down, each request builds its own.
    pub(super) async fn feed_of(&self, reader: Id<User>, gaps: &Gaps) -> Result<Feed> {
        match unless_down(self.parts.feeds.read(reader.raw()).await)?.flatten() {
            Some(feed) => Ok(feed),
            None => Box::pin(self.build_feed(reader, gaps)).await,
        }
    }

    async fn build_feed(&self, reader: Id<User>, readers_gaps: &Gaps) -> Result<Feed> {
        // Begun before anything is read, so that a pin is either read below or pushed.
        let token = unless_down(self.parts.feeds.begin(reader.raw()).await)?;
        let gaps = &Gaps::default();
        let mut sources = ids(&self.store.list(FOLLOWED_PEOPLE, reader).await?);
        sources.extend(ids(&self.store.list(FOLLOWED_BOARDS, reader).await?));
        let are_pulled = |sources: Vec<_>| async move { self.are_pulled(&sources).await };
        let mut is_pulled = gaps.load(&sources, are_pulled).await?.into_iter();
        let (pulled, pushed): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|_| is_pulled.next() == Some(true));
        // Most sources have few recent pins, so each may offer more than an even share.
        let each = share(DEPTH * 4, pushed.len()).min(DEPTH);
        let entries = self.latest(&pushed, None, each, DEPTH, gaps).await?;
        let feed = Feed { entries, pulled: pulled.iter().map(|id| id.raw()).collect() };
        if gaps.any() {
            // Not kept, since no push would ever fill them.
            readers_gaps.note();
        } else if let Some(token) = token {
            unless_down(self.parts.feeds.finish(reader.raw(), token, feed.clone()).await)?;
        }
        Ok(feed)
    }

    pub(super) async fn pull(
        &self,
        sources: &[i64],
        until: Option<Time>,
        gaps: &Gaps,
    ) -> Result<Vec<FeedEntry>> {
        let sources: Vec<_> = sources.iter().copied().map(Id::from_raw).collect();
        self.latest(&sources, until, share(PULLED_DEPTH, sources.len()), PULLED_DEPTH, gaps).await
    }

    /// The best `most` among the latest `each` pins of each source.
    async fn latest(
        &self,
        sources: &[Id<Any>],
        until: Option<Time>,
        each: u16,
        most: u16,
        gaps: &Gaps,
    ) -> Result<Vec<FeedEntry>> {
        let entry = |item: i64, author: i64, time| FeedEntry { item, author, time, arrived: time };
        let (people, boards) = (of_type::<User>(sources), of_type::<Board>(sources));
        let mut entries = Vec::new();
        let start = until.map_or(Entry::TOP, |until| Entry::above(until.0));
        let published = |people: Vec<_>| async move {
            Ok(self.store.pages(PUBLISHED, &people, start, each).await?)
        };
        for (person, pins) in people.iter().zip(gaps.load(&people, published).await?) {
            entries.extend(
                pins.iter().map(|pin| entry(pin.id.raw(), person.raw(), Time(pin.sequence))),
            );
        }
        // A board is in its owner's order. That is close enough to choose by; the pins give their times.
        let mut on_boards = Vec::new();
        let on_top = |boards: Vec<_>| async move {
            Ok(self.store.pages(BOARD_PINS, &boards, Entry::TOP, each).await?)
        };
        for (board, pins) in boards.iter().zip(gaps.load(&boards, on_top).await?) {
            on_boards.extend(
                pins.iter()
                    .map(|pin| entry(pin.id.raw(), board.raw(), ordering::time(pin.sequence))),
            );
        }
        let chosen: Vec<_> = best(on_boards, most)
            .iter()
            .map(|entry| Id::<crate::Pin>::from_raw(entry.item))
            .collect();
        let load = |pins: Vec<_>| async move { Ok(self.store.get_many(&pins).await?) };
        let pins = gaps.load(&chosen, load).await?.into_iter().flatten();
        let pins = pins.filter(|pin| until.is_none_or(|until| pin.created <= until));
        entries.extend(pins.map(|pin| entry(pin.id.raw(), pin.author.raw(), pin.created)));
        Ok(best(entries, most))
    }

    pub(crate) async fn reset_feed(&self, reader: Id<User>) -> Result<()> {
        Ok(self.parts.feeds.clear(&[reader.raw()]).await?)
    }
}

fn unless_down<T>(outcome: pinloft_store::Result<T>) -> Result<Option<T>> {
    Gaps::default().allow(outcome.map(Some).map_err(Into::into))
}

fn best(mut entries: Vec<FeedEntry>, most: u16) -> Vec<FeedEntry> {
    if entries.len() > most.into() {
        let kept: HashSet<_> =
            top(rank(entries.clone()), most.into()).iter().map(|entry| entry.pin).collect();
        entries.retain(|entry| kept.contains(&entry.item));
    }
    newest_first(&mut entries);
    entries
}

use pinloft_store::{Feed, FeedEntry, Feeds, MemoryFeeds, Time};

use crate::servers::{config, redis};

crate::on_both!(
    MemoryFeeds::new(1 << 28), redis(&config()).feeds();
    a_push_reaches_a_list_from_the_moment_its_build_begins,
    a_list_cleared_during_its_build_stays_cleared,
    a_list_that_overflows_is_dropped_and_not_cut,
    an_older_build_does_not_finish_a_newer_one,
    entries_come_back_exactly_and_each_push_arrives_after_the_last,
    a_push_or_a_clear_reaches_each_of_many_readers,
);

pub fn entry(item: i64) -> FeedEntry {
    FeedEntry { item, author: 1, time: Time(item), arrived: Time(item) }
}

pub async fn build(feeds: &dyn Feeds, reader: i64) {
    feeds.finish(reader, feeds.begin(reader).await.unwrap(), Feed::default()).await.unwrap();
}

pub async fn items(feeds: &dyn Feeds, reader: i64) -> Option<Vec<i64>> {
    Some(feeds.read(reader).await.unwrap()?.entries.iter().map(|entry| entry.item).collect())
}

async fn a_push_reaches_a_list_from_the_moment_its_build_begins(feeds: &dyn Feeds) {
    feeds.push(&[1], &[entry(1)]).await.unwrap();
    let token = feeds.begin(1).await.unwrap();
    feeds.push(&[1, 2], &[entry(3)]).await.unwrap();
    assert_eq!(items(feeds, 1).await, None);
    feeds.finish(1, token, Feed { entries: vec![entry(2)], pulled: vec![9] }).await.unwrap();
    feeds.push(&[1], &[entry(4)]).await.unwrap();
    assert_eq!(items(feeds, 1).await, Some(vec![2, 3, 4]));
    assert!(feeds.read(2).await.unwrap().is_none());
}

async fn a_list_cleared_during_its_build_stays_cleared(feeds: &dyn Feeds) {
    let token = feeds.begin(1).await.unwrap();
    feeds.clear(&[1]).await.unwrap();
    feeds.finish(1, token, Feed::default()).await.unwrap();
    assert_eq!(items(feeds, 1).await, None);
}

async fn a_list_that_overflows_is_dropped_and_not_cut(feeds: &dyn Feeds) {
    build(feeds, 1).await;
    feeds.push(&[1], &(0..5000).map(entry).collect::<Vec<_>>()).await.unwrap();
    assert_eq!(items(feeds, 1).await, None);
}

async fn an_older_build_does_not_finish_a_newer_one(feeds: &dyn Feeds) {
    let (older, newer) = (feeds.begin(1).await.unwrap(), feeds.begin(1).await.unwrap());
    feeds.finish(1, older, Feed { entries: vec![entry(1)], pulled: vec![] }).await.unwrap();
    assert_eq!(items(feeds, 1).await, None);
    feeds.finish(1, newer, Feed { entries: vec![entry(2)], pulled: vec![] }).await.unwrap();
    assert_eq!(items(feeds, 1).await, Some(vec![2]));
}

async fn entries_come_back_exactly_and_each_push_arrives_after_the_last(feeds: &dyn Feeds) {
    let built = FeedEntry { item: i64::MAX, author: i64::MAX - 1, ..entry(Time::now().0) };
    let feed = Feed { entries: vec![built], pulled: vec![i64::MAX - 2, 9] };
    feeds.finish(1, feeds.begin(1).await.unwrap(), feed.clone()).await.unwrap();
    for item in (0..50).rev() {
        feeds.push(&[1], &[entry(item)]).await.unwrap();
    }
    let read = feeds.read(1).await.unwrap().unwrap();
    assert_eq!((read.entries.len(), read.entries[0], read.pulled), (51, built, feed.pulled));
    assert!(read.entries.is_sorted_by(|a, b| a.arrived < b.arrived));
}

async fn a_push_or_a_clear_reaches_each_of_many_readers(feeds: &dyn Feeds) {
    let readers: Vec<_> = (0..700).collect();
    for &reader in &readers {
        build(feeds, reader).await;
    }
    feeds.push(&readers, &[entry(1), entry(2)]).await.unwrap();
    feeds.clear(&readers[..600]).await.unwrap();
    for &reader in &readers {
        assert_eq!(items(feeds, reader).await, (reader >= 600).then(|| vec![1, 2]));
    }
}

use pinloft_store::{Feed, FeedEntry, Feeds, MemoryFeeds, Time};

fn entry(item: i64) -> FeedEntry {
    FeedEntry { item, author: 1, time: Time(item), arrived: Time(item) }
}

async fn items(feeds: &dyn Feeds) -> Option<Vec<i64>> {
    Some(feeds.read(1).await.unwrap()?.entries.iter().map(|entry| entry.item).collect())
}

#[tokio::test]
async fn a_push_reaches_a_list_from_the_moment_its_build_begins() {
    let feeds: &dyn Feeds = &MemoryFeeds::new(1 << 24);
    feeds.push(&[1], &[entry(1)]).await.unwrap();
    let token = feeds.begin(1).await.unwrap();
    feeds.push(&[1, 2], &[entry(3)]).await.unwrap();
    assert_eq!(items(feeds).await, None);
    feeds.finish(1, token, Feed { entries: vec![entry(2)], pulled: vec![9] }).await.unwrap();
    feeds.push(&[1], &[entry(4)]).await.unwrap();
    assert_eq!(items(feeds).await, Some(vec![2, 3, 4]));
    assert!(feeds.read(2).await.unwrap().is_none());
}

#[tokio::test]
async fn a_list_cleared_during_its_build_stays_cleared() {
    let feeds: &dyn Feeds = &MemoryFeeds::new(1 << 24);
    let token = feeds.begin(1).await.unwrap();
    feeds.clear(&[1]).await.unwrap();
    feeds.finish(1, token, Feed::default()).await.unwrap();
    assert_eq!(items(feeds).await, None);
}

#[tokio::test]
async fn a_list_that_overflows_is_dropped_and_not_cut() {
    let feeds: &dyn Feeds = &MemoryFeeds::new(1 << 24);
    feeds.finish(1, feeds.begin(1).await.unwrap(), Feed::default()).await.unwrap();
    feeds.push(&[1], &(0..5000).map(entry).collect::<Vec<_>>()).await.unwrap();
    assert_eq!(items(feeds).await, None);
}

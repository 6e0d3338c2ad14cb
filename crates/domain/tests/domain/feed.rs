//! The home feed: its order, its paging, and how pins reach it.

use futures_util::{StreamExt, stream};
use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    newcomer_sees_explore_and_boards_to_follow,
    follow_fills_the_feed_and_unfollow_clears_it_before_any_task_runs,
    pin_pushed_before_a_follow_has_arrived_is_not_missed,
    picture_comes_once_on_a_page,
    import_does_not_bury_other_peoples_pins,
    paging_neither_repeats_nor_skips_while_pins_arrive,
    pins_of_a_widely_followed_account_arrive_without_being_pushed,
);

async fn home(rig: &Rig, bookmark: Option<String>, size: i64) -> Page<PinView> {
    rig.member("reader").await.home(&Paging::new(bookmark, size).unwrap()).await.unwrap().pins
}

async fn followed_pinner(rig: &Rig, username: &str) -> (Member, Id<Board>) {
    let (member, board) = rig.pinner(username).await;
    rig.member("reader").await.follow_person(member.id()).await.unwrap();
    (member, board)
}

async fn newcomer_sees_explore_and_boards_to_follow(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, adas), (bo, bos)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    let popular = rig.pin(&ada, adas, "popular").await;
    let text = PinText { title: "repin".into(), ..PinText::default() };
    bo.save_pin(popular.id, on(bos), Some(text)).await.unwrap();
    rig.pin(&bo, bos, "recent").await;
    rig.settle().await;
    let reader = rig.member("reader").await;
    let first = reader.home(&Paging::first(1)).await.unwrap();
    assert_eq!((first.source, titles(&first.pins.items)), (HomeSource::Explore, vec!["popular"]));
    reader.follow_board(adas).await.unwrap();
    assert!(titles(&home(&rig, first.pins.bookmark, 9).await.items).contains(&"recent"));
    assert_eq!(titles(&home(&rig, None, 9).await.items), ["popular"]);
    assert_eq!(
        Vec::from_iter(reader.boards_to_follow(9).await.unwrap().iter().map(|card| card.board.id)),
        [bos]
    );
}

async fn follow_fills_the_feed_and_unfollow_clears_it_before_any_task_runs(back_end: BackEnd) {
    let rig = Rig::held(back_end).await;
    followed_pinner(&rig, "bo").await;
    let (ada, first) = rig.pinner("ada").await;
    let second = board(&ada, "second").await;
    rig.pin(&ada, first, "first").await;
    rig.pin(&ada, second, "second").await;
    rig.settle().await;
    assert!(home(&rig, None, 9).await.items.is_empty());
    let reader = rig.member("reader").await;
    reader.follow_person(ada.id()).await.unwrap();
    assert_eq!(titles(&home(&rig, None, 9).await.items), ["second", "first"]);
    reader.unfollow_board(second).await.unwrap();
    assert_eq!(titles(&home(&rig, None, 9).await.items), ["first"]);
    reader.unfollow_person(ada.id()).await.unwrap();
    assert!(home(&rig, None, 9).await.items.is_empty());
}

async fn pin_pushed_before_a_follow_has_arrived_is_not_missed(back_end: BackEnd) {
    let rig = Rig::held(back_end).await;
    let reader = rig.member("reader").await;
    let ada = rig.member_on((reader.id().shard().0 + 1) % SHARDS).await;
    let board = board(&ada, "Cakes").await;
    reader.follow_person(ada.id()).await.unwrap();
    assert!(home(&rig, None, 9).await.items.is_empty());
    rig.pin(&ada, board, "Cake").await;
    for parcel in rig.due(MINUTE).await.unwrap() {
        if parcel.ticket.shard == board.shard() {
            rig.deliver(&parcel).await.unwrap();
        }
    }
    rig.settle().await;
    assert_eq!(titles(&home(&rig, None, 9).await.items), ["Cake"]);
}

async fn picture_comes_once_on_a_page(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, adas), (bo, bos)) =
        (followed_pinner(&rig, "ada").await, followed_pinner(&rig, "bo").await);
    let upload = ada.create_pin(rig.upload(7), on(adas), PinText::default()).await.unwrap();
    bo.save_pin(upload.id, on(bos), None).await.unwrap();
    let again = bo.create_pin(rig.upload(7), on(bos), PinText::default()).await.unwrap();
    rig.settle().await;
    assert_eq!(
        Vec::from_iter(home(&rig, None, 9).await.items.iter().map(|pin| pin.id)),
        [again.id]
    );
}

async fn import_does_not_bury_other_peoples_pins(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, adas), (bo, bos)) =
        (followed_pinner(&rig, "ada").await, followed_pinner(&rig, "bo").await);
    rig.pin(&ada, adas, "earlier").await;
    rig.settle().await;
    home(&rig, None, 25).await;
    let source = rig.pin(&bo, bos, "imported").await;
    // More than a feed holds. Only those on top need pictures of their own.
    let copy = async |_| drop(bo.save_pin(source.id, on(bos), None).await.unwrap());
    stream::iter(0..1100).for_each_concurrent(16, copy).await;
    stream::iter(0..30)
        .for_each_concurrent(4, async |_| drop(rig.pin(&bo, bos, "imported").await))
        .await;
    rig.settle().await;
    let page = home(&rig, None, 25).await;
    assert!(page.items.len() == 25 && titles(&page.items).contains(&"earlier"));
}

/// Reads on to the end, while each pinner adds a pin between any two pages.
async fn read_while_pinning(
    rig: &Rig,
    pinners: &[(Member, Id<Board>)],
    mut page: Page<PinView>,
    pages: usize,
) -> Page<PinView> {
    for _ in 0..pages {
        let Some(bookmark) = page.bookmark.take() else { break };
        for (member, board) in pinners {
            rig.pin(member, *board, "late").await;
        }
        rig.settle().await;
        let next = home(rig, Some(bookmark), 4).await;
        page.items.extend(next.items);
        page.bookmark = next.bookmark;
    }
    page
}

async fn paging_neither_repeats_nor_skips_while_pins_arrive(back_end: BackEnd) {
    let mut rig = Rig::started(back_end).await;
    let mut pinners = vec![followed_pinner(&rig, "ada").await, rig.pinner("bo").await];
    rig.member("reader").await.follow_board(pinners[1].1).await.unwrap();
    home(&rig, None, 4).await;
    for (n, (member, board)) in (0..26).zip(pinners.iter().cycle()) {
        rig.pin(member, *board, &n.to_string()).await;
    }
    rig.settle().await;
    let whole = home(&rig, None, 99).await.items;
    assert_eq!(whole.len(), 26);
    let begun = read_while_pinning(&rig, &pinners, home(&rig, None, 4).await, 2).await;
    // The feed is lost, and built again under the reader's bookmark.
    rig.restart().await;
    for (pinner, username) in pinners.iter_mut().zip(["ada", "bo"]) {
        pinner.0 = rig.member(username).await;
    }
    assert_eq!(titles(&read_while_pinning(&rig, &pinners, begun, 99).await.items), titles(&whole));
}

async fn pins_of_a_widely_followed_account_arrive_without_being_pushed(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let pinners = [followed_pinner(&rig, "star").await, followed_pinner(&rig, "ada").await];
    for (n, (member, board)) in (0..10).zip(pinners.iter().cycle()) {
        rig.pin(member, *board, &n.to_string()).await;
    }
    rig.settle().await;
    let (whole, begun) = (home(&rig, None, 99).await.items, home(&rig, None, 4).await);
    let (star, board) = &pinners[0];
    let follow =
        async |n| rig.member(&format!("fan{n}")).await.follow_person(star.id()).await.unwrap();
    stream::iter(0..1000).for_each_concurrent(16, follow).await;
    // The account's next pin turns it from pushed to pulled, under the reader's bookmark.
    assert_eq!(titles(&read_while_pinning(&rig, &pinners, begun, 99).await.items), titles(&whole));
    let (whole, begun) = (home(&rig, None, 99).await.items, home(&rig, None, 4).await);
    assert_eq!(titles(&read_while_pinning(&rig, &pinners, begun, 99).await.items), titles(&whole));

    rig.site.stop().await.unwrap();
    rig.pin(star, *board, "pulled").await;
    assert_eq!(titles(&home(&rig, None, 1).await.items), ["pulled"]);
}

//! What goes on while shards, the feeds or search are down.

use std::sync::atomic::Ordering::SeqCst;

use pinloft_domain::*;
use pinloft_store::Shard;

use crate::rig::*;

crate::on_every_back_end!(
    feed_with_gaps_is_not_kept,
    nothing_is_shown_whose_block_cannot_be_read,
    gaps_tell_nothing_of_secret_boards,
    following_and_pinning_go_on_without_the_feeds,
    only_search_fails_without_the_index,
);

/// These need the far shard gone from the cache too, and Memcached outlives a restart.
mod uncached {
    use super::*;

    crate::on!(sqlite, Sqlite;
        lists_leave_out_what_is_unreachable_and_say_so,
        what_needs_a_dead_shard_is_unavailable_and_not_missing
    );
    crate::on!(needs_mysql, Mysql, "needs MySQL";
        lists_leave_out_what_is_unreachable_and_say_so,
        what_needs_a_dead_shard_is_unavailable_and_not_missing
    );
}

const FAR: Shard = Shard(1);

fn take_down(rig: &Rig, shards: impl IntoIterator<Item = Shard>) {
    *rig.life.outage.shards.lock().unwrap() = shards.into_iter().collect();
}

fn is_unavailable<T>(result: Result<T>) -> bool {
    matches!(result, Err(Error::Store(pinloft_store::Error::Unavailable(_))))
}

fn page() -> Paging {
    Paging::first(50)
}

/// Signs up while only that shard is up.
async fn pinner_on(rig: &Rig, shard: Shard, username: &str) -> (Member, Id<Board>) {
    take_down(rig, rig.site.store().shards().filter(|&other| other != shard));
    let (member, board) = rig.pinner(username).await;
    take_down(rig, []);
    assert_eq!(member.id().shard(), shard);
    (member, board)
}

/// From now on the far shard is down, and nothing of it is in this process's memory.
async fn lose_far(rig: &mut Rig) {
    rig.settle().await;
    rig.restart().await;
    take_down(rig, [FAR]);
}

/// Ada, who is tied in every way to Bo on her shard and to Zed on the far one. Gives their pins.
async fn neighbours(back_end: BackEnd) -> (Rig, [PinView; 3]) {
    let mut rig = Rig::held(back_end).await;
    let (ada, adas) = pinner_on(&rig, Shard(0), "ada").await;
    let mut pins = vec![rig.pin(&ada, adas, "ada cake").await];
    for (shard, name) in [(Shard(0), "bo"), (FAR, "zed")] {
        let (other, board) = pinner_on(&rig, shard, name).await;
        let pin = rig.pin(&other, board, &format!("{name} cake")).await;
        other.follow_person(ada.id()).await.unwrap();
        other.add_comment(pins[0].id, None, name).await.unwrap();
        other.invite_to_board(board, "ada").await.unwrap();
        ada.accept_invitation(board).await.unwrap();
        ada.invite_to_board(adas, name).await.unwrap();
        ada.follow_person(other.id()).await.unwrap();
        ada.set_like(pin.id, true).await.unwrap();
        pins.push(pin);
    }
    let text = PinText { title: "repin".into(), ..PinText::default() };
    ada.save_pin(pins[2].id, on(adas), Some(text)).await.unwrap();
    lose_far(&mut rig).await;
    (rig, pins.try_into().ok().unwrap())
}

async fn lists_leave_out_what_is_unreachable_and_say_so(back_end: BackEnd) {
    let (rig, [pin, ..]) = neighbours(back_end).await;
    let pin = rig.member("ada").await.pin(pin.id).await.unwrap();
    // Each list is asked for in a request of its own, which must then admit to its gaps.
    macro_rules! lists {
        ($ada:ident, $list:expr, $name:expr, $expected:expr) => {{
            let $ada = rig.member("ada").await;
            let mut names: Vec<String> = $list.iter().map($name).collect();
            names.sort();
            names.dedup();
            assert_eq!(names, $expected);
            assert!($ada.is_incomplete(), stringify!($list));
        }};
    }
    let title = |pin: &PinView| pin.text.title.clone();
    let name = |person: &Person| person.username.to_string();
    let (all, filter) = (&page(), BoardFilter::default());
    lists!(ada, ada.home(all).await.unwrap().pins.items, title, ["bo cake"]);
    lists!(ada, ada.liked_pins(all).await.unwrap().items, title, ["bo cake"]);
    let found = ["ada cake", "bo cake"];
    lists!(
        ada,
        ada.search_pins("cake", Within::Everything, all).await.unwrap().items,
        title,
        found
    );
    lists!(ada, ada.followers(&pin.author, all).await.unwrap().items, name, ["bo"]);
    lists!(ada, ada.following(&pin.author, all).await.unwrap().items, name, ["bo"]);
    lists!(ada, ada.collaborators(&pin.board).await.unwrap(), |c| name(&c.person), ["bo"]);
    lists!(ada, ada.comments(&pin, all).await.unwrap().items, |c| name(&c.author), ["bo"]);
    lists!(ada, ada.notifications(all).await.unwrap().items, |n| name(&n.people[0]), ["bo"]);
    lists!(ada, ada.boards_to_save_to().await.unwrap(), |b| b.name.clone(), ["ada", "bo"]);
    let cover = |card: &BoardCard| title(card.covers.last().unwrap());
    lists!(ada, ada.boards_of(&pin.author, filter, all).await.unwrap().items, cover, found);

    let ada = rig.member("ada").await;
    let own = ada.board_pins(&pin.board, all).await.unwrap().items;
    assert_eq!((titles(&own), ada.is_incomplete()), (vec!["repin", "ada cake"], false));
    assert!(ada.sources(&own).await.unwrap().iter().all(Option::is_none) && ada.is_incomplete());
    assert!(ada.download_variant(&own[0]).await.is_ok() && ada.unread_count().await.unwrap() > 0);
}

async fn what_needs_a_dead_shard_is_unavailable_and_not_missing(back_end: BackEnd) {
    let (rig, [own, _, far]) = neighbours(back_end).await;
    let ada = rig.member("ada").await;
    assert!(is_unavailable(ada.pin(far.id).await));
    assert!(is_unavailable(ada.board(far.board.id).await));
    assert!(is_unavailable(ada.board_at("zed", "zed").await));
    assert!(is_unavailable(ada.board_card(far.board.clone()).await));
    assert!(is_unavailable(ada.board_pins(&far.board, &page()).await));
    assert!(is_unavailable(ada.followers(&far.author, &page()).await));
    assert!(is_unavailable(ada.save_pin(own.id, on(far.board.id), None).await));
    let (size, used_as) = (Variant::Rendition(Size::Square), PictureUse::Pin(far.id));
    assert!(is_unavailable(ada.picture_file(far.picture.image, size, used_as).await));
    rig.pin(&ada, own.board.id, "still pinning").await;
}

async fn feed_with_gaps_is_not_kept(back_end: BackEnd) {
    let (rig, _) = neighbours(back_end).await;
    assert_eq!(feed(&rig).await, (vec!["bo cake".into()], true));
    take_down(&rig, []);
    assert_eq!(feed(&rig).await, (vec!["zed cake".into(), "bo cake".into()], false));
}

/// Ada's feed, and whether it admits to gaps.
async fn feed(rig: &Rig) -> (Vec<String>, bool) {
    let ada = rig.member("ada").await;
    let pins = ada.home(&page()).await.unwrap().pins.items;
    (pins.iter().map(|pin| pin.text.title.clone()).collect(), ada.is_incomplete())
}

async fn nothing_is_shown_whose_block_cannot_be_read(back_end: BackEnd) {
    let mut rig = Rig::held(back_end).await;
    let (bo, board) = pinner_on(&rig, Shard(0), "bo").await;
    let (zed, _) = pinner_on(&rig, FAR, "zed").await;
    pinner_on(&rig, Shard(0), "ada").await;
    bo.invite_to_board(board, "zed").await.unwrap();
    zed.accept_invitation(board).await.unwrap();
    rig.pin(&bo, board, "bo's").await;
    let hidden = rig.pin(&zed, board, "zed's").await;
    zed.set_block("ada", true).await.unwrap();
    rig.settle().await;
    rig.restart().await;
    // All but the block is now in the cache.
    assert!(rig.stranger().await.pin(hidden.id).await.is_ok());
    take_down(&rig, [FAR]);
    let ada = rig.member("ada").await;
    assert_eq!(titles(&ada.board_pins(&hidden.board, &page()).await.unwrap().items), ["bo's"]);
    assert!(is_unavailable(ada.pin(hidden.id).await));
}

async fn gaps_tell_nothing_of_secret_boards(back_end: BackEnd) {
    let mut rig = Rig::held(back_end).await;
    let (ada, _) = pinner_on(&rig, Shard(0), "ada").await;
    let (bo, _) = pinner_on(&rig, Shard(0), "bo").await;
    let (zed, secret) = pinner_on(&rig, FAR, "zed").await;
    set_secret(&zed, secret, true).await.unwrap();
    zed.invite_to_board(secret, "ada").await.unwrap();
    ada.accept_invitation(secret).await.unwrap();
    lose_far(&mut rig).await;
    for person in [ada.profile(), bo.profile()] {
        let stranger = rig.stranger().await;
        let boards = stranger.boards_of(&person, BoardFilter::default(), &page()).await.unwrap();
        assert_eq!((boards.items.len(), stranger.is_incomplete()), (1, true));
    }
}

async fn following_and_pinning_go_on_without_the_feeds(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((bo, bos), (cy, cys)) = (rig.pinner("bo").await, rig.pinner("cy").await);
    let ada = rig.member("ada").await;
    ada.follow_person(bo.id()).await.unwrap();
    rig.settle().await;
    assert_eq!(feed(&rig).await, (vec![], false));
    rig.life.outage.feeds.store(true, SeqCst);
    rig.pin(&cy, cys, "first").await;
    ada.follow_person(cy.id()).await.unwrap();
    rig.pin(&bo, bos, "second").await;
    let whole = (vec!["second".into(), "first".into()], false);
    assert_eq!(feed(&rig).await, whole);
    rig.life.outage.feeds.store(false, SeqCst);
    rig.settle().await;
    assert_eq!(feed(&rig).await, whole);
}

async fn only_search_fails_without_the_index(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (bo, board) = rig.pinner("bo").await;
    rig.pin(&bo, board, "cake").await;
    rig.life.outage.search.store(true, SeqCst);
    assert_eq!(feed(&rig).await, (vec![], true));
    let stranger = rig.stranger().await;
    assert!(stranger.boards_to_follow(9).await.unwrap().is_empty() && stranger.is_incomplete());
    assert!(is_unavailable(stranger.search_pins("cake", Within::Everything, &page()).await));
}

//! The index ends up right, whichever process writes last and whatever becomes of the collection.

use std::time::Duration;

use pinloft_domain::*;
use pinloft_search::Index;

use super::processes::processes;
use crate::rig::*;

async fn count(rig: &Rig, word: &str) -> usize {
    let stranger = rig.stranger().await;
    every(async |page| stranger.search_pins(word, Within::Everything, page).await).await.len()
}

async fn retitle(rig: &Rig, pin: Id<Pin>, title: &str) {
    let edit = PinEdit { title: Some(title.into()), ..PinEdit::default() };
    rig.member("ada").await.edit_pin(pin, edit).await.unwrap();
    rig.settle().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a fleet"]
async fn an_older_read_written_last_is_put_right() {
    let (one, other, slow) = processes().await;
    let (ada, board) = one.pinner("ada").await;
    let pin = one.pin(&ada, board, "w1").await.id;
    one.settle().await;

    slow.overtake(retitle(&one, pin, "w2"), retitle(&other, pin, "w3")).await;
    assert_eq!((count(&one, "w2").await, count(&one, "w3").await), (0, 1));

    let reindex = async { one.site.reindex(&|_| {}).await.unwrap() };
    slow.overtake(reindex, retitle(&other, pin, "w4")).await;
    assert_eq!((count(&other, "w3").await, count(&other, "w4").await), (0, 1));
    slow.solr.destroy().await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a fleet"]
async fn two_reindexes_take_turns_and_two_watchers_bring_back_a_deleted_collection() {
    let (one, other, slow) = processes().await;
    let (ada, board) = one.pinner("ada").await;
    one.pin(&ada, board, "w1 before").await;
    one.settle().await;
    let written = tokio::try_join!(one.site.reindex(&|_| {}), other.site.reindex(&|_| {}));
    assert_eq!(written.unwrap(), (3, 3));

    slow.solr.destroy().await.unwrap();
    one.pin(&ada, board, "w1 meanwhile").await;
    one.site.watch_index();
    other.site.watch_index();
    let mended = async {
        while !slow.is_complete().await.unwrap_or(false) {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(2 * MINUTE, mended).await.unwrap();
    assert_eq!(count(&other, "w1").await, 2);
    drop((ada, one, other));
    slow.solr.destroy().await.unwrap();
}

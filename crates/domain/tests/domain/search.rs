//! Keeping the index in step, and building it again.

use std::time::Duration;

use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    search_keeps_answering_during_a_reindex_and_loses_no_edit,
    missing_index_builds_itself_again,
    pin_is_found_once_however_often_it_is_repinned,
    results_page_without_repeats_or_gaps_while_pins_arrive,
);

async fn found(rig: &Rig, word: &str) -> Vec<PinView> {
    let stranger = rig.stranger().await;
    every(async |page| stranger.search_pins(word, Within::Everything, page).await).await
}

async fn search_keeps_answering_during_a_reindex_and_loses_no_edit(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, board) = rig.pinner("ada").await;
    rig.pin(&ada, board, "w1").await;
    let edited = rig.pin(&ada, board, "w2").await;
    rig.settle().await;
    let site = rig.site.clone();
    let rebuilds = tokio::spawn(async move {
        for _ in 0..5 {
            assert_eq!(site.reindex(&|_| {}).await.unwrap(), 4);
        }
    });
    for word in (3..).map(|n| format!("w{n}")) {
        let was_last = rebuilds.is_finished();
        ada.edit_pin(edited.id, PinEdit { title: Some(word.clone()), ..PinEdit::default() })
            .await
            .unwrap();
        rig.settle().await;
        assert_eq!((found(&rig, "w1").await.len(), found(&rig, &word).await.len()), (1, 1));
        if was_last {
            break;
        }
    }
    rebuilds.await.unwrap();
}

async fn missing_index_builds_itself_again(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, board) = rig.pinner("ada").await;
    rig.pin(&ada, board, "w1 before").await;
    rig.settle().await;
    rig.site.reindex(&|_| {}).await.unwrap();
    rig.lose_index();
    rig.pin(&ada, board, "w1 after").await;
    rig.settle().await;
    assert_eq!(titles(&found(&rig, "w1").await), ["w1 after"]);
    rig.site.watch_index();
    let mended = async {
        while found(&rig, "w1").await.len() < 2 {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(MINUTE, mended).await.unwrap();
}

async fn pin_is_found_once_however_often_it_is_repinned(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, hers), (bo, his)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    let pin = rig.pin(&ada, hers, "w1").await.id;
    let repin = bo.save_pin(pin, on(his), None).await.unwrap().id;
    rig.settle().await;
    let ids = |pins: Vec<PinView>| Vec::from_iter(pins.iter().map(|pin| pin.id));
    assert_eq!(ids(found(&rig, "w1").await), [pin]);
    let own = bo.search_pins("w1", Within::Own, &Paging::first(5)).await.unwrap();
    assert_eq!(ids(own.items), [repin]);
}

async fn results_page_without_repeats_or_gaps_while_pins_arrive(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, board) = rig.pinner("ada").await;
    for n in 0..16 {
        rig.pin(&ada, board, &format!("w1 n{n}")).await;
    }
    rig.settle().await;
    let whole = found(&rig, "w1").await;
    let paged = every(async |page| {
        let results = ada.search_pins("w1", Within::Own, page).await;
        rig.pin(&ada, board, "w1 late").await;
        rig.settle().await;
        results
    });
    assert_eq!((whole.len(), titles(&paged.await)), (16, titles(&whole)));
}

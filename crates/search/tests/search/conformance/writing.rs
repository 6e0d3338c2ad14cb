//! Changes and rebuilds.

use pinloft_search::Change::{Put, Remove};
use pinloft_search::{Error, Index};

use crate::fixtures::{assert_finds, find, pin, put_titles, rebuild};

pub async fn changes_apply_in_order(index: &dyn Index) {
    put_titles(index, &["apple", "apple"]).await;
    let changes = vec![
        Put(pin(1, "pear", "")),
        Remove(2),
        Put(pin(3, "pear", "")),
        Remove(3),
        Remove(4),
        Put(pin(4, "apple", "")),
        Put(pin(4, "fig", "")),
    ];
    index.apply(changes).await.unwrap();
    assert_finds(index, &[("", &[4, 1]), ("apple", &[]), ("pear", &[1]), ("fig", &[4])]).await;
}

pub async fn a_rebuild_replaces_the_index_and_keeps_changes_made_meanwhile(index: &dyn Index) {
    put_titles(index, &["stale"]).await;
    index.begin_rebuild().await.unwrap();
    index.add_to_rebuild(vec![pin(2, "apple", ""), pin(3, "apple", "")]).await.unwrap();
    index.apply(vec![Remove(2), Put(pin(4, "pear", "")), Put(pin(5, "pear", ""))]).await.unwrap();
    index.add_to_rebuild(vec![pin(5, "fig", "")]).await.unwrap();
    assert_eq!(find(index, "").await, [5, 4, 1]);
    assert!(!index.is_complete().await.unwrap());

    index.finish_rebuild().await.unwrap();
    assert!(index.is_complete().await.unwrap());
    assert_finds(index, &[("", &[5, 4, 3]), ("pear", &[4]), ("fig", &[5])]).await;
    index.apply(vec![Remove(3)]).await.unwrap();
    assert_eq!(find(index, "").await, [5, 4]);
}

pub async fn a_new_rebuild_discards_an_unfinished_one(index: &dyn Index) {
    index.begin_rebuild().await.unwrap();
    index.add_to_rebuild(vec![pin(1, "apple", "")]).await.unwrap();
    rebuild(index, vec![pin(2, "apple", "")]).await;
    assert!(matches!(index.finish_rebuild().await, Err(Error::NoRebuild)));
    assert_eq!(find(index, "apple").await, [2]);
}

pub async fn the_documents_in_a_range_of_ids_can_be_listed(index: &dyn Index) {
    let far = 5 << 60;
    let mut changes: Vec<_> = [8, 9, 10, 11, 95, 101, far].map(|id| Put(pin(id, "fig", ""))).into();
    index.apply(changes).await.unwrap();
    let secret = pinloft_search::Document { public: false, ..pin(10, "fig", "") };
    changes = vec![Remove(11), Put(secret)];
    index.apply(changes).await.unwrap();
    let held = async |ids| Vec::from_iter(index.held(ids).await.unwrap());
    assert_eq!(held(9..95).await, [(9, true), (10, false)]);
    assert_eq!(held(96..far + 1).await, [(101, true), (far, true)]);
    assert_eq!(held(12..12).await, []);
}

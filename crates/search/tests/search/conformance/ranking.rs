//! The order of results.

use pinloft_search::{Document, Index, Order, Query};

use crate::fixtures::{find, pin, put, put_titles, query};

pub async fn title_comes_before_tags_and_description(index: &dyn Index) {
    put(
        index,
        [
            pin(1, "Cake", ""),
            pin(2, "Lemon cake", ""),
            pin(3, "", "#cake"),
            pin(4, "", "cake cake cake cake"),
        ],
    )
    .await;
    assert_eq!(find(index, "cake").await, [1, 2, 3, 4]);
}

pub async fn saves_lift_a_pin_without_swamping_relevance(index: &dyn Index) {
    let saved = |saves, document| Document { saves, ..document };
    put(
        index,
        [
            saved(1, pin(1, "Lemon cake", "")),
            pin(2, "Lemon cake", ""),
            saved(u64::MAX, pin(3, "", "cake")),
            saved(500, pin(4, "Plum cake", "")),
        ],
    )
    .await;
    assert_eq!(find(index, "cake").await, [4, 1, 2, 3]);
}

pub async fn close_matches_follow_a_few_exact_ones(index: &dyn Index) {
    put_titles(index, &["Choclate", "Animals", "Riding"]).await;
    put(index, [pin(10, "", "chocolate anime rides")]).await;
    assert_eq!(find(index, "chocolate").await, [10, 1]);
    assert_eq!(find(index, "ride").await, [10, 3]);
    put(index, (11..15).map(|id| pin(id, "", "chocolate anime"))).await;
    assert_eq!(find(index, "chocolate").await, [14, 13, 12, 11, 10]);
    assert_eq!(find(index, "anime").await, [14, 13, 12, 11, 10]);
}

pub async fn saves_fade_with_age(index: &dyn Index) {
    let aged = |id, saves, days: i64| Document { saves, time: -days * 86_400, ..pin(id, "", "") };
    put(index, [aged(1, 1000, 365), aged(2, 100, 7), aged(3, 0, 0), aged(4, 3, 1)]).await;
    for (order, ids) in
        [(Order::Popular, [2, 4, 3, 1]), (Order::Newest, [3, 4, 2, 1]), (Order::Best, [1, 2, 4, 3])]
    {
        assert_eq!(index.search(&Query { order, ..query("") }).await.unwrap(), ids, "{order:?}");
    }
}

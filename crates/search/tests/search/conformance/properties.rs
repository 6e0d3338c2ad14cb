//! Seeded properties.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pinloft_search::{Change, Document, Index, Kind, Order, Query, Scope};
use rand::prelude::*;

use crate::fixtures::{find, pin, put, query};

const WORDS: [&str; 8] = ["red", "velvet", "cake", "chocolate", "garden", "lamp", "the", "sofa"];
const ORDERS: [Order; 3] = [Order::Best, Order::Newest, Order::Popular];

/// Letters, marks, signs and controls from many scripts, or any character at all.
fn noise(rng: &mut StdRng) -> String {
    let awkward: Vec<char> =
        "abesyZ19_-.'’#＃*^%=@\"\\:/ßİǆ™½ﷺéйكیـ猫のｶﾞ밥กำक्ा🍰🇯🏽\0\u{301}\u{200c}\u{200d}\u{fe0f}"
            .chars()
            .collect();
    let length = if rng.random_ratio(1, 20) { 100 } else { rng.random_range(1..8) };
    let character = |_| match rng.random_range(0..8) {
        0 => rng.random(),
        1 => rng.random_range('\0'..'\u{3400}'),
        _ => *awkward.choose(rng).unwrap(),
    };
    (0..length).map(character).collect()
}

fn phrase(rng: &mut StdRng, words: &[&str]) -> String {
    let count = rng.random_range(1..4);
    words.sample(rng, count).copied().collect::<Vec<_>>().join(" ")
}

fn document(rng: &mut StdRng, id: i64) -> Document {
    Document {
        kind: *[Kind::Pin, Kind::Pin, Kind::Board, Kind::Person].choose(rng).unwrap(),
        public: rng.random(),
        audience: vec![rng.random_range(0..4), rng.random_range(4..8)],
        owners: vec![rng.random_range(0..3)],
        saves: *[0, 0, 0, 1, 5, 1000].choose(rng).unwrap(),
        time: rng.random_range(-20..20) * 400_000,
        ..pin(id, &phrase(rng, &WORDS), &phrase(rng, &WORDS))
    }
}

pub async fn no_query_fails_and_every_word_finds_its_document(index: &dyn Index) {
    let rng = &mut StdRng::seed_from_u64(1);
    let texts: Vec<[String; 3]> = (0..300).map(|_| [noise(rng), noise(rng), noise(rng)]).collect();
    put(index, (0..).zip(&texts).map(|(id, words)| pin(id, "", &words.join(" ")))).await;
    for (id, words) in (0..).zip(&texts) {
        for word in words
            .iter()
            .filter(|word| word.contains(['a', 'é', '1', 'ك', '猫', '밥', 'ก', 'क', '🍰']))
        {
            assert!(find(index, word).await.contains(&id), "{word:?} in {words:?}");
        }
        let text = [noise(rng), noise(rng)].join(" ");
        index.search(&Query { typing: rng.random(), ..query(&text) }).await.unwrap();
    }
}

pub async fn scopes_and_orders_agree_with_a_model(index: &dyn Index) {
    let rng = &mut StdRng::seed_from_u64(2);
    let mut model = BTreeMap::new();
    for _ in 0..12 {
        let mut changes = Vec::new();
        for _ in 0..250 {
            let id = rng.random_range(0..900);
            if rng.random_ratio(1, 5) {
                model.remove(&id);
                changes.push(Change::Remove(id));
            } else {
                model.insert(id, document(rng, id));
                changes.push(Change::Put(model[&id].clone()));
            }
        }
        index.apply(changes).await.unwrap();
        for _ in 0..20 {
            let (word, kind) = (*WORDS.choose(rng).unwrap(), document(rng, 0).kind);
            let (id, mine) = (rng.random_range(0..3), rng.random());
            let scope = if mine {
                Scope::Owned { owner: id }
            } else {
                Scope::Visible { audience: vec![7, id] }
            };
            let in_scope = |d: &Document| match mine {
                true => d.owners.contains(&id),
                false => d.public || d.audience.contains(&id) || d.audience.contains(&7),
            };
            let mut expected: Vec<&Document> = (model.values())
                .filter(|d| {
                    d.kind == kind
                        && in_scope(d)
                        && (d.title.contains(word) || d.body.contains(word))
                })
                .collect();
            expected.sort_by_key(|d| Reverse((d.time, d.id)));
            let expected: Vec<i64> = expected.iter().map(|d| d.id).collect();
            let newest = Query { kind, scope, order: Order::Newest, ..query(word) };
            assert_eq!(index.search(&newest).await.unwrap(), expected, "{newest:?}");
        }
    }
}

pub async fn pages_are_cut_from_one_list_that_secrets_do_not_change(index: &dyn Index) {
    let rng = &mut StdRng::seed_from_u64(3);
    for batch in 0..4 {
        put(index, (0..150).map(|n| document(rng, batch * 150 + n)).collect::<Vec<_>>()).await;
    }
    put(index, [pin(1000, "chocolates garden", "giraffe"), pin(1001, "choclate", "")]).await;
    let asked = [&WORDS[..], &["choclate", "caek", "gardening", "giraffe", "xyzzy", "ve", "#cake"]]
        .concat();
    let mut answers = Vec::new();
    for _ in 0..150 {
        let (order, typing) = (*ORDERS.choose(rng).unwrap(), rng.random());
        let query = Query { order, typing, ..query(&phrase(rng, &asked)) };
        answers.push((index.search(&query).await.unwrap(), query));
    }
    let secret =
        |id| Document { public: false, saves: 9, ..pin(id, &phrase(rng, &asked), "#cake") };
    put(index, (2000..2300).map(secret).collect::<Vec<_>>()).await;
    for (all, query) in answers {
        let limit = rng.random_range(1..12);
        for offset in (0..4).map(|page| page * limit) {
            let expected: Vec<i64> = all.iter().copied().skip(offset).take(limit).collect();
            let page = Query { offset, limit, ..query.clone() };
            assert_eq!(index.search(&page).await.unwrap(), expected, "{page:?}");
        }
    }
}

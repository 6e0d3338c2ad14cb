use futures_util::future::join_all;
use pinloft_store::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};

use crate::notes::{FILED, Note, add, edit, filed};

crate::on_every_back_end!(
    any_text_comes_back_as_it_went_in,
    ids_that_name_nothing_read_as_missing,
    a_local_id_is_never_reused,
    a_failed_transaction_leaves_nothing,
    unknown_fields_survive_an_edit,
    paging_visits_each_row_once_in_order,
    counts_and_edits_stay_exact_under_concurrent_writes,
    one_of_many_racing_claims_gets_a_name,
    a_read_after_a_write_is_never_stale,
);

async fn any_text_comes_back_as_it_went_in(store: Store) {
    let text = "'; DROP TABLE notes; -- \\ \0 ? @ Phở 🍜 \u{202e}";
    let id = add(&store, 1, None, 0).await;
    edit(&store, id, move |note| note.text = text.into()).await;
    store.write(Shard::DIRECTORY, move |tx| tx.set_name(text, &id)).await.unwrap();
    assert_eq!(store.get(id).await.unwrap().unwrap().text, text);
    assert_eq!(store.name(Shard::DIRECTORY, text).await.unwrap().as_deref(), Some(&id));
    for other in [text.to_lowercase(), format!("{text} "), String::new()] {
        assert!(store.name::<Id<Note>>(Shard::DIRECTORY, &other).await.unwrap().is_none());
    }
}

async fn ids_that_name_nothing_read_as_missing(store: Store) {
    let id = add(&store, 0, None, 0).await;
    let other_type = id.raw() + (1 << 38);
    let raw =
        [id.raw() + 1, other_type, Id::<Note>::new(Shard(900), 1).raw(), 0, -1, i64::MAX, id.raw()];
    let found = store.get_many(&raw.map(Id::<Note>::from_raw)).await.unwrap();
    assert_eq!(found.iter().position(Option::is_some), Some(6));
    assert_eq!(store.counts(FILED, &raw.map(Id::from_raw)).await.unwrap(), [0; 7]);
    assert_eq!(add(&store, 0, None, 0).await.raw(), id.raw() + 1);
    assert!(store.get(Id::<Note>::from_raw(id.raw() + 1)).await.unwrap().is_some());
}

async fn a_local_id_is_never_reused(store: Store) {
    let first = add(&store, 0, None, 0).await;
    store.write(Shard(0), move |tx| tx.delete(first)).await.unwrap();
    let second = add(&store, 0, None, 0).await;
    assert!(second > first);
    assert_eq!(store.scan(Id::new(Shard(0), 0), 10).await.unwrap(), [second]);
}

async fn a_failed_transaction_leaves_nothing(store: Store) {
    let folder = add(&store, 0, None, 0).await;
    let writes = (0..40).map(|number| {
        store.write(Shard(0), move |tx| {
            tx.insert(Note { under: Some(folder), number, ..Note::default() })?;
            tx.enqueue(&number)?;
            if number % 2 == 0 { Ok(()) } else { Err(Error::Failed("refused".into())) }
        })
    });
    assert_eq!(join_all(writes).await.iter().flatten().count(), 20);
    assert_eq!(filed(&store, folder).await.len(), 20);
    assert_eq!(store.due(Time(0), Time::now()).await.unwrap().len(), 20);
}

async fn unknown_fields_survive_an_edit(store: Store) {
    #[derive(Clone, Serialize, Deserialize)]
    struct Newer(serde_json::Value);
    #[derive(Clone, Serialize, Deserialize)]
    struct Older {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        link: Option<String>,
        parts: Vec<Part>,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Part {
        size: u8,
    }
    impl Object for Newer {
        const KIND: Kind = Note::KIND;
    }
    impl Object for Older {
        const KIND: Kind = Note::KIND;
    }
    let parts = serde_json::json!([{"size": 1}, {"size": 2, "hue": 9}]);
    let newer =
        Newer(serde_json::json!({"text": "a", "link": "b", "mood": "glad", "parts": parts}));
    let id = store.write(Shard(0), move |tx| tx.insert(newer.clone())).await.unwrap().id;
    let change = |old: &mut Older| {
        (old.text, old.link) = ("c".into(), None);
        old.parts.remove(0);
    };
    store.write(Shard(0), move |tx| tx.update(id.cast().unwrap(), change)).await.unwrap();
    let expected =
        serde_json::json!({"text": "c", "mood": "glad", "parts": [{"size": 2, "hue": 9}]});
    assert_eq!(store.get(id).await.unwrap().unwrap().0, expected);
}

async fn paging_visits_each_row_once_in_order(store: Store) {
    let mut random = StdRng::seed_from_u64(2);
    let folder = add(&store, 0, None, 0).await;
    let mut expected = Vec::new();
    for _ in 0..60 {
        let number = random.random_range(0..12);
        expected.push((number, add(&store, 0, Some(folder), number).await));
    }
    expected.sort_by(|a, b| b.cmp(a));
    for limit in [1, 7, 60, 100] {
        let (mut seen, mut after) = (Vec::new(), Entry::TOP);
        loop {
            let page = store.page(FILED, folder, after, limit).await.unwrap();
            let Some(last) = page.last() else { break };
            after = *last;
            seen.extend(page.iter().map(|entry| (entry.sequence, entry.id)));
        }
        assert_eq!(seen, expected);
    }
}

async fn counts_and_edits_stay_exact_under_concurrent_writes(store: Store) {
    let folder = add(&store, 0, None, 0).await;
    let writers = (0..24).map(|writer| {
        let store = store.clone();
        tokio::spawn(async move {
            for round in 0..6 {
                let note = add(&store, 0, Some(folder), writer).await;
                edit(&store, folder, |folder| folder.number += 1).await;
                if round % 3 == 0 {
                    edit(&store, note, |note| note.under = None).await;
                }
            }
        })
    });
    assert!(join_all(writers).await.iter().all(Result::is_ok));
    assert_eq!(filed(&store, folder).await.len(), 24 * 4);
    assert_eq!(store.get(folder).await.unwrap().unwrap().number, 24 * 6);
}

async fn one_of_many_racing_claims_gets_a_name(store: Store) {
    let claims = (0..24).map(|claimant: i64| {
        store.write(Shard::DIRECTORY, move |tx| {
            let free = tx.name::<i64>("ada")?.is_none();
            std::thread::sleep(std::time::Duration::from_millis(2));
            free.then(|| tx.claim_name("ada", &claimant).map(|()| claimant)).transpose()
        })
    });
    let winners: Vec<_> = join_all(claims).await.into_iter().filter_map(Result::unwrap).collect();
    assert_eq!(winners, [*store.name::<i64>(Shard::DIRECTORY, "ada").await.unwrap().unwrap()]);
}

async fn a_read_after_a_write_is_never_stale(store: Store) {
    let folder = add(&store, 0, None, 0).await;
    let note = add(&store, 0, Some(folder), 0).await;
    let readers: Vec<_> = (0..3)
        .map(|_| {
            let store = store.clone();
            tokio::spawn(async move {
                while store.get(note).await.is_ok() && store.list(FILED, folder).await.is_ok() {
                    tokio::task::yield_now().await;
                }
            })
        })
        .collect();
    for number in 1..200 {
        edit(&store, note, move |note| note.number = number).await;
        assert_eq!(store.get(note).await.unwrap().unwrap().number, number);
        assert_eq!(store.edge(FILED, folder, note).await.unwrap(), Some(number));
        assert_eq!(store.list(FILED, folder).await.unwrap()[0].sequence, number);
    }
    readers.iter().for_each(|reader| reader.abort());
}

#[tokio::test]
async fn the_cache_refuses_a_value_read_before_a_write() {
    let cache = MemoryCache::new(1 << 20);
    let keys = [Key::Tally { relation: 1, from: 1 }];
    let lease = async || match cache.get(&keys).await[0] {
        Lookup::Miss { lease } => lease,
        _ => panic!("a stale value was cached"),
    };
    let fill = |lease| vec![Fill { key: keys[0].clone(), lease, value: None, rows: Vec::new() }];
    let early = lease().await.unwrap();
    cache.mark(&keys).unwrap();
    assert_eq!(lease().await, None);
    cache.release(&keys);
    cache.fill(fill(early)).await;
    cache.fill(fill(lease().await.unwrap())).await;
    assert!(matches!(cache.get(&keys).await[0], Lookup::Hit(None)));
}

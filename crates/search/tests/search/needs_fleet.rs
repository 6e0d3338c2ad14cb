//! What happens to a Solr collection that several processes share.

use std::net::TcpListener;
use std::time::Duration;

use pinloft_search::{Document, Error, Index, MAX_RESULTS, Order, Query, Solr};
use rand::prelude::*;
use serde_json::json;

use crate::cloud::{Cloud, solr};
use crate::fixtures::{find, pin, put, query, rebuild, tantivy};

fn cakes(count: i64) -> Vec<Document> {
    (1..=count).map(|id| pin(id, "cake", "")).collect()
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn creating_at_once_or_again_loses_nothing() {
    let cloud = Cloud::new();
    let (one, other) = (cloud.process(), cloud.process());
    tokio::try_join!(one.create(), other.create()).unwrap();
    rebuild(&one, cakes(1)).await;
    other.create().await.unwrap();
    assert!(other.is_complete().await.unwrap());
    assert_eq!(find(&other, "cake").await, [1]);
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn one_of_two_rebuilds_goes_ahead_and_gets_the_other_process_s_changes() {
    let (cloud, one) = solr().await;
    let other = cloud.process();
    put(&other, [pin(9, "cake", "")]).await;
    let (builder, loser) = match tokio::join!(one.begin_rebuild(), other.begin_rebuild()) {
        (Ok(()), Err(Error::Rebuilding)) => (one, other),
        (Err(Error::Rebuilding), Ok(())) => (other, one),
        outcomes => panic!("{outcomes:?}"),
    };
    builder.add_to_rebuild(cakes(1)).await.unwrap();
    put(&loser, [pin(2, "cake", "")]).await;
    assert!(matches!(loser.finish_rebuild().await, Err(Error::NoRebuild)));
    assert_eq!(find(&loser, "cake").await, [9, 2]);
    builder.finish_rebuild().await.unwrap();
    assert_eq!(find(&loser, "cake").await, [2, 1]);

    cloud.post("{}/update?commit=true", json!([])).await;
    let kept = cloud.post("{}/select?q=audience:public", json!({})).await;
    assert_eq!(kept["response"]["numFound"], 2);
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn an_abandoned_rebuild_is_taken_over() {
    let (cloud, stalled) = solr().await;
    stalled.begin_rebuild().await.unwrap();
    stalled.add_to_rebuild(cakes(3)).await.unwrap();
    let other = cloud.process();
    while let Err(error) = other.begin_rebuild().await {
        assert!(matches!(error, Error::Rebuilding), "{error}");
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
    assert!(matches!(stalled.add_to_rebuild(cakes(3)).await, Err(Error::NoRebuild)));
    assert!(matches!(stalled.begin_rebuild().await, Err(Error::Rebuilding)));
    other.add_to_rebuild(cakes(1)).await.unwrap();
    other.finish_rebuild().await.unwrap();
    assert_eq!(find(&stalled, "cake").await, [1]);
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn searches_are_whole_while_another_process_rebuilds() {
    let (cloud, builder) = solr().await;
    rebuild(&builder, cakes(40)).await;
    let reader = cloud.process();
    let rebuilds = async {
        for _ in 0..5 {
            rebuild(&builder, cakes(40)).await;
        }
    };
    let reads = async {
        loop {
            assert_eq!(find(&reader, "cake").await.len(), 40);
            assert!(reader.is_complete().await.unwrap());
        }
    };
    tokio::select! { () = rebuilds => {}, _ = reads => {} }
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn an_emptied_or_outdated_index_is_incomplete_whatever_is_written_until_a_rebuild() {
    let (cloud, index) = solr().await;
    let delete = |query| json!({ "delete": { "query": query } });
    for (path, body) in [
        ("{}/update", delete("*:*")),
        ("{}/update?commit=true", delete("*:* -id:state")),
        ("{}/update?commit=true&_route_=a!", delete("*:*")),
        ("{}/update?commit=true&_route_=b!", delete("*:*")),
        ("{}/update", json!([{ "id": "state", "state": "nonsense" }])),
    ] {
        rebuild(&index, cakes(20)).await;
        assert!(index.is_complete().await.unwrap());
        cloud.post(path, body).await;
        put(&index, cakes(2)).await;
        assert!(!index.is_complete().await.unwrap(), "{path}");
    }

    index.begin_rebuild().await.unwrap();
    cloud.post("{}/update", delete("*:*")).await;
    assert!(matches!(index.finish_rebuild().await, Err(Error::NoRebuild)));

    cloud.post("admin/collections?action=DELETE&name={}", json!({})).await;
    assert!(index.search(&query("cake")).await.is_err());
    assert!(!index.is_complete().await.unwrap());
    rebuild(&index, cakes(2)).await;
    assert!(index.is_complete().await.unwrap());
    assert_eq!(find(&index, "cake").await, [2, 1]);
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn a_missing_shard_is_an_error_and_not_half_the_results() {
    let (cloud, index) = solr().await;
    rebuild(&index, cakes(20)).await;
    let status =
        cloud.post("admin/collections?action=CLUSTERSTATUS&collection={}", json!({})).await;
    let shards = &status["cluster"]["collections"][format!("{}search", cloud.prefix)]["shards"];
    for replica in shards["shard1"]["replicas"].as_object().unwrap().keys() {
        let action = "DELETEREPLICA&collection={}&shard=shard1";
        cloud
            .post(&format!("admin/collections?action={action}&replica={replica}"), json!({}))
            .await;
    }
    assert!(matches!(index.search(&query("cake")).await, Err(Error::Solr(_))));
    rebuild(&index, cakes(20)).await;
    assert_eq!(find(&index, "cake").await.len(), 20);
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn a_node_that_fails_is_passed_over() {
    let (cloud, index) = solr().await;
    put(&index, cakes(1)).await;
    let broken = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut config = cloud.config.clone();
    config.urls.extend(vec![format!("http://{}/solr", broken.local_addr().unwrap()); 20]);
    std::thread::spawn(move || broken.incoming().for_each(drop));
    for _ in 0..3 {
        let index = Solr::new(&config, &cloud.trust, &cloud.prefix).unwrap();
        assert_eq!(find(&index, "cake").await, [1]);
    }
}

#[tokio::test]
#[ignore = "needs a fleet"]
async fn answers_are_those_of_the_embedded_index_down_to_the_last_page() {
    let ((_cloud, solr), (_folder, tantivy)) = (solr().await, tantivy());
    let rng = &mut StdRng::seed_from_u64(4);
    // So few letters that most words are a typo away from others.
    let word = |rng: &mut StdRng| -> String {
        let length = rng.random_range(2..9);
        (0..length).map(|_| *['a', 'b', 's', 'e', 'ж', '𐐨'].choose(rng).unwrap()).collect()
    };
    let documents: Vec<Document> = (0..10_100)
        .map(|id| Document {
            saves: rng.random_range(0..9),
            time: rng.random_range(0..50) * 100_000,
            ..pin(id, &word(rng), &format!("{} #{}", word(rng), word(rng)))
        })
        .collect();
    put(&solr, documents.clone()).await;
    put(&tantivy, documents).await;
    let mut queries = vec![Query { offset: MAX_RESULTS - 20, ..query("") }];
    for _ in 0..120 {
        let text: Vec<String> = (0..rng.random_range(1..4)).map(|_| word(rng)).collect();
        let order = *[Order::Best, Order::Best, Order::Newest, Order::Popular].choose(rng).unwrap();
        queries.push(Query { order, typing: rng.random(), limit: 50, ..query(&text.join(" ")) });
    }
    for query in queries {
        let expected = tantivy.search(&query).await.unwrap();
        assert_eq!(solr.search(&query).await.unwrap(), expected, "{query:?}");
    }
}

//! The Solr client when there is no Solr to talk to.

use std::net::TcpListener;

use pinloft_search::{Error, Index, Solr};
use pinloft_store::fleet::{SolrConfig, Trust};

use crate::fixtures::query;

fn solr(url: String) -> Result<Solr, Error> {
    let config = SolrConfig { urls: vec![url], user: None, password: None, shards: 2, replicas: 1 };
    Solr::new(&config, &Trust::default(), "")
}

#[test]
fn a_wrong_url_is_refused_without_showing_its_password() {
    for url in ["solr1:8983", "https://anna:hunter2@solr1/solr", ""] {
        let error = solr(url.into()).err().unwrap().to_string();
        assert!(error.contains("solr.urls") && !error.contains("hunter2"), "{error}");
    }
}

#[tokio::test]
async fn a_node_that_hangs_is_an_error_and_is_then_left_alone() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let index = solr(format!("http://{}/solr", silent.local_addr().unwrap())).unwrap();
    let error = index.search(&query("cake")).await.unwrap_err().to_string();
    assert!(error.contains("timed out"), "{error}");
    assert!(index.apply(Vec::new()).await.is_err());
    assert!(index.is_complete().await.is_err());
    silent.set_nonblocking(true).unwrap();
    assert_eq!(silent.incoming().map_while(Result::ok).count(), 1);
}

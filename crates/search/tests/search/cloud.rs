//! A collection of a test's own in the Solr of `$PINLOFT_TEST_FLEET`.

use pinloft_search::Solr;
use pinloft_store::fleet::{Config, SolrConfig, Trust};
use serde_json::Value;

/// Deletes the collection when dropped.
pub struct Cloud {
    pub config: SolrConfig,
    pub trust: Trust,
    pub prefix: String,
}

/// An empty index, with the guard that must outlive it.
pub async fn solr() -> (Cloud, Solr) {
    let cloud = Cloud::new();
    let index = cloud.process();
    index.create().await.unwrap();
    (cloud, index)
}

impl Cloud {
    pub fn new() -> Cloud {
        let path = std::env::var_os("PINLOFT_TEST_FLEET").unwrap();
        let Config { trust, fleet, .. } = Config::read(path.as_ref()).unwrap();
        let config = fleet.unwrap().solr;
        assert!(config.shards >= 2);
        Cloud { config, trust, prefix: format!("t{:x}_", rand::random::<u64>()) }
    }

    /// The index as one more process has it.
    pub fn process(&self) -> Solr {
        Solr::new(&self.config, &self.trust, &self.prefix).unwrap()
    }

    /// Goes behind the index's back. `{}` in the path stands for the collection.
    pub async fn post(&self, path: &str, body: Value) -> Value {
        let pem = self.trust.ca_pem.as_deref().unwrap_or_default();
        let authorities = reqwest::Certificate::from_pem_bundle(pem).unwrap();
        let client = reqwest::Client::builder().no_proxy().tls_certs_merge(authorities);
        let path = path.replace("{}", &format!("{}search", self.prefix));
        let mut request = client.build().unwrap().post(format!("{}/{path}", self.config.urls[0]));
        if let (Some(user), Some(password)) = (&self.config.user, &self.config.password) {
            request = request.basic_auth(user, Some(password.reveal()));
        }
        request.json(&body).send().await.unwrap().error_for_status().unwrap().json().await.unwrap()
    }
}

impl Drop for Cloud {
    fn drop(&mut self) {
        // The test's own runtime cannot be blocked on from inside.
        let destroy = || tokio::runtime::Runtime::new().unwrap().block_on(self.process().destroy());
        let destroyed = std::thread::scope(|scope| scope.spawn(destroy).join().unwrap());
        assert!(std::thread::panicking() || destroyed.is_ok(), "{destroyed:?}");
    }
}

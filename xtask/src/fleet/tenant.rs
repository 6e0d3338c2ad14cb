//! One test's site on the running servers: their config file, with a prefix of its own.

use std::{
    env, fs,
    net::SocketAddr,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{CONFIG, Etc, etc::random_hex};
use crate::{server::Server, workspace::output};

/// Set to `fleet`, it moves the behaviour suites from an embedded site to the fleet.
pub const ON: &str = "PINLOFT_TEST_ON";

pub fn on_the_fleet() -> bool {
    env::var(ON).is_ok_and(|on| on == "fleet")
}

pub struct Tenant {
    pub etc: Etc,
    pub prefix: String,
    settings: Value,
    folder: TempDir,
}

impl Tenant {
    pub fn new() -> Result<Self> {
        let hint = || format!("set {CONFIG} as `cargo xtask fleet --servers` prints it");
        let shared = PathBuf::from(env::var_os(CONFIG).with_context(hint)?);
        let mut tenant = Self {
            etc: Etc::beside(&shared),
            prefix: format!("t{}_", random_hex(5)?),
            settings: toml::from_str(&fs::read_to_string(&shared).with_context(hint)?)?,
            folder: TempDir::with_prefix("pinloft-")?,
        };
        tenant.set("", "prefix", json!(tenant.prefix))?;
        Ok(tenant)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn config(&self) -> PathBuf {
        self.folder().join("pinloft.toml")
    }

    /// `table` is a JSON pointer, such as `/redis`. Null removes the key.
    pub fn set(&mut self, table: &str, key: &str, value: Value) -> Result<()> {
        let table = self.settings.pointer_mut(table).and_then(Value::as_object_mut);
        let table = table.context("the config has no such table")?;
        table.insert(key.into(), value);
        table.retain(|_, value| !value.is_null());
        Ok(fs::write(self.config(), toml::to_string(&self.settings)?)?)
    }

    /// Takes other servers for `memcached` or `redis`.
    pub fn use_nodes(&mut self, kind: &str, nodes: &[Server]) -> Result<()> {
        let addresses = nodes.iter().map(|node| node.berth.address.to_string());
        self.set(&format!("/{kind}"), "nodes", addresses.collect())
    }

    /// Takes other MySQL hosts: each primary, then its standby.
    pub fn use_pairs(&mut self, hosts: &[Server]) -> Result<()> {
        let pair = |[primary, standby]: &[Server; 2]| json!({"primary": primary.berth.address, "standby": standby.berth.address});
        self.set("/mysql", "pairs", hosts.as_chunks().0.iter().map(pair).collect())
    }

    /// `role` is `primary` or `standby`.
    pub fn host(&self, pair: usize, role: &str) -> Result<SocketAddr> {
        Ok(self.text(&format!("/mysql/pairs/{pair}/{role}"))?.parse()?)
    }

    pub fn text(&self, pointer: &str) -> Result<&str> {
        let value = self.settings.pointer(pointer).and_then(Value::as_str);
        value.with_context(|| format!("the config has no {pointer}"))
    }

    /// The names of the site's first thousand files in the bucket.
    pub fn files(&self) -> Result<Vec<String>> {
        let (endpoint, prefix) = (self.text("/s3/endpoint")?, &self.prefix);
        let mut list =
            self.etc.curl("s3", &format!("{endpoint}/pictures?list-type=2&prefix={prefix}"))?;
        list.args(["--aws-sigv4", "aws:amz:us-east-1:s3"]);
        let listing = output(list.args(["--header", "x-amz-content-sha256: UNSIGNED-PAYLOAD"]))?;
        let keys = listing.split("<Key>").filter_map(|rest| rest.split_once("</Key>"));
        Ok(keys.map(|(key, _)| key.into()).collect())
    }

    /// An action of Solr's Collections API.
    fn solr(&self, action: &str) -> Result<Value> {
        let url = format!("{}/admin/collections?action={action}", self.text("/solr/urls/0")?);
        Ok(serde_json::from_str(&output(&mut self.etc.curl("solr", &url)?)?)?)
    }

    pub fn collections(&self) -> Result<Vec<String>> {
        let listed = self.solr("LIST")?.get("collections").cloned().unwrap_or_default();
        let names: Vec<String> = serde_json::from_value(listed)?;
        Ok(names.into_iter().filter(|name| name.starts_with(&self.prefix)).collect())
    }

    /// Deletes every document, and leaves the collection.
    pub fn empty_search(&self) -> Result<()> {
        let url =
            format!("{}/{}search/update?commit=true", self.text("/solr/urls/0")?, self.prefix);
        let everything = r#"{"delete": {"query": "*:*"}}"#;
        output(self.etc.curl("solr", &url)?.args(["--json", everything])).map(drop)
    }

    pub fn delete_collections(&self) -> Result<()> {
        let delete = |name: &String| self.solr(&format!("DELETE&name={name}")).map(drop);
        self.collections()?.iter().try_for_each(delete)
    }
}

/// Each collection takes Solr's memory for as long as it exists. The rest only takes disk.
impl Drop for Tenant {
    fn drop(&mut self) {
        _ = self.delete_collections();
    }
}

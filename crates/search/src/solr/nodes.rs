//! Sends a request to whichever Solr node will answer it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pinloft_store::fleet::{SolrConfig, Trust, choose_cryptography};
use reqwest::{Certificate, Client, RequestBuilder, StatusCode, Url, redirect};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Error;

pub const READ_TIME: Duration = Duration::from_secs(5);
const CONNECT_TIME: Duration = Duration::from_secs(2);
/// How long a node that hung is left alone.
const REST: Duration = Duration::from_secs(1);
/// Below the two minutes after which Solr closes an idle connection.
const IDLE_TIME: Duration = Duration::from_secs(60);

pub struct Nodes {
    client: Client,
    config: SolrConfig,
    nodes: Vec<Node>,
    /// The node that answered last, which is asked first.
    preferred: AtomicUsize,
}

struct Node {
    url: String,
    /// Set from the time it hangs until it answers.
    rests_until: Mutex<Option<Instant>>,
}

pub struct Failure {
    /// Missing when no reply came.
    pub status: Option<StatusCode>,
    message: String,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error::Solr(failure.message)
    }
}

impl Nodes {
    pub fn new(config: &SolrConfig, trust: &Trust) -> Result<Nodes, Error> {
        choose_cryptography();
        let unusable = |error| Error::Solr(root_cause(&error));
        let authorities = Certificate::from_pem_bundle(trust.ca_pem.as_deref().unwrap_or_default());
        let client = Client::builder()
            .no_proxy()
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIME)
            .pool_idle_timeout(IDLE_TIME)
            .tls_certs_merge(authorities.map_err(unusable)?);
        Ok(Nodes {
            client: client.build().map_err(unusable)?,
            config: config.clone(),
            nodes: config.urls.iter().map(|url| Node::new(url)).collect::<Result<_, _>>()?,
            preferred: AtomicUsize::new(rand::random_range(0..config.urls.len().max(1))),
        })
    }

    /// The request may be carried out more than once. Each node is given `time` for it.
    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        time: Duration,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<T, Failure> {
        let mut failure = Failure { status: None, message: "no node is answering".into() };
        let first = self.preferred.load(Ordering::Relaxed);
        for (at, node) in self.nodes.iter().enumerate().cycle().skip(first).take(self.nodes.len()) {
            if !node.may_be_asked() {
                continue;
            }
            let mut request = self.client.post(format!("{}/{path}", node.url)).timeout(time);
            if let Some(user) = &self.config.user {
                request =
                    request.basic_auth(user, self.config.password.as_ref().map(|p| p.reveal()));
            }
            match node.ask(fill(request)).await {
                Ok(reply) => {
                    self.preferred.store(at, Ordering::Relaxed);
                    return Ok(reply);
                }
                Err(refusal) if refusal.is_final() => return Err(refusal),
                Err(other) => failure = other,
            }
        }
        Err(failure)
    }
}

impl Failure {
    /// Whether every node would say the same. One that is starting or stopping answers 404.
    fn is_final(&self) -> bool {
        self.status.is_some_and(|status| matches!(status.as_u16(), 400 | 401 | 403 | 409))
    }
}

impl Node {
    fn new(url: &str) -> Result<Node, Error> {
        let plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.username().is_empty()
                && url.password().is_none()
                && url.query().is_none()
        };
        // Not quoted, since it may hold a password.
        let wrong = "each of solr.urls is like https://host:8983/solr, with no user or password";
        let url = Url::parse(url).ok().filter(plain).ok_or_else(|| Error::Solr(wrong.into()))?;
        Ok(Node { url: url.as_str().trim_end_matches('/').into(), rests_until: Mutex::new(None) })
    }

    /// After a rest one request finds out whether it is back, while the others pass it by.
    fn may_be_asked(&self) -> bool {
        let (mut rests_until, now) = (self.rests_until.lock(), Instant::now());
        let rested = rests_until.is_none_or(|until| until <= now);
        if rested && rests_until.is_some() {
            *rests_until = Some(now + READ_TIME);
        }
        rested
    }

    async fn ask<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T, Failure> {
        let reply = async {
            let reply = request.send().await?;
            Ok::<_, reqwest::Error>((reply.status(), reply.bytes().await?))
        };
        let reply = reply.await;
        let hung = reply.as_ref().is_err_and(reqwest::Error::is_timeout);
        *self.rests_until.lock() = hung.then(|| Instant::now() + REST);
        let failure = |status, cause| Failure { status, message: format!("{}: {cause}", self.url) };
        let (status, body) = reply.map_err(|error| failure(None, root_cause(&error)))?;
        if !status.is_success() {
            return Err(failure(Some(status), format!("{status}: {:.300}", reason(status, &body))));
        }
        serde_json::from_slice(&body)
            .map_err(|error| failure(Some(status), format!("an unexpected reply: {error}")))
    }
}

/// Solr's own errors are JSON, and those of the web server in front of it are pages.
fn reason(status: StatusCode, body: &[u8]) -> String {
    let reply: Value = serde_json::from_slice(body).unwrap_or_default();
    let hint = match status.as_u16() {
        401 | 403 => "check solr.user and solr.password",
        404 | 405 => "the collection is missing, or the address is not Solr's",
        _ => "no reason was given",
    };
    reply.pointer("/error/msg").and_then(Value::as_str).unwrap_or(hint).into()
}

fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

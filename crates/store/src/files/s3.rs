//! How an S3 server is reached, and what its refusals mean.

use std::time::Duration;

use object_store::{
    ClientOptions, RetryConfig,
    aws::AmazonS3Builder,
    client::{HttpClient, HttpConnector},
};
use reqwest::{Certificate, Url, redirect::Policy};

use crate::{
    Error, Result,
    fleet::{S3Config, Trust, choose_cryptography},
};

const CONNECT_WITHIN: Duration = Duration::from_secs(2);

/// The library's own client would take a proxy from the environment, and cut off long downloads.
#[derive(Debug)]
struct Direct(reqwest::Client);

impl HttpConnector for Direct {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.0.clone()))
    }
}

/// Always has the config's keys, since without any the library would ask the instance's metadata.
pub(super) fn client(
    config: &S3Config,
    trust: &Trust,
    patience: Duration,
) -> Result<AmazonS3Builder> {
    choose_cryptography();
    let wrong = |error: reqwest::Error| Error::Config(format!("[s3]: {error}"));
    let authorities = Certificate::from_pem_bundle(trust.ca_pem.as_deref().unwrap_or_default());
    let http = reqwest::Client::builder()
        .no_proxy()
        .redirect(Policy::none())
        .tls_certs_merge(authorities.map_err(wrong)?)
        .connect_timeout(CONNECT_WITHIN)
        .read_timeout(patience);
    // By default it would go on trying for three minutes.
    let retry = RetryConfig { max_retries: 2, retry_timeout: CONNECT_WITHIN, ..Default::default() };
    let mut builder = AmazonS3Builder::new()
        .with_bucket_name(&config.bucket)
        .with_access_key_id(config.access_key.reveal())
        .with_secret_access_key(config.secret_key.reveal())
        .with_retry(retry)
        .with_disable_bulk_delete(true)
        .with_http_connector(Direct(http.build().map_err(wrong)?));
    if let Some(region) = &config.region {
        builder = builder.with_region(region);
    }
    let Some(endpoint) = &config.endpoint else { return Ok(builder) };
    let plain =
        |url: &Url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@');
    let url = Url::parse(endpoint).ok().filter(plain).ok_or_else(|| {
        Error::Config("s3.endpoint is an http:// or https:// address, with no user".into())
    })?;
    Ok(builder.with_allow_http(url.scheme() == "http").with_endpoint(url))
}

/// A missing bucket has the same status, and must not pass for a deleted picture.
pub(super) fn is_missing_file(error: &object_store::Error) -> bool {
    matches!(error, object_store::Error::NotFound { .. })
        && !error.to_string().contains("NoSuchBucket")
}

pub(super) fn explain(config: &S3Config, error: &object_store::Error) -> Error {
    use object_store::Error::{Generic, PermissionDenied, Unauthenticated};
    let bucket = &config.bucket;
    // A server's answer may quote the key. The library gives its status only as text.
    let cause = format!("S3: {error}").replace(config.access_key.reveal(), "(key)");
    let status = cause.split_once("status code: ").and_then(|(_, rest)| rest.get(..3));
    let passing = status.is_none_or(|status| status.starts_with('5') || status == "429");
    match error {
        PermissionDenied { .. } | Unauthenticated { .. } => {
            Error::Config(format!("S3 refuses s3.access_key and s3.secret_key for {bucket}"))
        }
        _ if cause.contains("NoSuchBucket") => {
            Error::Config(format!("there is no bucket {bucket}; create it, and keep it private"))
        }
        Generic { .. } if passing => Error::Unavailable(cause),
        _ => Error::Failed(cause),
    }
}

//! Another site's picture, passed on to a member. Pages load nothing from another host, which
//! would tell that host who is looking.

use axum::{
    body::Body,
    extract::Query,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use pinloft_domain::{Found, Preview, WebPage};
use serde::Deserialize;

use crate::pages::{asked::Signed, parts::address::encoded, reply::Result};

#[derive(Deserialize)]
pub struct Wanted {
    url: String,
    #[serde(default)]
    page: String,
}

pub fn address(picture: &Found, page: &WebPage) -> String {
    format!(
        "/save/preview?url={}&page={}",
        encoded(picture.url.as_str()),
        encoded(page.url.as_str())
    )
}

/// The type comes from the bytes, and none of the other site's headers is passed on.
pub async fn show(Signed(member): Signed, Query(wanted): Query<Wanted>) -> Result<Response> {
    let Preview { format, body } = member.preview(&wanted.url, &wanted.page).await?;
    let chunks = stream::try_unfold(body, |mut body| async move {
        body.chunk().await.map(|chunk| chunk.map(|chunk| (chunk, body)))
    });
    let described = [(CONTENT_TYPE, format.mime()), (CACHE_CONTROL, "private, max-age=600")];
    let kept_here = [("cross-origin-resource-policy", "same-origin")];
    Ok((described, kept_here, Body::from_stream(chunks)).into_response())
}

//! `/media`: picture files, authorised like the page that shows them.

mod address;

use std::ops::{Bound, Range};

use axum::{
    body::Body,
    extract::{Request, State},
    http::{
        HeaderMap, HeaderValue, StatusCode, Uri,
        header::{
            ACCEPT_RANGES, CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE, ETAG,
            IF_NONE_MATCH,
        },
    },
    response::{IntoResponse, Response},
};
use headers::{ContentRange, HeaderMapExt};
use pinloft_domain::{CredentialKind, Error, Result};

pub use self::address::Address;
use crate::{App, client::text, failure::Failure, session};

/// How a picture may be kept, and its tag. The file at an address never changes, but the tag does:
/// a shared cache that revalidated on the owner's request would renew its public copy for everyone.
/// Such a cache counts whole seconds from when the answer reaches it, so it gets under a minute.
const PUBLIC: (&str, &str) = ("public, max-age=60, s-maxage=55", "\"public\"");
const PRIVATE: (&str, &str) = ("private, max-age=60", "\"private\"");

pub async fn picture(State(app): State<App>, request: Request) -> Response {
    let (request, _) = request.into_parts();
    send(&app, &request.uri, &request.headers).await.unwrap_or_else(|error| {
        let Failure { status, message, .. } = Failure::from(&error);
        (status, [(CACHE_CONTROL, "no-store")], message).into_response()
    })
}

async fn send(app: &App, uri: &Uri, asked: &HeaderMap) -> Result<Response> {
    let address = Address::parse(uri).ok_or(Error::NotFound("Picture"))?;
    let viewer = match session::bearer_token(asked) {
        Some(token) => app.site.viewer(CredentialKind::Token, token).await?,
        None => session::viewer(app, asked).await?,
    };
    let file = viewer.picture_file(address.image, address.variant, address.used_as).await?;
    let mut response = Response::new(Body::empty());
    let headers = response.headers_mut();
    let (keeping, tag) = if file.is_public { PUBLIC } else { PRIVATE };
    headers.insert(CACHE_CONTROL, HeaderValue::from_static(keeping));
    headers.insert(ETAG, HeaderValue::from_static(tag));
    if text(asked, IF_NONE_MATCH).contains(tag) {
        return Ok((StatusCode::NOT_MODIFIED, response).into_response());
    }
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(file.format.mime()));
    headers.insert(ACCEPT_RANGES, HeaderValue::from_static("bytes"));
    if address.download {
        let name = format!("attachment; filename={}.{}", address.image, file.format.extension());
        headers.extend(HeaderValue::try_from(name).map(|name| (CONTENT_DISPOSITION, name)));
    }
    let part = part_wanted(asked, file.bytes);
    let range = part.clone().unwrap_or(0..file.bytes);
    headers.insert(CONTENT_LENGTH, range.end.saturating_sub(range.start).into());
    if let Some(part) = part {
        let Some(part) = (!part.is_empty()).then(|| ContentRange::bytes(part, file.bytes)) else {
            headers.typed_insert(ContentRange::unsatisfied_bytes(file.bytes));
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, response).into_response());
        };
        headers.typed_insert(part.map_err(|error| Error::Internal(error.to_string()))?);
        *response.status_mut() = StatusCode::PARTIAL_CONTENT;
    }
    *response.body_mut() = Body::from_stream(app.site.read_picture(&file, range).await?);
    Ok(response)
}

/// The first range asked for, cut to the file. Empty if it lies outside.
fn part_wanted(asked: &HeaderMap, length: u64) -> Option<Range<u64>> {
    match asked.typed_get::<headers::Range>()?.satisfiable_ranges(length).next()? {
        (Bound::Included(first), Bound::Included(last)) => {
            Some(first..length.min(last.saturating_add(1)))
        }
        (Bound::Included(first), _) => Some(first..length),
        _ => None,
    }
}

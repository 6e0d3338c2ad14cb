//! The JSON that the API answers with. Shapes borrow from the views, which only the visibility
//! rule can make.

mod board;
mod media;
mod person;
mod pin;

use std::fmt::{self, Display};

use axum::{
    http::{
        HeaderValue, StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use pinloft_domain::{Error, Time, Viewer};
use serde::{Serialize, Serializer};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type},
};

pub use self::{
    board::{Board, Privacy},
    person::{Named, UserSummary},
    pin::{Pin, PinMetrics},
};
use super::Reply;
use crate::{Origin, media::Address};

#[derive(Serialize, ToSchema)]
pub struct Page<T> {
    items: Vec<T>,
    /// `null` on the last page.
    bookmark: Option<String>,
    /// Present if a server is down, and items or their details may be left out for that reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    incomplete: Option<bool>,
}

impl<T: Serialize> Page<T> {
    pub fn new(
        viewer: &Viewer,
        items: impl IntoIterator<Item = T>,
        bookmark: Option<String>,
    ) -> Self {
        let incomplete = viewer.is_incomplete().then_some(true);
        Self { items: items.into_iter().collect(), bookmark, incomplete }
    }

    pub fn reply(&self) -> Reply {
        json(StatusCode::OK, self, self.items.len())
    }
}

pub fn page<'a, V, T: Serialize>(
    viewer: &Viewer,
    page: &'a pinloft_domain::Page<V>,
    shape: impl FnMut(&'a V) -> T,
) -> Reply {
    Page::new(viewer, page.items.iter().map(shape), page.bookmark.clone()).reply()
}

/// A list that is never long enough to need a second page.
pub fn whole<T: Serialize>(viewer: &Viewer, items: impl IntoIterator<Item = T>) -> Reply {
    Page::new(viewer, items, None).reply()
}

pub fn ok(shape: &impl Serialize) -> Reply {
    json(StatusCode::OK, shape, 1)
}

pub fn created(shape: &impl Serialize) -> Reply {
    json(StatusCode::CREATED, shape, 1)
}

pub fn done((): ()) -> Reply {
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// `items` sizes the buffer, so that a page is not copied as it grows.
pub fn json(status: StatusCode, shape: &impl Serialize, items: usize) -> Reply {
    let mut body = Vec::with_capacity(1400 * items);
    serde_json::to_writer(&mut body, shape).map_err(|error| Error::Internal(error.to_string()))?;
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response)
}

/// Pinterest gives `null` for a text that is not set.
pub fn unless_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

/// A value that is written as its text, without being made into a `String` first.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A picture's whole address.
pub struct Url<'a>(&'a Origin, Address);

pub fn url(origin: &Origin, address: Address) -> Text<Url<'_>> {
    Text(Url(origin, address))
}

impl Display for Url<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str())?;
        self.1.fmt(f)
    }
}

/// In UTC, to the second.
pub struct Moment(pub Time);

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&jiff::Timestamp::from_second(self.0.seconds()).unwrap_or_default())
    }
}

impl ToSchema for Moment {}
impl PartialSchema for Moment {
    fn schema() -> RefOr<Schema> {
        let format = SchemaFormat::KnownFormat(KnownFormat::DateTime);
        ObjectBuilder::new().schema_type(Type::String).format(Some(format)).into()
    }
}

//! A page's own content, and what the frame around it needs to know.

use askama::Template;
use axum::{
    Extension,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};

use super::{Problem, Result};
use crate::{failure::Failure, media::Address};

#[derive(Clone, Default)]
pub struct Screen {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub title: String,
    pub body: String,
    /// Which link of the bar leads here.
    pub place: &'static str,
    /// What the search box holds.
    pub query: String,
    /// The address of its RSS feed.
    pub feed: Option<String>,
    /// Only for what a signed-out stranger may see.
    pub preview: Option<Preview>,
    /// Why the form in the body is being shown again.
    pub refusal: Option<String>,
}

/// Open Graph tags, from which other sites and apps show a link.
#[derive(Clone)]
pub struct Preview {
    pub address: String,
    pub description: String,
    pub picture: Option<Address>,
}

impl Screen {
    pub fn new(title: impl Into<String>, body: &impl Template) -> Result<Self> {
        Ok(Self { title: title.into(), body: body.render()?, ..Self::default() })
    }

    pub fn refused(self, problem: Problem) -> Self {
        let Failure { status, headers, message } = problem.failure();
        Self { status, headers, refusal: Some(message), ..self }
    }
}

impl IntoResponse for Screen {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

//! The answer to a change: where to go next, and what to say there.

use axum::{
    Extension,
    response::{IntoResponse, Response},
};

use super::Notice;

#[derive(Clone)]
pub struct Done {
    /// `None` for the page that the form was on.
    pub(super) to: Option<String>,
    pub(super) notice: Option<Notice>,
}

impl Done {
    pub fn to(address: impl Into<String>) -> Self {
        Self { to: Some(address.into()), notice: None }
    }

    pub fn back() -> Self {
        Self { to: None, notice: None }
    }

    pub fn saying(self, notice: impl Into<Notice>) -> Self {
        Self { notice: Some(notice.into()), ..self }
    }
}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

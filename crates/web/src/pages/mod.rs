//! The pages.

use axum::http::StatusCode;

use crate::routes::Routes;

pub fn routes() -> Routes {
    Routes::default()
}

pub async fn not_found() -> StatusCode {
    StatusCode::NOT_FOUND
}

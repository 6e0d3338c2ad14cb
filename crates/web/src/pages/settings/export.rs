//! Downloading an account or a board.

use askama::Template;
use axum::{
    body::Body,
    extract::Path,
    http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pinloft_domain::{Board, Error, ExportPlan, Id};
use tokio::sync::mpsc;

use super::EXPORT;
use crate::pages::{
    asked::Signed,
    reply::{Result, Screen},
};

#[derive(Template)]
#[template(path = "settings/export.html")]
struct ExportPage;

pub async fn show(Signed(member): Signed) -> Result<Screen> {
    EXPORT.screen(&member, &ExportPage)
}

pub async fn account(Signed(member): Signed) -> Result<Response> {
    Ok(download(member.export_account().await?))
}

pub async fn board(Signed(member): Signed, Path(id): Path<Id<Board>>) -> Result<Response> {
    Ok(download(member.export_board(id).await?))
}

fn download(plan: ExportPlan) -> Response {
    let name = format!("pinloft-{}.zip", utf8_percent_encode(&plan.name(), NON_ALPHANUMERIC));
    let (sender, mut pieces) = mpsc::channel(2);
    let writing = tokio::spawn(plan.write(sender, &|_| ()));
    // A failure breaks the connection, so that the browser does not keep half a zip as a whole one.
    let ending = stream::once(async {
        let written = writing.await.map_err(Error::from).flatten();
        written.map(|_| Vec::new()).inspect_err(|error| tracing::warn!(%error, "an export failed"))
    });
    let body = stream::poll_fn(move |context| pieces.poll_recv(context)).map(Ok).chain(ending);
    let headers = [
        (CONTENT_TYPE, "application/zip".into()),
        (CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}")),
        (CACHE_CONTROL, "no-store".into()),
    ];
    (headers, Body::from_stream(body)).into_response()
}

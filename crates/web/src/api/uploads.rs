//! `/media`: clips that are uploaded first and pinned afterwards.

use axum::extract::{Request, State};
use pinloft_domain::{Id, Paging, Upload, UploadState};
use serde::{Deserialize, Serialize};
use tempfile::TempPath;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Api, Reply,
    request::{Caller, Json, Pages, Path},
    shapes::{Page, created, done, ok, page},
};
use crate::{App, upload::FileForm};

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(list_media, register_media))
        .routes(routes!(get_media))
        .routes(routes!(send_media))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum MediaType {
    Video,
}

#[derive(Serialize, ToSchema)]
struct Media {
    #[schema(value_type = String)]
    media_id: Id<Upload>,
    media_type: MediaType,
    /// `registered`, `succeeded` or `failed`.
    status: &'static str,
}

fn shape(upload: &Upload) -> Media {
    let status = match upload.state {
        UploadState::Awaited => "registered",
        UploadState::Failed => "failed",
        UploadState::Ready(_) => "succeeded",
    };
    Media { media_id: upload.id, media_type: MediaType::Video, status }
}

#[derive(Deserialize, ToSchema)]
struct MediaCreate {
    media_type: MediaType,
}

#[derive(Serialize, ToSchema)]
struct MediaUpload {
    #[schema(value_type = String)]
    media_id: Id<Upload>,
    media_type: MediaType,
    /// Takes the file once, within a day, and needs no token.
    upload_url: String,
    /// Pinterest's clients send these back with the file. They are not needed.
    upload_parameters: UploadParameters,
}

#[derive(Serialize, ToSchema)]
struct UploadParameters {
    #[serde(rename = "Content-Type")]
    content_type: &'static str,
    key: String,
}

/// Ask for an address to upload a clip to
#[utoipa::path(post, path = "/v5/media", request_body = MediaCreate,
    responses((status = CREATED, body = MediaUpload)))]
async fn register_media(caller: Caller, Json(new): Json<MediaCreate>) -> Reply {
    let (media_id, key) = caller.register_upload().await?;
    created(&MediaUpload {
        media_id,
        media_type: new.media_type,
        upload_url: format!("{}/v5/media_uploads/{key}", caller.origin),
        upload_parameters: UploadParameters { content_type: "multipart/form-data", key },
    })
}

/// List the caller's uploads of the last day
#[utoipa::path(get, path = "/v5/media", params(Pages), responses((status = OK, body = Page<Media>)))]
async fn list_media(caller: Caller, paging: Paging) -> Reply {
    page(&caller, &caller.upload_page(&paging).await?, shape)
}

/// Get an upload's status
#[utoipa::path(get, path = "/v5/media/{media_id}", responses((status = OK, body = Media)))]
async fn get_media(caller: Caller, Path(id): Path<Id<Upload>>) -> Reply {
    ok(&shape(&caller.upload(id).await?))
}

#[derive(ToSchema)]
struct MediaFile {
    #[schema(value_type = String, format = Binary)]
    file: TempPath,
}

/// Send a clip to its `upload_url`
#[utoipa::path(post, path = "/v5/media_uploads/{key}",
    request_body(content = MediaFile, content_type = "multipart/form-data"),
    responses((status = NO_CONTENT)))]
async fn send_media(State(app): State<App>, Path(key): Path<String>, request: Request) -> Reply {
    let slot = app.site.upload_slot(&key).await?;
    let sent = MediaFile { file: FileForm::read(&app, request).await?.only_file()? };
    done(slot.fill(sent.file).await?)
}

//! Making a pin from a file: in JSON as Pinterest takes it, or as a multipart form.

use std::io::{self, BufWriter, Write};

use axum::{
    extract::{Request, State},
    http::header::CONTENT_TYPE,
};
use base64::{
    alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
    read::DecoderReader,
};
use pinloft_domain::{Error, PinText, Site};
use serde::Deserialize;
use tempfile::TempPath;
use tokio::task::spawn_blocking;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Api, Problem, Reply,
    arranging::Place,
    request::{Caller, Json},
    shapes::{Pin, created},
};
use crate::{
    App,
    client::text,
    upload::{FileForm, LARGEST_IN_MEMORY, spool_body},
};

pub fn routes() -> Api {
    Api::new().routes(routes!(create_pin))
}

#[derive(Deserialize, ToSchema)]
struct PinFields {
    #[serde(flatten)]
    to: Place,
    #[schema(max_length = 100)]
    title: Option<String>,
    #[schema(max_length = 800)]
    description: Option<String>,
    #[schema(max_length = 500)]
    alt_text: Option<String>,
    #[schema(max_length = 2048)]
    link: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct PinCreate {
    #[serde(flatten)]
    fields: PinFields,
    media_source: MediaSource,
}

/// The type of the picture is read from its bytes, so `content_type` is not needed.
#[derive(Deserialize, ToSchema)]
#[serde(tag = "source_type", rename_all = "snake_case")]
enum MediaSource {
    ImageBase64 { data: String },
}

#[derive(ToSchema)]
struct PinUpload {
    #[serde(flatten)]
    fields: PinFields,
    #[schema(value_type = String, format = Binary)]
    file: TempPath,
}

/// Pin a picture or a clip
#[utoipa::path(post, path = "/v5/pins",
    request_body(content((PinCreate = "application/json"), (PinUpload = "multipart/form-data"))),
    responses((status = CREATED, body = Pin)))]
async fn create_pin(State(app): State<App>, caller: Caller, request: Request) -> Reply {
    let content_type = text(request.headers(), CONTENT_TYPE).to_ascii_lowercase();
    let PinUpload { fields, file } = if content_type.starts_with("multipart/") {
        read_form(&app, request).await?
    } else {
        read_json(&app, request).await?
    };
    let text = PinText {
        title: fields.title.unwrap_or_default(),
        description: fields.description.unwrap_or_default(),
        alt_text: fields.alt_text.unwrap_or_default(),
        link: fields.link.unwrap_or_default(),
    };
    created(&Pin::one(&caller, &caller.create_pin(file, fields.to.into(), text).await?).await?)
}

async fn read_form(app: &App, request: Request) -> Result<PinUpload, Problem> {
    let FileForm { files, texts } = FileForm::read(app, request).await?;
    let Ok([(_, file)]) = <[_; 1]>::try_from(files) else {
        return Err(Problem::invalid("Send one file in each request."));
    };
    // A form sends a field that was left blank.
    let given = texts.into_iter().filter(|(_, text)| !text.is_empty());
    let fields = PinFields::deserialize(serde_json::Value::from_iter(given))
        .map_err(|error| Problem::invalid(format!("The form is wrong: {error}.")))?;
    Ok(PinUpload { fields, file })
}

/// The body waits on disk until there is memory to parse it.
async fn read_json(app: &App, request: Request) -> Result<PinUpload, Problem> {
    let body = spool_body(&app.site, request, LARGEST_IN_MEMORY.into()).await?;
    let length = body.metadata().map_err(Error::from)?.len();
    let _room = app.upload_memory.acquire_many(length.try_into().unwrap_or(0)).await;
    let site = app.site.clone();
    let parse = move || {
        let Json(PinCreate { fields, media_source: MediaSource::ImageBase64 { data } }) =
            Json::parse(&std::fs::read(&body).map_err(Error::from)?)?;
        Ok(PinUpload { fields, file: decode(&site, data)? })
    };
    spawn_blocking(parse).await.map_err(Error::from)?
}

/// Takes base64 as tools write it: wrapped in lines, without padding, or as a `data:` address.
fn decode(site: &Site, mut data: String) -> Result<TempPath, Error> {
    data.retain(|c| !c.is_ascii_whitespace());
    let data = data.split_once(";base64,").map_or(data.as_str(), |(_, data)| data);
    let padding = DecodePaddingMode::Indifferent;
    let config = GeneralPurposeConfig::new().with_decode_padding_mode(padding);
    let engine = GeneralPurpose::new(&alphabet::STANDARD, config);
    let (file, path) = site.scratch_file()?.into_parts();
    let mut file = BufWriter::with_capacity(1 << 16, file);
    match io::copy(&mut DecoderReader::new(data.as_bytes(), &engine), &mut file) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err(Error::Invalid(format!("media_source.data is not base64: {error}")))
        }
        copied => Ok(copied.and_then(|_| file.flush()).map(|()| path)?),
    }
}

//! Reading a form that carries files. The files go to disk as they arrive.

use std::collections::HashMap;

use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use pinloft_domain::Error;
use tempfile::TempPath;

use crate::{
    App,
    pages::reply::{Problem, Result},
    upload::{cut_off, spool},
};

/// Scripts send each file by itself. This bounds a form that is posted without them.
const MOST_PARTS: usize = 1000;
/// Of all the text fields together, which are kept in memory.
const MOST_TEXT: usize = 64 * 1024;

#[derive(Default)]
pub struct FileForm {
    /// With the names they had.
    pub files: Vec<(String, TempPath)>,
    texts: HashMap<String, String>,
}

impl FileForm {
    pub fn text(&self, name: &str) -> String {
        self.texts.get(name).cloned().unwrap_or_default()
    }
}

impl FromRequest<App> for FileForm {
    type Rejection = Problem;

    async fn from_request(mut request: Request, app: &App) -> Result<Self> {
        DefaultBodyLimit::disable().apply(&mut request);
        let mut parts = Multipart::from_request(request, app).await.map_err(cut_off)?;
        let (mut form, mut length) = (Self::default(), 0);
        for _ in 0..MOST_PARTS {
            let Some(mut part) = parts.next_field().await.map_err(cut_off)? else {
                let chosen = (!form.files.is_empty()).then_some(form);
                return Ok(chosen.ok_or_else(|| Error::Invalid("Choose a file first.".into()))?);
            };
            if let Some(name) = part.file_name() {
                form.files.push((name.chars().take(100).collect(), spool(&app.site, part).await?));
                continue;
            }
            let (name, mut text) =
                (part.name().unwrap_or_default().chars().take(100).collect(), Vec::new());
            while let Some(chunk) = part.chunk().await.map_err(cut_off)? {
                length += chunk.len();
                if length > MOST_TEXT {
                    return Err(Error::Invalid("The form's text is too long.".into()).into());
                }
                text.extend(chunk);
            }
            form.texts.insert(name, String::from_utf8_lossy(&text).into());
        }
        Err(Error::Invalid(format!("Send fewer than {MOST_PARTS} files at a time.")).into())
    }
}

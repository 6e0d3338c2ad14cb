//! Receiving a file. It goes straight to disk, so memory does not grow with uploads.

use std::{fmt::Display, pin::pin, time::Duration};

use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use pinloft_domain::{Error, MAX_FILE_BYTES, Result, Site};
use tempfile::TempPath;
use tokio::{io::AsyncWriteExt, time::timeout};

/// The limit of an upload that must be parsed in memory, and of all such uploads together.
pub const LARGEST_IN_MEMORY: u32 = 128 << 20;
const LONGEST_SILENCE: Duration = Duration::from_secs(120);

/// Writes a body, or a multipart field, to a scratch file. A route that reads `Multipart` needs
/// `DefaultBodyLimit::disable()`; the limit is kept here.
pub async fn spool(
    site: &Site,
    chunks: impl Stream<Item = Result<Bytes, impl Display>>,
) -> Result<TempPath> {
    spool_up_to(site, chunks, MAX_FILE_BYTES).await
}

pub async fn spool_up_to(
    site: &Site,
    chunks: impl Stream<Item = Result<Bytes, impl Display>>,
    limit: u64,
) -> Result<TempPath> {
    let (file, path) = site.scratch_file()?.into_parts();
    let mut file = tokio::fs::File::from_std(file);
    let mut chunks = pin!(chunks.map(|chunk| chunk.map_err(cut_off)));
    let mut length = 0;
    while let Some(chunk) = timeout(LONGEST_SILENCE, chunks.next()).await.map_err(cut_off)? {
        let chunk = chunk?;
        length += chunk.len() as u64;
        if length > limit {
            return Err(Error::Invalid(format!("The upload is larger than {} MiB.", limit >> 20)));
        }
        file.write_all(&chunk).await?;
    }
    file.flush().await?;
    Ok(path)
}

pub fn cut_off(cause: impl Display) -> Error {
    Error::Invalid(format!("The upload did not arrive whole ({cause}). Try again."))
}

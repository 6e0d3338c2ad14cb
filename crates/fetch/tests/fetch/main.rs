//! The fetcher, against servers that the tests start on loopback, and on pages held in memory.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

mod fuzz;
mod guard;
mod pages;
mod servers;

use pinloft_fetch::{Error, Fetcher};

/// The start of a PNG.
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn fetcher() -> Fetcher {
    Fetcher::new(vec!["127.0.0.1/32".parse().unwrap()])
}

async fn download(fetcher: &Fetcher, url: &str, referer: Option<&str>) -> Result<Vec<u8>, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fetcher.download(url, referer, file.path(), 1 << 20).await?;
    Ok(std::fs::read(file).unwrap())
}

//! Picture files, which are written once and never changed.

mod bucket;
mod s3;

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use async_trait::async_trait;
use bytes::Bytes;
use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use tempfile::TempPath;
use tokio::{io::AsyncReadExt, task::spawn_blocking};

pub use self::bucket::Bucket;
use crate::Result;

/// A file up to this size is read in place, which is quicker than handing it to another thread.
const CHUNK: usize = 256 * 1024;

pub type Content = BoxStream<'static, io::Result<Bytes>>;

/// Names are relative paths that the program made, never a user's text.
#[async_trait]
pub trait Files: Send + Sync {
    /// Takes over scratch files. They are durable on return.
    async fn put(&self, files: Vec<(String, TempPath)>) -> Result<()>;

    /// `None` if there is no such file. The range must lie within it.
    async fn read(&self, name: &str, range: Range<u64>) -> Result<Option<Content>>;

    /// In bytes. `None` if there is no such file.
    async fn size(&self, name: &str) -> Result<Option<u64>>;

    /// A name that is already gone is no error.
    async fn delete(&self, names: Vec<String>) -> Result<()>;
}

/// Files in a local folder, on the same file system as the scratch files.
pub struct Folder(pub PathBuf);

#[async_trait]
impl Files for Folder {
    async fn put(&self, files: Vec<(String, TempPath)>) -> Result<()> {
        let root = self.0.clone();
        spawn_blocking(move || {
            let mut folders = BTreeSet::new();
            for (name, file) in files {
                let path = root.join(name);
                File::open(&file)?.sync_all()?;
                fs::create_dir_all(path.parent().unwrap_or(&root))?;
                file.persist(&path).map_err(io::Error::from)?;
                let above = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&root));
                folders.extend(above.map(Path::to_owned));
            }
            Ok(folders.iter().try_for_each(|folder| File::open(folder)?.sync_all())?)
        })
        .await?
    }

    async fn read(&self, name: &str, range: Range<u64>) -> Result<Option<Content>> {
        let Some(mut file) = unless_missing(File::open(self.0.join(name)))? else {
            return Ok(None);
        };
        if range.start > 0 {
            file.seek(SeekFrom::Start(range.start))?;
        }
        let length = range.end.saturating_sub(range.start);
        if let Ok(length @ ..=CHUNK) = usize::try_from(length) {
            let mut bytes = vec![0; length];
            file.read_exact(&mut bytes)?;
            return Ok(Some(stream::iter([Ok(bytes.into())]).boxed()));
        }
        let file = tokio::fs::File::from_std(file).take(length);
        Ok(Some(tokio_util::io::ReaderStream::with_capacity(file, CHUNK).boxed()))
    }

    async fn size(&self, name: &str) -> Result<Option<u64>> {
        Ok(unless_missing(tokio::fs::metadata(self.0.join(name)).await)?.map(|file| file.len()))
    }

    async fn delete(&self, names: Vec<String>) -> Result<()> {
        for name in names {
            unless_missing(tokio::fs::remove_file(self.0.join(name)).await)?;
        }
        Ok(())
    }
}

pub(crate) fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

//! Files in a private S3 bucket.

use std::{io, ops::Range, time::Duration};

use async_trait::async_trait;
use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::{
    GetOptions, MultipartUpload, ObjectStore, ObjectStoreExt, aws::AmazonS3, path::Path,
};
use tempfile::TempPath;
use tokio::{fs::File, io::AsyncReadExt};

use super::s3;
use crate::{
    Content, Error, Files, Result,
    fleet::{S3Config, Trust},
};

/// A larger file goes up in parts, one at a time. S3 takes no part under 5 MiB but the last.
const PART: usize = 5 << 20;
const FILES_AT_ONCE: usize = 6;
/// The longest silence while a file is read, and the longest that one part may take to write.
const READ_PATIENCE: Duration = Duration::from_secs(5);
const WRITE_PATIENCE: Duration = Duration::from_secs(30);

pub struct Bucket {
    reader: AmazonS3,
    writer: AmazonS3,
    stranger: AmazonS3,
    config: S3Config,
    prefix: String,
}

impl Bucket {
    /// Sends nothing yet. `prefix` goes before every name.
    pub fn new(config: &S3Config, trust: &Trust, prefix: &str) -> Result<Self> {
        let reader = s3::client(config, trust, READ_PATIENCE)?;
        let writer = s3::client(config, trust, WRITE_PATIENCE)?;
        let stranger = reader.clone().with_skip_signature(true);
        let [reader, writer, stranger] = [reader, writer, stranger]
            .map(|client| client.build().map_err(|error| Error::Config(format!("[s3]: {error}"))));
        let (config, prefix) = (config.clone(), prefix.into());
        Ok(Self { reader: reader?, writer: writer?, stranger: stranger?, config, prefix })
    }

    /// Fails unless a file can be written, read and deleted, and cannot be read without credentials.
    pub async fn check(&self) -> Result<()> {
        let name = format!("probe-{:x}", rand::random::<u64>());
        let path = self.path(&name);
        self.writer.put(&path, name.clone().into()).await.map_err(|error| self.explain(error))?;
        let read = async { self.reader.get(&path).await?.bytes().await }.await;
        let unsigned = self.stranger.get(&path).await.map_err(|error| self.explain(error));
        let deleted = self.delete(vec![name.clone()]).await;
        let fault = if read.map_err(|error| self.explain(error))? != name {
            "does not give back what was written to it"
        } else {
            match unsigned {
                Ok(_) => "serves files without credentials, secret pictures too; make it private",
                Err(unanswered @ Error::Unavailable(_)) => return Err(unanswered),
                Err(_) => return deleted,
            }
        };
        Err(Error::Config(format!("the bucket {} {fault}", self.config.bucket)))
    }

    fn path(&self, name: &str) -> Path {
        format!("{}{name}", self.prefix).into()
    }

    fn explain(&self, error: object_store::Error) -> Error {
        s3::explain(&self.config, &error)
    }

    fn unless_missing<T>(&self, result: object_store::Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if s3::is_missing_file(&error) => Ok(None),
            other => other.map(Some).map_err(|error| self.explain(error)),
        }
    }

    async fn upload(&self, name: String, scratch: TempPath) -> Result<()> {
        let (path, mut file) = (self.path(&name), File::open(&scratch).await?);
        let length = usize::try_from(file.metadata().await?.len()).unwrap_or(usize::MAX);
        if length <= PART {
            let whole = next_part(&mut file, length).await?.into();
            return self.writer.put(&path, whole).await.map(drop).map_err(|e| self.explain(e));
        }
        let mut upload = self.writer.put_multipart(&path).await.map_err(|e| self.explain(e))?;
        let outcome = self.send_parts(&mut file, length, &mut *upload).await;
        if outcome.is_err() {
            tokio::spawn(async move { upload.abort().await });
        }
        outcome
    }

    async fn send_parts(
        &self,
        file: &mut File,
        length: usize,
        upload: &mut dyn MultipartUpload,
    ) -> Result<()> {
        for start in (0..length).step_by(PART) {
            let part = next_part(file, PART.min(length - start)).await?;
            upload.put_part(part.into()).await.map_err(|error| self.explain(error))?;
        }
        upload.complete().await.map(drop).map_err(|error| self.explain(error))
    }
}

async fn next_part(file: &mut File, length: usize) -> io::Result<Vec<u8>> {
    let mut part = vec![0; length];
    file.read_exact(&mut part).await.map(|_| part)
}

#[async_trait]
impl Files for Bucket {
    async fn put(&self, files: Vec<(String, TempPath)>) -> Result<()> {
        let uploads = stream::iter(files).map(|(name, file)| self.upload(name, file));
        uploads.buffer_unordered(FILES_AT_ONCE).try_collect().await
    }

    async fn read(&self, name: &str, range: Range<u64>) -> Result<Option<Content>> {
        // HTTP has no way to ask for an empty range.
        if range.is_empty() {
            return Ok(self.size(name).await?.map(|_| stream::empty().boxed()));
        }
        let options = GetOptions { range: Some(range.into()), ..GetOptions::default() };
        let found = self.unless_missing(self.reader.get_opts(&self.path(name), options).await)?;
        Ok(found.map(|file| file.into_stream().map_err(io::Error::other).boxed()))
    }

    async fn size(&self, name: &str) -> Result<Option<u64>> {
        Ok(self.unless_missing(self.reader.head(&self.path(name)).await)?.map(|file| file.size))
    }

    async fn delete(&self, names: Vec<String>) -> Result<()> {
        let deletes = stream::iter(names).map(|name| async move {
            self.unless_missing(self.writer.delete(&self.path(&name)).await).map(drop)
        });
        deletes.buffer_unordered(FILES_AT_ONCE).try_collect().await
    }
}

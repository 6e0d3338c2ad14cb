//! A zip archive that is sent on as it is written. Pictures do not shrink, so nothing is packed.

use std::{
    io::{self, Write},
    sync::Arc,
};

use parking_lot::Mutex;
use rawzip::{ZipArchiveWriter, ZipDataWriter, ZipEntryWriter, time::UtcDateTime};

/// Holds what has been written and not yet sent on.
#[derive(Clone, Default)]
pub struct Outlet(Arc<Mutex<Vec<u8>>>);

impl Outlet {
    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock())
    }
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Archive(ZipArchiveWriter<Outlet>);

pub struct ArchiveFile<'a>(ZipDataWriter<ZipEntryWriter<'a, Outlet>>);

impl Archive {
    pub fn new(outlet: Outlet) -> Self {
        Self(ZipArchiveWriter::new(outlet))
    }

    /// `modified` is in seconds since 1970.
    pub fn file(&mut self, path: &str, modified: i64) -> io::Result<ArchiveFile<'_>> {
        let file = self.0.new_file(path).last_modified(UtcDateTime::from_unix(modified));
        let (entry, counting) = file.unix_permissions(0o644).start().map_err(io::Error::other)?;
        Ok(ArchiveFile(counting.wrap(entry)))
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish().map(drop).map_err(io::Error::other)
    }
}

impl ArchiveFile<'_> {
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    pub fn finish(self) -> io::Result<()> {
        let (entry, summary) = self.0.finish().map_err(io::Error::other)?;
        entry.finish(summary).map(drop).map_err(io::Error::other)
    }
}

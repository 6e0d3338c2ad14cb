//! An embedded site's folder: its one owner, its format version and its layout.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::Write,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use crate::{Error, Kind, Result, Sqlite, files::unless_missing};

pub(crate) const FORMAT: u32 = 1;
const SHARDS: u16 = 16;
const LOCK: &str = "lock";
const CONTROL: &str = "control";
const DATABASES: &str = "shards";
const PICTURES: &str = "pictures";
const SCRATCH: &str = "incoming-uploads";
const SEARCH: &str = "search-index";
const FOLDERS: [&str; 5] = [CONTROL, DATABASES, PICTURES, SCRATCH, SEARCH];

/// A data directory that this process owns until the value is dropped or the process dies.
pub struct DataDir {
    root: PathBuf,
    is_new: bool,
    _lock: File,
}

impl DataDir {
    pub fn exists(root: &Path) -> bool {
        // A folder that cannot be read is left to `lock`, which names the cause.
        root.join("format").try_exists().unwrap_or(true)
    }

    /// The folder and the name of the socket by which other processes reach the owner.
    pub fn socket(root: &Path) -> (PathBuf, &'static str) {
        (root.join(CONTROL), "socket")
    }

    pub fn lock(root: &Path) -> Result<Self> {
        Self::try_lock(root).map_err(|error| match error {
            Error::Failed(cause) => Error::Failed(format!("{}: {cause}", root.display())),
            other => other,
        })
    }

    fn try_lock(root: &Path) -> Result<Self> {
        if root.is_file() {
            return Err(Error::Failed("it is a file, not a folder".into()));
        }
        if !root.join(LOCK).exists()
            && !Self::exists(root)
            && let Some(name) = FOLDERS.iter().find(|name| root.join(name).exists())
        {
            let cause = format!("it holds no site, but has a {name} of its own; choose another");
            return Err(Error::Config(format!("{}: {cause}", root.display())));
        }
        DirBuilder::new().recursive(true).mode(0o700).create(root)?;
        let lock = File::options().create(true).append(true).open(root.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(Error::InUse(root.into())),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
        let format = unless_missing(fs::read_to_string(root.join("format")))?;
        if let Some(format) = &format {
            let unreadable =
                |_| Error::Failed("the file named format does not hold a number".into());
            let found = format.trim().parse().map_err(unreadable)?;
            if found > FORMAT {
                return Err(Error::NewerFormat { path: root.into(), found, known: FORMAT });
            }
        }
        let dir = Self { root: root.canonicalize()?, is_new: format.is_none(), _lock: lock };
        let (control, socket) = Self::socket(&dir.root);
        unless_missing(fs::remove_file(control.join(socket)))?;
        unless_missing(fs::remove_dir_all(dir.scratch()))?;
        // Closed to other users even when the operator made the directory itself open to them.
        for folder in FOLDERS {
            DirBuilder::new().recursive(true).mode(0o700).create(dir.root.join(folder))?;
        }
        Ok(dir)
    }

    pub fn shards(&self, kinds: &[Kind]) -> Result<Sqlite> {
        let folder = self.root.join(DATABASES);
        if !self.is_new {
            return Sqlite::open(&folder, SHARDS, kinds);
        }
        let shards = Sqlite::create(&folder, SHARDS, kinds)?;
        // Written last, so that a first start that was cut short simply starts again.
        let mut format = tempfile::NamedTempFile::new_in(self.scratch())?;
        writeln!(format, "{FORMAT}")?;
        format.as_file().sync_all()?;
        format.persist(self.root.join("format")).map_err(std::io::Error::from)?;
        File::open(&self.root)?.sync_all()?;
        Ok(shards)
    }

    pub fn pictures(&self) -> PathBuf {
        self.root.join(PICTURES)
    }

    /// Records that pictures go to a bucket, and refuses a start that would look in the wrong place.
    pub fn keep_pictures(&self, in_bucket: bool) -> Result<()> {
        let mark = self.root.join("pictures-are-in-s3");
        let refuse = |cause| Err(Error::Config(format!("{}: {cause}", self.root.display())));
        match (mark.try_exists()?, in_bucket) {
            (true, false) => refuse("this site's pictures are in S3; give its --config"),
            (false, true) if self.pictures().read_dir()?.next().is_some() => refuse(
                "copy what is in its pictures folder to the bucket, and move that folder away",
            ),
            (false, true) => Ok(File::create(mark)?.sync_all()?),
            _ => Ok(()),
        }
    }

    pub fn search(&self) -> PathBuf {
        self.root.join(SEARCH)
    }

    /// For uploads on their way in. Emptied at each start.
    pub fn scratch(&self) -> PathBuf {
        self.root.join(SCRATCH)
    }
}

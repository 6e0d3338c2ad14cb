//! A backup's folder. Each backup's shards go in a new folder, and replacing the manifest is what
//! makes it the backup. Pictures never change, so one folder of them serves the old and the new.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Write},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Manifest, ShardFiles};
use crate::{
    Error, Result, Time,
    data_dir::{FORMAT, PICTURES, refusal, replace},
    files::unless_missing,
};

/// Says whose backups the folder holds, and is its lock.
const SITE: &str = "site";
const MANIFEST: &str = "backup.json";
const SHARDS: &str = "shards-";
const SCRATCH: &str = "incoming";

pub struct Backup {
    root: PathBuf,
    lock: File,
}

impl Backup {
    pub fn to_write(root: &Path) -> Result<Self> {
        let at = |error: io::Error| refusal(root, &error.to_string());
        DirBuilder::new().recursive(true).mode(0o700).create(root).map_err(at)?;
        let is_theirs =
            |entry: io::Result<fs::DirEntry>| entry.is_ok_and(|it| it.file_name() != "lost+found");
        if !root.join(SITE).exists() && root.read_dir().map_err(at)?.any(is_theirs) {
            return Err(refusal(root, "it holds other things than a backup; name an empty folder"));
        }
        let lock = File::options().create(true).append(true).open(root.join(SITE)).map_err(at)?;
        Self::locked(root, lock.try_lock(), lock)
    }

    pub fn to_read(root: &Path) -> Result<(Self, Manifest)> {
        let none = || refusal(root, "there is no finished backup here");
        let lock = unless_missing(File::open(root.join(SITE)));
        let lock = lock.map_err(|error| refusal(root, &error.to_string()))?.ok_or_else(none)?;
        let backup = Self::locked(root, lock.try_lock_shared(), lock)?;
        let manifest = backup.manifest()?.ok_or_else(none)?;
        Ok((backup, manifest))
    }

    fn locked(root: &Path, locking: Result<(), TryLockError>, lock: File) -> Result<Self> {
        match locking {
            Ok(()) => Ok(Self { root: root.into(), lock }),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(root.into())),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    fn manifest(&self) -> Result<Option<Manifest>> {
        let Some(text) = unless_missing(fs::read(self.root.join(MANIFEST)))? else {
            return Ok(None);
        };
        let damaged = |error| refusal(&self.root, &format!("its {MANIFEST} is damaged: {error}"));
        let manifest: Manifest = serde_json::from_slice(&text).map_err(damaged)?;
        if manifest.format > FORMAT {
            let (path, found) = (self.root.clone(), manifest.format);
            return Err(Error::NewerFormat { path, found, known: FORMAT });
        }
        Ok(Some(manifest))
    }

    /// Refuses the folder of another site, such as a new one that stands where the old was lost.
    pub fn begin(&mut self, site: &str) -> Result<()> {
        match fs::read_to_string(self.root.join(SITE))?.trim() {
            "" => writeln!(self.lock, "{site}").and_then(|()| self.lock.sync_all())?,
            own if own == site => {}
            _ => return Err(refusal(&self.root, "it holds another site's backup; name another")),
        }
        self.sweep()?;
        for folder in [self.pictures(), self.scratch()] {
            DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        }
        Ok(())
    }

    pub fn pictures(&self) -> PathBuf {
        self.root.join(PICTURES)
    }

    pub fn scratch(&self) -> PathBuf {
        self.root.join(SCRATCH)
    }

    pub(super) fn shards(&self, taken: Time) -> PathBuf {
        self.root.join(format!("{SHARDS}{}", taken.0))
    }

    pub fn files(&self, manifest: &Manifest) -> Result<Arc<ShardFiles>> {
        ShardFiles::open(&self.shards(manifest.taken), manifest.shards)
    }

    pub fn publish(&self, manifest: &Manifest) -> Result<()> {
        File::open(&self.root)?.sync_all()?;
        let text = serde_json::to_string_pretty(manifest)?;
        replace(&self.scratch(), &self.root.join(MANIFEST), &text)
    }

    /// Removes all shards but the manifest's.
    pub fn sweep(&self) -> Result<()> {
        let kept = self.manifest()?.map(|manifest| self.shards(manifest.taken));
        for entry in self.root.read_dir()? {
            let (name, path) = entry.map(|it| (it.file_name(), it.path()))?;
            let is_ours = name == SCRATCH || name.to_string_lossy().starts_with(SHARDS);
            if is_ours && kept.as_ref() != Some(&path) {
                fs::remove_dir_all(path)?;
            }
        }
        Ok(())
    }
}

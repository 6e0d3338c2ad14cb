//! An embedded site from outside, whether or not a server owns its directory. No row is written
//! from here, so nothing goes behind that server's cache.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use rusqlite::{
    Connection,
    backup::{Backup, StepResult},
};

use super::{ShardFiles, Tell};
use crate::{
    DataDir, Error, Folder, Result, Shards,
    data_dir::{DATABASES, IN_A_BUCKET, PICTURES, read_format, shard_count},
    files::unless_missing,
    shards::{databases, sqlite},
};

#[derive(Clone)]
pub struct LocalSite {
    root: PathBuf,
    pub files: Arc<ShardFiles>,
}

impl LocalSite {
    pub fn open(root: &Path) -> Result<Self> {
        DataDir::require(root)?;
        read_format(root)?;
        Ok(Self {
            root: root.into(),
            files: ShardFiles::open(&root.join(DATABASES), shard_count(root)?)?,
        })
    }

    /// `None` if they are in a bucket.
    pub fn pictures(&self) -> Result<Option<Folder>> {
        Ok((!self.root.join(IN_A_BUCKET).try_exists()?).then(|| Folder(self.root.join(PICTURES))))
    }

    /// Copies every shard as it is at one moment, and says for how long that paused writes.
    pub(super) fn copy_to(&self, folder: &Path, tell: Tell) -> Result<Duration> {
        let (files, count) = (&self.files, self.files.count());
        let pause = files.while_paused(|| {
            databases(count).try_for_each(|shard| {
                let file = files.connection(shard)?;
                file.execute_batch("BEGIN")?;
                // A transaction sees the file as it is at its first read.
                Ok(file.query_row("SELECT COUNT(*) FROM sqlite_schema", [], |_| Ok(()))?)
            })
        })?;
        for (done, shard) in databases(count).enumerate() {
            tell(format!("{done} of {count} shards copied"));
            let (file, path) = (files.connection(shard)?, sqlite::path(folder, shard));
            let mut copy = Connection::open(&path)?;
            copy.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
            if Backup::new(&file, &mut copy)?.step(-1)? != StepResult::Done {
                return Err(Error::Unavailable(format!("{shard} is locked")));
            }
            file.execute_batch("COMMIT")?;
            drop(copy);
            // Without a log beside it, it can be read from a disk that takes no writes.
            let copy = Connection::open(&path)?;
            copy.execute_batch("PRAGMA journal_mode = DELETE")?;
            let verdict: String = copy.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict != "ok" {
                return Err(Error::Failed(format!("the site's {shard} is damaged: {verdict}")));
            }
        }
        Ok(pause)
    }

    fn mark(&self) -> PathBuf {
        self.root.join(DATABASES).join(sqlite::READ_ONLY)
    }

    /// The fleet for whose sake the site is read-only.
    pub fn frozen_for(&self) -> Result<Option<String>> {
        Ok(unless_missing(fs::read_to_string(self.mark()))?)
    }

    /// On return no write is under way, and none will be taken, by this server or a later one.
    pub fn freeze(&self, fleet: &str) -> Result<()> {
        let folder = self.root.join(DATABASES);
        let mut mark = tempfile::NamedTempFile::new_in(&folder)?;
        mark.write_all(fleet.as_bytes())?;
        mark.as_file().sync_all()?;
        mark.persist_noclobber(self.mark()).map_err(std::io::Error::from)?;
        File::open(folder)?.sync_all()?;
        self.files.while_paused(|| Ok(())).map(drop)
    }

    /// Undoes a freeze for this fleet, if there is one.
    pub fn thaw(&self, fleet: &str) -> Result<()> {
        if self.frozen_for()?.as_deref() == Some(fleet) {
            fs::remove_file(self.mark())?;
        }
        Ok(())
    }
}

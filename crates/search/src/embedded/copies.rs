//! Keeps the edition that answers and the one being rebuilt, and swaps them.
//!
//! Each edition has a folder of its own. The file `current` names the one that answers, so
//! replacing that file is the swap.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use tantivy::TantivyError;
use tantivy::directory::{Directory, MmapDirectory};

use super::edition::Edition;
use super::snapshot::Snapshot;
use crate::text::VERSION;
use crate::{Change, Error};

const CURRENT: &str = "current";
const EDITION: &str = "edition-";
const COMPLETE: &str = "complete";

pub struct Copies {
    folder: PathBuf,
    editions: Mutex<Editions>,
    /// Apart from `editions`, so that a search never waits for a write.
    snapshot: RwLock<Arc<Snapshot>>,
}

struct Editions {
    live: Edition,
    complete: bool,
    rebuild: Option<Edition>,
}

impl Copies {
    pub fn open(folder: &Path) -> Result<Copies, Error> {
        let (live, snapshot, complete) = match open_current(folder) {
            Some(current) => current,
            None => {
                let mut empty = create(folder)?;
                let snapshot = make_current(folder, &mut empty, false)?;
                (empty, snapshot, false)
            }
        };
        let editions = Editions { live, complete, rebuild: None };
        sweep(folder, &editions);
        let (editions, snapshot) = (Mutex::new(editions), RwLock::new(Arc::new(snapshot)));
        Ok(Copies { folder: folder.to_owned(), editions, snapshot })
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshot.read())
    }

    pub fn is_complete(&self) -> bool {
        let editions = self.editions.lock();
        editions.complete && editions.live.is_sound() && self.folder.join(CURRENT).exists()
    }

    pub fn apply(&self, changes: &[Change]) -> Result<(), Error> {
        if changes.is_empty() {
            return Ok(());
        }
        let mut editions = self.editions.lock();
        if !editions.live.is_on_disk() {
            self.swap(&mut editions, create(&self.folder)?, false)?;
        }
        // Whoever runs the rebuild hears of its failure at their next step.
        if editions.rebuild.is_some()
            && let Err(error) = editions.write_to_rebuild(changes)
        {
            tracing::warn!(%error, "gave up rebuilding the search index");
        }
        editions.live.write(changes)?;
        *self.snapshot.write() = Arc::new(editions.live.commit()?);
        Ok(())
    }

    pub fn begin_rebuild(&self) -> Result<(), Error> {
        let mut editions = self.editions.lock();
        editions.rebuild = Some(create(&self.folder)?);
        sweep(&self.folder, &editions);
        Ok(())
    }

    pub fn add_to_rebuild(&self, changes: &[Change]) -> Result<(), Error> {
        self.editions.lock().write_to_rebuild(changes)
    }

    pub fn finish_rebuild(&self) -> Result<(), Error> {
        let mut editions = self.editions.lock();
        let rebuilt = editions.rebuild.take().ok_or(Error::NoRebuild)?;
        self.swap(&mut editions, rebuilt, true)
    }

    fn swap(&self, editions: &mut Editions, mut new: Edition, complete: bool) -> Result<(), Error> {
        let snapshot = make_current(&self.folder, &mut new, complete)?;
        *self.snapshot.write() = Arc::new(snapshot);
        (editions.live, editions.complete) = (new, complete);
        sweep(&self.folder, editions);
        Ok(())
    }
}

impl Editions {
    /// A failed write loses everything uncommitted, so it ends the rebuild.
    fn write_to_rebuild(&mut self, changes: &[Change]) -> Result<(), Error> {
        let mut rebuild = self.rebuild.take().ok_or(Error::NoRebuild)?;
        rebuild.write(changes)?;
        self.rebuild = Some(rebuild);
        Ok(())
    }
}

fn open_current(folder: &Path) -> Option<(Edition, Snapshot, bool)> {
    let current = fs::read_to_string(folder.join(CURRENT)).ok()?;
    let (state, name) = current.strip_prefix(&format!("{VERSION} "))?.split_once(' ')?;
    let opened = Edition::open(folder.join(name)).and_then(|live| Ok((live.snapshot()?, live)));
    let (snapshot, live) =
        opened.inspect_err(|error| tracing::warn!(%error, "the search index is damaged")).ok()?;
    Some((live, snapshot, state == COMPLETE))
}

fn create(folder: &Path) -> Result<Edition, Error> {
    Edition::create(folder.join(format!("{EDITION}{:016x}", rand::random::<u64>())))
}

fn make_current(folder: &Path, edition: &mut Edition, complete: bool) -> Result<Snapshot, Error> {
    let snapshot = edition.commit()?;
    let state = if complete { COMPLETE } else { "partial" };
    let name = edition.folder.file_name().unwrap_or_default().display();
    let directory = MmapDirectory::open(folder).map_err(TantivyError::from)?;
    directory.atomic_write(Path::new(CURRENT), format!("{VERSION} {state} {name}").as_bytes())?;
    directory.sync_directory()?;
    Ok(snapshot)
}

/// Deletes the editions that are not in use. What cannot be deleted now is tried again next time.
fn sweep(folder: &Path, editions: &Editions) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let mut in_use = editions.rebuild.iter().chain([&editions.live]);
        if entry.file_name().to_string_lossy().starts_with(EDITION)
            && !in_use.any(|edition| edition.folder == path)
            && let Err(error) = fs::remove_dir_all(&path)
        {
            tracing::warn!(%error, path = %path.display(), "cannot delete an old search index");
        }
    }
}

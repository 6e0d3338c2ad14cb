//! Folders on this machine. No link in one is followed out of it.

use std::{
    fs::{self, File, Metadata},
    io,
    path::Path,
    time::UNIX_EPOCH,
};

use super::names;
use crate::{Error, Result};

/// Calls `found` with the name and date of each file below `root`, in the folder `prefix`.
pub fn walk(
    root: &Path,
    prefix: &str,
    found: &mut dyn FnMut(&str, Option<i64>) -> Result<()>,
) -> Result<()> {
    let folder = root.join(prefix);
    let unreadable = |cause| Error::unreadable(&folder.to_string_lossy(), cause);
    for entry in fs::read_dir(&folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        let metadata = entry.metadata().map_err(unreadable)?;
        if !metadata.is_dir() {
            found(&name, modified(&metadata))?;
        } else if !names::is_hidden(&name) {
            walk(root, &format!("{name}/"), found)?;
        }
    }
    Ok(())
}

pub fn modified(file: &Metadata) -> Option<i64> {
    file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_micros().try_into().ok()
}

/// `root` is canonical.
pub fn open(root: &Path, name: impl AsRef<Path>) -> io::Result<File> {
    let path = root.join(name).canonicalize()?;
    if !path.starts_with(root) {
        return Err(io::Error::other("it leads out of the folder"));
    }
    if !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    File::open(path)
}

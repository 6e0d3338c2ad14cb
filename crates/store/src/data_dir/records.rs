//! The one-line files in which a folder says what it is.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use super::{FORMAT, SHARD_COUNT, SHARDS};
use crate::{Error, Result, files::unless_missing};

pub(crate) fn refusal(path: &Path, cause: &str) -> Error {
    Error::Config(format!("{}: {cause}", path.display()))
}

fn read_number<N: std::str::FromStr>(root: &Path, name: &str) -> Result<Option<N>> {
    let unreadable = |_| Error::Failed(format!("the file named {name} does not hold a number"));
    let text = unless_missing(fs::read_to_string(root.join(name)))?;
    text.map(|text| text.trim().parse().map_err(unreadable)).transpose()
}

/// Fails if it is newer than this program.
pub(crate) fn read_format(root: &Path) -> Result<Option<u32>> {
    match read_number(root, "format")? {
        Some(found) if found > FORMAT => {
            Err(Error::NewerFormat { path: root.into(), found, known: FORMAT })
        }
        format => Ok(format),
    }
}

pub(crate) fn shard_count(root: &Path) -> Result<u16> {
    Ok(read_number(root, SHARD_COUNT)?.unwrap_or(SHARDS))
}

/// Writes a line to a file, durably and all at once.
pub(crate) fn replace(scratch: &Path, path: &Path, line: &str) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(scratch)?;
    writeln!(file, "{line}")?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(std::io::Error::from)?;
    Ok(path.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())?)
}

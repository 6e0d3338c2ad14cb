//! The decider's own record of the first pair's roles. That pair holds the shard map, so a decision
//! about it must be kept somewhere else until the pair takes writes again.

use std::{
    fs::{File, Permissions},
    io::{self, ErrorKind, Write},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::PathBuf,
};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::super::{Config, Roles};
use crate::{Error, Result};

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// It counts only while the shard map has the same.
    pub decider: String,
    pub roles: Roles,
    /// Of the file itself. A copy would miss later decisions, and so does not count.
    inode: u64,
}

pub fn path(config: &Config) -> PathBuf {
    config.record_dir.join(format!("{}roles.json", config.prefix))
}

fn in_folder<T>(config: &Config, work: impl FnOnce() -> io::Result<T>) -> Result<T> {
    work().map_err(|error| {
        let advice = "record_dir in the config must be a folder that this user can write";
        Error::Config(format!("{}: {error}; {advice}", path(config).display()))
    })
}

impl Record {
    /// Fails now, and not in the middle of a failover.
    pub fn can_be_kept(config: &Config) -> Result<()> {
        Self::read(config)?;
        in_folder(config, || NamedTempFile::new_in(&config.record_dir).map(drop))
    }

    pub fn create(config: &Config, roles: Roles) -> Result<Self> {
        let _lock = lock(config)?;
        Self::write(config, format!("{:016x}", rand::random::<u64>()), roles)
    }

    pub fn read(config: &Config) -> Result<Option<Self>> {
        in_folder(config, || {
            let file = match File::open(path(config)) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                file => file?,
            };
            let record: Self = serde_json::from_reader(&file)?;
            Ok((record.inode == file.metadata()?.ino()).then_some(record))
        })
    }

    pub fn change(&mut self, config: &Config, roles: Roles) -> Result<()> {
        let _lock = lock(config)?;
        if Self::read(config)?.as_ref() != Some(self) {
            return Err(Error::Unavailable("the roles have just changed".into()));
        }
        *self = Self::write(config, self.decider.clone(), roles)?;
        Ok(())
    }

    fn write(config: &Config, decider: String, roles: Roles) -> Result<Self> {
        in_folder(config, || {
            let mut file = NamedTempFile::new_in(&config.record_dir)?;
            let record = Self { decider, roles, inode: file.as_file().metadata()?.ino() };
            file.write_all(&serde_json::to_vec_pretty(&record)?)?;
            file.as_file().set_permissions(Permissions::from_mode(0o644))?;
            file.as_file().sync_all()?;
            file.persist(path(config))?;
            File::open(&config.record_dir)?.sync_all().map(|()| record)
        })
    }
}

fn lock(config: &Config) -> Result<File> {
    in_folder(config, || {
        let folder = File::open(&config.record_dir)?;
        folder.lock().map(|()| folder)
    })
}

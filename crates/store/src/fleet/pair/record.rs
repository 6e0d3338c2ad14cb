//! The decider's own record of the first pair's roles. That pair holds the shard map, so a decision
//! about it must be kept somewhere else until the pair takes writes again.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::PathBuf,
};

use serde::{Deserialize, Serialize};

use super::super::{Config, Roles};
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// It counts only while the shard map has the same.
    pub decider: String,
    pub roles: Roles,
}

pub fn path(config: &Config) -> PathBuf {
    config.record_dir.join(format!("{}roles.json", config.prefix))
}

impl Record {
    pub fn new(roles: Roles) -> Self {
        Self { decider: format!("{:016x}", rand::random::<u64>()), roles }
    }

    pub fn read(config: &Config) -> Result<Option<Self>> {
        match fs::read(path(config)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => Ok(Some(serde_json::from_slice(&read?)?)),
        }
    }

    pub fn write(&self, config: &Config) -> Result<()> {
        let (text, path) = (serde_json::to_vec_pretty(self)?, path(config));
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&config.record_dir)?;
            file.write_all(&text)?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            File::open(&config.record_dir)?.sync_all()
        };
        write().map_err(|error| {
            let advice = "set record_dir in the config to a folder that this user can write";
            Error::Config(format!("{}: {error}; {advice}", path.display()))
        })
    }
}

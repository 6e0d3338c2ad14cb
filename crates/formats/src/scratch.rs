//! A database that is thrown away, for lists too long to keep in memory.

use std::{ops::Deref, path::Path};

use rusqlite::{Connection, OptionalExtension, Params, Row};
use tempfile::{NamedTempFile, TempPath};

use crate::Result;

pub struct Scratch {
    connection: Connection,
    _file: TempPath,
}

impl Scratch {
    pub fn new(folder: &Path, tables: &str) -> Result<Self> {
        let file = NamedTempFile::new_in(folder)?.into_temp_path();
        let connection = Connection::open(&file)?;
        // One transaction that never ends: pages reach the disk only when the cache is full.
        connection.execute_batch(&format!(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000;
             BEGIN; {tables}"
        ))?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Self { connection, _file: file })
    }

    pub fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(values)?)
    }

    /// The first row's columns, as a tuple.
    pub fn first<T>(&self, sql: &str, values: impl Params) -> Result<Option<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        let mut select = self.connection.prepare_cached(sql)?;
        Ok(select.query_row(values, |row| T::try_from(row)).optional()?)
    }
}

impl Deref for Scratch {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

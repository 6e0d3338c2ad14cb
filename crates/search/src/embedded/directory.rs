//! An edition's folder as tantivy sees it.
//!
//! Tantivy rewrites and syncs a list of its files each time it creates one, which is half of the
//! syncs in a commit. It has this folder to itself, so the folder's listing serves as that list.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tantivy::directory::error::{DeleteError, LockError, OpenReadError, OpenWriteError};
use tantivy::directory::{
    Directory, DirectoryLock, FileHandle, Lock, MmapDirectory, WatchCallback, WatchHandle, WritePtr,
};

const FILE_LIST: &str = ".managed.json";

#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    files: MmapDirectory,
}

impl Folder {
    pub fn open(path: &Path) -> tantivy::Result<Folder> {
        Ok(Folder { path: path.to_owned(), files: MmapDirectory::open(path)? })
    }

    fn file_list(&self) -> io::Result<Vec<u8>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            // Lock files start with a dot, and must never be collected as garbage.
            names.extend(entry?.file_name().into_string().ok().filter(|n| !n.starts_with('.')));
        }
        Ok(serde_json::to_vec(&names)?)
    }
}

impl Directory for Folder {
    fn atomic_read(&self, path: &Path) -> Result<Vec<u8>, OpenReadError> {
        if path == Path::new(FILE_LIST) {
            return self.file_list().map_err(|e| OpenReadError::wrap_io_error(e, path.to_owned()));
        }
        self.files.atomic_read(path)
    }

    fn atomic_write(&self, path: &Path, data: &[u8]) -> io::Result<()> {
        if path == Path::new(FILE_LIST) {
            return Ok(());
        }
        self.files.atomic_write(path, data)?;
        // Tantivy does not always sync the rename that is its commit.
        self.files.sync_directory()
    }

    fn get_file_handle(&self, path: &Path) -> Result<Arc<dyn FileHandle>, OpenReadError> {
        self.files.get_file_handle(path)
    }

    fn delete(&self, path: &Path) -> Result<(), DeleteError> {
        self.files.delete(path)
    }

    fn exists(&self, path: &Path) -> Result<bool, OpenReadError> {
        self.files.exists(path)
    }

    fn open_write(&self, path: &Path) -> Result<WritePtr, OpenWriteError> {
        self.files.open_write(path)
    }

    fn sync_directory(&self) -> io::Result<()> {
        self.files.sync_directory()
    }

    fn acquire_lock(&self, lock: &Lock) -> Result<DirectoryLock, LockError> {
        self.files.acquire_lock(lock)
    }

    fn watch(&self, callback: WatchCallback) -> tantivy::Result<WatchHandle> {
        self.files.watch(callback)
    }
}

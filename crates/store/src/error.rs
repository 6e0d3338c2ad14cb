//! What can go wrong in storage.

use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("the disk is full; free some space and try again")]
    Full,
    #[error("storage is not answering: {0}")]
    Unavailable(String),
    #[error("storage failed: {0}")]
    Failed(String),
    /// The operator must change something.
    #[error("{0}")]
    Config(String),
    #[error("{} is in use by another Pinloft process", .0.display())]
    InUse(PathBuf),
    #[error(
        "{} has data format {found}, but this Pinloft reads formats up to {known}; install a newer Pinloft",
        path.display()
    )]
    NewerFormat { path: PathBuf, found: u32, known: u32 },
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded => Self::Full,
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Failed(format!("a stored record is not readable: {error}"))
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Failed(error.to_string())
    }
}

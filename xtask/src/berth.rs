//! A free port and an empty folder, for one server.

use std::{
    hash::{BuildHasher, RandomState},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering},
    },
};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub struct Berth {
    pub address: SocketAddr,
    pub folder: TempDir,
    pub(crate) holds_all_data: bool,
}

impl Berth {
    pub fn new() -> Result<Self> {
        let folder = TempDir::with_prefix("pinloft-")?;
        Ok(Self { address: free_address()?, folder, holds_all_data: false })
    }

    /// For a server that keeps nothing outside the folder, and so can simply be killed.
    pub fn throwaway() -> Result<Self> {
        Ok(Self { holds_all_data: true, ..Self::new()? })
    }

    pub fn path(&self) -> String {
        self.folder.path().display().to_string()
    }
}

/// Below the ports that the kernel gives to outgoing connections, one of which could otherwise
/// take the port while its server is starting or down.
pub fn free_address() -> Result<SocketAddr> {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(()).into());
    let port = |_| u16::try_from(12_000 + NEXT.fetch_add(1, Ordering::Relaxed) % 20_000).ok();
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok();
    Ok((0..1000).filter_map(port).find_map(bind).context("no port is free")?.local_addr()?)
}

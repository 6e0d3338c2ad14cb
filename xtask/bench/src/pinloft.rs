//! The program under test: as a server, as a picture worker, and as a library on its data.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use pinloft_domain::{Parts, Site};
use pinloft_media::Darkroom;
use pinloft_store::DataDir;
use tokio::runtime::Runtime;
use xtask::{
    server::{Berth, Server},
    workspace::built,
};

use crate::{Options, http::Request, load::Clients};

/// Enough that generating a large site seldom waits for a read.
const LIBRARY_MEMORY: u64 = 1 << 30;

pub fn program(options: &Options) -> Result<PathBuf> {
    Ok(built(&options.profile)?.join("pinloft"))
}

/// A server that has just started, so its caches are empty.
pub struct Pinloft(pub Server);

impl Pinloft {
    pub fn serve(options: &Options, data: &Path) -> Result<Self> {
        Self::serve_with(options, data, &[])
    }

    pub fn serve_with(options: &Options, data: &Path, settings: &[&str]) -> Result<Self> {
        let mut serve = Command::new(program(options)?);
        Self::start(serve.arg("serve").arg("--data").arg(data).args(settings), Berth::new()?)
    }

    pub fn start(serve: &mut Command, berth: Berth) -> Result<Self> {
        serve.args(["--listen", &berth.address.to_string()]);
        let server = Self(Server::start(serve, berth)?);
        // It accepts connections before it has opened its data.
        server.clients(1)?.fetch(&Request::get("/healthz".into(), "Accept: */*".into()))?;
        Ok(server)
    }

    pub fn address(&self) -> SocketAddr {
        self.0.berth.address
    }

    pub fn clients(&self, count: usize) -> Result<Clients> {
        Clients::new(self.address(), count)
    }
}

pub fn darkroom(options: &Options, scratch: PathBuf) -> Result<Darkroom> {
    Ok(Darkroom::new(program(options)?, vec!["darkroom".into()], scratch))
}

/// Opens a data directory in this process. No server may have it.
pub fn open<T>(
    options: &Options,
    data: &Path,
    work: impl AsyncFnOnce(&Site) -> Result<T>,
) -> Result<T> {
    let dir = DataDir::lock(data)?;
    let runtime = Runtime::new()?;
    runtime.block_on(async {
        let darkroom = darkroom(options, dir.scratch())?;
        let site = Site::new(Parts::embedded(&dir, LIBRARY_MEMORY, darkroom)?);
        site.start();
        let value = work(&site).await?;
        site.stop().await?;
        Ok(value)
    })
}

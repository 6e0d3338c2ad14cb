//! SeaweedFS, with a private bucket.

use std::fs::{self, File};

use anyhow::{Result, ensure};

use super::Etc;
use crate::{
    needs::WEED,
    server::{Berth, Server, free_address},
    workspace::output,
};

pub fn start(etc: &Etc) -> Result<Server> {
    let berth = Berth::throwaway()?;
    let folder = berth.folder.path().to_owned();
    let users =
        etc.fill("seaweedfs-users.json", &folder, &[("CHANGE-ME", &etc.password("s3")?)])?;
    let (master, master_grpc) = (free_address()?, free_address()?.port());
    let port = || free_address().map(|address| format!("={}\n", address.port()));
    let options = etc.fill(
        "seaweedfs.conf",
        &folder,
        &[
            ("=19333\n", &format!("={master_grpc}\n")),
            ("=18080\n", &port()?),
            ("=18888\n", &port()?),
            ("=18333\n", &port()?),
            ("=9333\n", &format!("={}\n", master.port())),
            ("=8080\n", &port()?),
            ("=8888\n", &port()?),
            ("=8333\n", &format!("={}\n", berth.address.port())),
            ("/etc/pinloft/seaweedfs-users.json", &users.display()),
            ("/var/lib/seaweedfs", &berth.path()),
            ("volume.max=0", &"volume.max=32"),
        ],
    )?;
    let mut weed = WEED.command()?;
    weed.current_dir(&folder).arg("server").arg("-options").arg(options);
    let mut server = Server::start(&mut weed, berth)?;

    let script = folder.join("script");
    fs::write(&script, "s3.bucket.create -name pictures\ns3.bucket.list\n")?;
    server.wait_until(|_| {
        let mut shell = WEED.command()?;
        shell.arg("shell").arg(format!("-master={master}.{master_grpc}"));
        let said = output(shell.current_dir(&folder).stdin(File::open(&script)?))?;
        ensure!(said.contains("pictures\t"), "the bucket was not made: {said}");
        Ok(())
    })?;
    Ok(server)
}

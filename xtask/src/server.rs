//! A server run as a plain process on loopback, which ends when it is dropped.

use std::{
    fs::{self, File},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::{unless_interrupted, workspace::output};

const PATIENCE: Duration = Duration::from_mins(2);

/// A free port and an empty folder, for one server.
pub struct Berth {
    pub address: SocketAddr,
    pub folder: TempDir,
}

impl Berth {
    pub fn new() -> Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        Ok(Self { address, folder: TempDir::with_prefix("pinloft-")? })
    }
}

pub struct Server {
    name: String,
    process: Child,
    pub berth: Berth,
}

impl Server {
    /// Returns once the server accepts connections at the berth's address.
    pub fn start(command: &mut Command, berth: Berth) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let log = File::create(berth.folder.path().join("log"))?;
        // In a group of its own, so that Ctrl-C reaches only the chore, which stops it in order.
        command.process_group(0).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let process = command.spawn().with_context(|| format!("{name} could not start"))?;
        let mut server = Self { name, process, berth };
        let deadline = Instant::now() + PATIENCE;
        while TcpStream::connect(server.berth.address).is_err() {
            unless_interrupted()?;
            server.check()?;
            ensure!(Instant::now() < deadline, "{} never listened:\n{}", server.name, server.log());
            sleep(Duration::from_millis(1));
        }
        Ok(server)
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Fails, with the server's last words, if it has stopped.
    pub fn check(&mut self) -> Result<()> {
        match self.process.try_wait()? {
            Some(status) => bail!("{} stopped ({status}):\n{}", self.name, self.log()),
            None => Ok(()),
        }
    }

    fn log(&self) -> String {
        let log = fs::read_to_string(self.berth.folder.path().join("log")).unwrap_or_default();
        let skipped = log.lines().count().saturating_sub(20);
        log.lines().skip(skipped).collect::<Vec<_>>().join("\n")
    }

    fn stop(&mut self) -> Result<()> {
        self.check()?;
        // The shell's `kill`, since the standard library sends only SIGKILL.
        output(Command::new("sh").args(["-c", &format!("kill -TERM {}", self.id())]))?;
        let deadline = Instant::now() + PATIENCE;
        while self.process.try_wait()?.is_none() {
            ensure!(Instant::now() < deadline, "{} ignored SIGTERM", self.name);
            sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Err(error) = self.stop() {
            eprintln!("{error:#}");
            _ = self.process.kill();
            _ = self.process.wait();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_dies_while_starting_is_reported_with_its_last_words() {
        let berth = Berth::new().unwrap();
        let folder = berth.folder.path().to_owned();
        let mut command = Command::new("sh");
        command.args(["-c", "echo the disk is full >&2; exit 3"]);
        let error = Server::start(&mut command, berth).err().unwrap();
        assert_eq!(error.to_string(), "sh stopped (exit status: 3):\nthe disk is full");
        assert!(!folder.exists());
    }
}

//! A server run as a plain process on loopback, which ends when it is dropped.

use std::{
    fs::{self, File},
    net::TcpStream,
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};

pub use crate::berth::{Berth, free_address};
use crate::{unless_interrupted, workspace::output};

const PATIENCE: Duration = Duration::from_mins(3);

pub struct Server {
    command: Command,
    process: Child,
    /// Kills the server's process group once its input closes, so that nothing outlives us,
    /// however we end.
    guard: Child,
    pub berth: Berth,
}

impl Server {
    /// Returns once the server accepts connections at the berth's address.
    pub fn start(command: &mut Command, berth: Berth) -> Result<Self> {
        let mut command = std::mem::replace(command, Command::new(""));
        let log = File::create(berth.folder.path().join("log"))?;
        // In a group of its own, so that Ctrl-C reaches only the chore, which stops it in order.
        command.process_group(0).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let (process, guard) = spawn(&mut command)?;
        let mut server = Self { command, process, guard, berth };
        server.wait_to_listen()?;
        Ok(server)
    }

    /// At the same address and on the same folder, after killing it if it still runs.
    pub fn restart(&mut self) -> Result<()> {
        self.kill()?;
        (self.process, self.guard) = spawn(&mut self.command)?;
        self.wait_to_listen()
    }

    fn wait_to_listen(&mut self) -> Result<()> {
        self.wait_until(|server| Ok(TcpStream::connect(server.berth.address).map(drop)?))
    }

    /// Tries something until it works, and fails if the server stops first.
    pub fn wait_until(&mut self, mut attempt: impl FnMut(&Self) -> Result<()>) -> Result<()> {
        let started = Instant::now();
        while let Err(error) = attempt(self) {
            unless_interrupted()?;
            self.check()?;
            let (name, waited) = (self.name(), started.elapsed());
            ensure!(waited < PATIENCE, "{name} was never ready: {error:#}\n{}", self.last_words());
            sleep(Duration::from_millis(1).max(waited / 50));
        }
        Ok(())
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Fails, with the server's last words, if it has stopped.
    pub fn check(&mut self) -> Result<()> {
        match self.process.try_wait()? {
            Some(status) => bail!("{} stopped ({status}):\n{}", self.name(), self.last_words()),
            None => Ok(()),
        }
    }

    /// All that it has printed.
    pub fn log(&self) -> String {
        fs::read_to_string(self.berth.folder.path().join("log")).unwrap_or_default()
    }

    pub fn last_words(&self) -> String {
        let log = self.log();
        let skipped = log.lines().count().saturating_sub(20);
        log.lines().skip(skipped).collect::<Vec<_>>().join("\n")
    }

    fn name(&self) -> String {
        self.command.get_program().display().to_string()
    }

    /// By its name, such as `STOP`.
    pub fn signal(&mut self, signal: &str) -> Result<()> {
        self.check()?;
        // The shell's `kill`, since the standard library sends only SIGKILL.
        output(Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.id())])).map(drop)
    }

    /// With SIGKILL, and whatever it started.
    pub fn kill(&mut self) -> Result<()> {
        self.process.kill()?;
        self.process.wait()?;
        self.guard.wait()?;
        Ok(())
    }

    /// With SIGTERM.
    pub fn stop(&mut self) -> Result<ExitStatus> {
        self.signal("TERM")?;
        self.wait()
    }

    /// For a server that has been told to stop.
    pub fn wait(&mut self) -> Result<ExitStatus> {
        let deadline = Instant::now() + PATIENCE;
        while self.process.try_wait()?.is_none() {
            ensure!(Instant::now() < deadline, "{} ignored SIGTERM", self.name());
            sleep(Duration::from_millis(1));
        }
        Ok(self.process.wait()?)
    }
}

fn spawn(command: &mut Command) -> Result<(Child, Child)> {
    let name = command.get_program().display().to_string();
    let process = command.spawn().with_context(|| format!("{name} could not start"))?;
    let mut guard = Command::new("sh");
    guard.args(["-c", "trap '' HUP; read -r _; kill -KILL 0"]).stdin(Stdio::piped());
    guard.process_group(process.id().cast_signed()).stdout(Stdio::null()).stderr(Stdio::null());
    Ok((process, guard.spawn()?))
}

impl Drop for Server {
    fn drop(&mut self) {
        // Data in the berth goes with it, so only a server with data elsewhere is asked to stop.
        if !self.berth.holds_all_data
            && self.check().is_ok()
            && let Err(error) = self.stop()
        {
            eprintln!("{error:#}");
        }
        _ = self.kill();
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

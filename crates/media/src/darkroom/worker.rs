//! The darkroom's handle on one worker process. Dropping it kills the process.

use std::{
    ffi::OsString,
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, kill_process_group, setpriority_pgrp};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    process::{Child, ChildStdin, ChildStdout, Command},
};

use super::protocol::{GREETING, Job, Reply};
use crate::Error;

/// Pages come first: under load, a worker gets a tenth of the share that they get.
const NICENESS: i32 = 10;
const PANICKED: i32 = 101;
/// How a decoder dies of a bad file. Running out of memory aborts.
const FAULTS: [Signal; 6] =
    [Signal::ABORT, Signal::BUS, Signal::FPE, Signal::ILL, Signal::SEGV, Signal::TRAP];

pub(super) struct Worker {
    child: Child,
    jobs: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    pub async fn start(program: &Path, args: &[OsString]) -> Result<Worker, Error> {
        let failed = |cause: &str| Error::server(format!("its worker did not start: {cause}"));
        let mut child = Command::new(program)
            .args(args)
            // Faulting in a photo's buffers 4 KiB at a time would take a quarter of its job.
            .env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // A group of its own keeps Ctrl-C away, and lets `ffmpeg` be killed with it.
            .process_group(0)
            .spawn()
            .map_err(|error| failed(&error.to_string()))?;
        let (jobs, replies) =
            child.stdin.take().zip(child.stdout.take()).ok_or_else(|| failed("no pipes"))?;
        let mut worker = Worker { child, jobs, replies: BufReader::new(replies).lines() };
        while let Some(line) = worker.replies.next_line().await? {
            if line == GREETING {
                // By group, which reaches every thread. It fails if the server is nicer already.
                _ = worker.group().map(|group| setpriority_pgrp(Some(group), NICENESS));
                return Ok(worker);
            }
        }
        Err(failed("it exited"))
    }

    /// `None` once the child is reaped, so it can never name another process.
    fn group(&self) -> Option<Pid> {
        Pid::from_raw(self.child.id()?.try_into().ok()?)
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Returns the worker only with its reply, so one that is out of step is never used again.
    pub async fn run(mut self, job: &Job) -> Result<(Worker, Reply), Error> {
        let line = serde_json::to_string(job).map_err(Error::server)? + "\n";
        self.jobs.write_all(line.as_bytes()).await?;
        match self.replies.next_line().await? {
            Some(reply) => Ok((self, serde_json::from_str(&reply).map_err(Error::server)?)),
            None => Err(blame(self.child.wait().await?)),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(group) = self.group() {
            _ = kill_process_group(group, Signal::KILL);
        }
    }
}

fn blame(status: ExitStatus) -> Error {
    let is_fault = FAULTS.iter().any(|fault| status.signal() == Some(fault.as_raw()));
    if is_fault || status.code() == Some(PANICKED) {
        Error::Crashed
    } else {
        Error::server(format!("its worker was stopped ({status})"))
    }
}

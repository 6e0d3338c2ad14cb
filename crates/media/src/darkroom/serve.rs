//! The life of a worker process.

use std::{
    io::{self, Write},
    process::{self, ExitCode},
    sync::mpsc,
    thread,
};

use rustix::process::{
    Resource, Rlimit, Signal, getpgrp, getpid, getrlimit, kill_current_process_group, setrlimit,
};

use super::protocol::{GREETING, Job, Reply};
use crate::develop::develop;

/// Serves a [`Darkroom`](super::Darkroom)'s jobs over standard input and output, until the input
/// closes. Call it before anything else reads the one or writes the other.
pub fn run_worker() -> ExitCode {
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The picture worker stopped: {error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> io::Result<()> {
    limit(Resource::Core, 0);

    let (sender, lines) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        abandon();
    })?;
    let mut stdout = io::stdout();
    writeln!(stdout, "\n{GREETING}")?;
    for line in lines {
        let job: Job = serde_json::from_str(&line)?;
        limit(Resource::Data, job.lane.memory_bytes());
        let reply: Reply = develop(&job);
        writeln!(stdout, "{}", serde_json::to_string(&reply)?)?;
    }
    Ok(())
}

/// Sets the soft limit only, so that the next job can raise it. `ffmpeg` inherits it.
/// A sandbox may forbid the call, and pictures still have to work there.
fn limit(resource: Resource, bytes: u64) {
    let maximum = getrlimit(resource).maximum;
    let current = Some(bytes.min(maximum.unwrap_or(u64::MAX)));
    _ = setrlimit(resource, Rlimit { current, maximum });
}

/// The input closes when the darkroom's process ends, however it ends. Nobody is waiting for the
/// job in hand, so it stops at once, along with its `ffmpeg`.
fn abandon() -> ! {
    if getpgrp() == getpid() {
        _ = kill_current_process_group(Signal::KILL);
    }
    process::exit(0)
}

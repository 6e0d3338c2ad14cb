//! Turns Ctrl-C and SIGTERM into an error, so that a chore's servers and folders are cleared away.

use std::{
    process::ExitCode,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Result, ensure};
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Runs a chore as the whole of a program, and reports how it ended.
pub fn conclude(chore: impl FnOnce() -> Result<()>) -> ExitCode {
    match watch().and_then(|()| chore()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn watch() -> Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, INTERRUPTED.clone())?;
    }
    Ok(())
}

/// Every long wait has to ask this now and then.
pub fn unless_interrupted() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    Ok(())
}

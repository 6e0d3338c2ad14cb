//! What the operator is told: results on standard output, progress and the log on standard error.

use std::{
    io::{self, IsTerminal, Write},
    sync::Mutex,
    time::{Duration, Instant},
};

use anyhow::Result;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

pub fn result(line: &str) -> Result<()> {
    progress(String::new());
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// One line that is rewritten on a terminal, and elsewhere a line now and then.
pub fn progress(text: String) {
    static NEXT: Mutex<Option<Instant>> = Mutex::new(None);
    if io::stderr().is_terminal() {
        eprint!("\r\x1b[K{text}");
    } else if let Ok(mut next) = NEXT.lock()
        && !text.is_empty()
        && *next < Some(Instant::now())
    {
        *next = Some(Instant::now() + Duration::from_secs(5));
        eprintln!("{text}");
    }
}

/// A line that stays, unless only its numbers differ from the last one's.
pub fn step(text: String) {
    static LAST: Mutex<String> = Mutex::new(String::new());
    let words = text.replace(char::is_numeric, "");
    if LAST.lock().is_ok_and(|mut last| std::mem::replace(&mut *last, words.clone()) == words) {
        return progress(text);
    }
    progress(String::new());
    eprintln!("{text}");
}

/// Plain lines for a person, and JSON for a log collector.
pub fn log(level: LevelFilter) {
    let ours = Targets::new().with_target("pinloft", level);
    let ours = ours.with_default(level.min(LevelFilter::WARN));
    let lines = fmt::layer().with_target(false).with_writer(io::stderr);
    let lines = if io::stderr().is_terminal() {
        lines.boxed()
    } else {
        lines.json().flatten_event(true).boxed()
    };
    tracing_subscriber::registry().with(lines).with(ours).init();
}

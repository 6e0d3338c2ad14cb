//! The CPU time that a request costs each kind of process.

use std::{fmt, time::Duration};

use anyhow::Result;

use crate::{
    process::cpu_used,
    timings::{Timings, milliseconds},
};

/// Each kind's name, and its process ids. The web process is first.
pub type Processes = Vec<(&'static str, Vec<u32>)>;

pub struct Cost {
    pub timings: Timings,
    per_request: Vec<(&'static str, Duration)>,
}

impl Cost {
    pub fn of(processes: &Processes, load: impl FnOnce() -> Result<Timings>) -> Result<Self> {
        let used = || -> Result<Vec<Duration>> {
            processes.iter().map(|(_, ids)| ids.iter().copied().map(cpu_used).sum()).collect()
        };
        let (before, timings, after) = (used()?, load()?, used()?);
        let each =
            after.into_iter().zip(before).map(|(after, before)| after.saturating_sub(before));
        let each = each.map(|spent| spent.div_f64(timings.count() as f64));
        let per_request = processes.iter().map(|&(name, _)| name).zip(each).collect();
        Ok(Self { timings, per_request })
    }

    pub fn web(&self) -> Duration {
        self.per_request[0].1
    }

    pub fn total(&self) -> Duration {
        self.per_request.iter().map(|&(_, time)| time).sum()
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |&(name, time): &(&str, _)| format!("{name} {}", milliseconds(time));
        let parts: Vec<_> = self.per_request.iter().map(part).collect();
        write!(f, "{} ms, at {:.0}/s", parts.join(", "), self.timings.rate())
    }
}

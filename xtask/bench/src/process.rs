//! The memory and CPU time of a process with its descendants, from Linux's `/proc`.

use std::{fs, time::Duration};

use anyhow::{Context, Result};

/// `/proc` counts time in these, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The numbers of `/proc/PID/stat` that follow the name and the state, from the parent's id on.
fn stat(id: u32) -> Option<Vec<u32>> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(1);
    Some(fields.map(|field| field.parse().unwrap_or(0)).collect())
}

fn family(head: u32) -> Result<Vec<u32>> {
    let ids =
        fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let parents: Vec<(u32, u32)> = ids.filter_map(|id| Some((id, stat(id)?[0]))).collect();
    let mut family = vec![head];
    let mut visited = 0;
    while let Some(&member) = family.get(visited) {
        family.extend(parents.iter().filter(|(_, parent)| *parent == member).map(|(id, _)| id));
        visited += 1;
    }
    Ok(family)
}

/// The sum of one line of `/proc/PID/status`, such as `VmRSS`, in megabytes.
pub fn megabytes(head: u32, name: &str) -> Result<f64> {
    let kilobytes = |id: u32| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix(name))?;
        line.split_whitespace().nth(1)?.parse::<f64>().ok()
    };
    kilobytes(head).with_context(|| format!("there is no process {head}"))?;
    Ok(family(head)?.into_iter().filter_map(kilobytes).sum::<f64>() / 1024.0)
}

/// The CPU time so far of a process and its descendants, living or ended.
pub fn cpu_used(head: u32) -> Result<Duration> {
    stat(head).with_context(|| format!("there is no process {head}"))?;
    let stats = family(head)?.into_iter().filter_map(stat);
    // User and system time, of the process and then of the children it has waited for.
    Ok(TICK * stats.map(|stat| stat[10..14].iter().sum::<u32>()).sum::<u32>())
}

/// The CPU time that `work` costs this process and its descendants.
pub fn cpu_time<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Duration)> {
    let used = || cpu_used(std::process::id());
    let before = used()?;
    let value = work()?;
    Ok((value, used()?.saturating_sub(before)))
}

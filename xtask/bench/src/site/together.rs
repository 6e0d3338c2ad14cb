//! Running many writes at once, so that they share commits.

use std::time::Instant;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use xtask::unless_interrupted;

/// Enough to give each of 16 shards a large group to commit.
pub const MANY: usize = 2048;
/// A fleet commits each write alone, and refuses one that waits long for a connection.
pub const FEW: usize = 32;
const REPORT_EVERY: usize = 100_000;

/// Runs `width` jobs at a time. The results are in the jobs' order.
pub async fn together<T: Send + 'static>(
    name: &str,
    width: usize,
    jobs: impl Iterator<Item = impl Future<Output = Result<T>> + Send + 'static>,
) -> Result<Vec<T>> {
    let started = Instant::now();
    let report = |count| eprintln!("  {count} {name} in {:.1} s", started.elapsed().as_secs_f64());
    let mut running = stream::iter(jobs).map(tokio::spawn).buffered(width);
    let mut results = Vec::new();
    while let Some(result) = running.try_next().await? {
        unless_interrupted()?;
        if !results.is_empty() && results.len() % REPORT_EVERY == 0 {
            report(results.len());
        }
        results.push(result?);
    }
    report(results.len());
    Ok(results)
}

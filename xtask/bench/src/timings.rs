//! How long each piece of work took, and how many were done a second.

use std::{fmt, time::Duration};

pub struct Timings {
    sorted: Vec<Duration>,
    pub elapsed: Duration,
}

impl Timings {
    pub fn new(mut waits: Vec<Duration>, elapsed: Duration) -> Self {
        waits.sort_unstable();
        Self { sorted: waits, elapsed }
    }

    pub fn in_turn(waits: Vec<Duration>) -> Self {
        let elapsed = waits.iter().sum();
        Self::new(waits, elapsed)
    }

    pub fn count(&self) -> usize {
        self.sorted.len()
    }

    pub fn rate(&self) -> f64 {
        self.sorted.len() as f64 / self.elapsed.as_secs_f64()
    }

    /// By nearest rank, so of 100 or fewer the 99th is among the two slowest.
    pub fn percentile(&self, percent: usize) -> Duration {
        self.sorted[(self.sorted.len() * percent).div_ceil(100) - 1]
    }

    pub fn median(&self) -> Duration {
        self.percentile(50)
    }

    /// The median and the 99th percentile.
    pub fn waits(&self) -> String {
        format!("{} / {} ms", milliseconds(self.median()), milliseconds(self.percentile(99)))
    }
}

pub fn milliseconds(time: Duration) -> String {
    let milliseconds = time.as_secs_f64() * 1000.0;
    let decimals = [1.0, 10.0].iter().filter(|&&limit| milliseconds < limit).count();
    format!("{milliseconds:.decimals$}")
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = usize::from(self.rate() < 20.0);
        write!(f, "{:.decimals$}/s, {}", self.rate(), self.waits())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timings_read_as_rate_median_and_99th_percentile() {
        let waits = (1..=200).rev().map(|step| Duration::from_micros(step * 90)).collect();
        assert_eq!(Timings::new(waits, Duration::from_secs(4)).to_string(), "50/s, 9.0 / 18 ms");
        assert_eq!(Timings::in_turn(vec![Duration::from_micros(250)]).waits(), "0.25 / 0.25 ms");
    }
}

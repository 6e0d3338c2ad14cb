//! The results, as Markdown.

use std::fmt;

use crate::{Bench, process::cores};

pub const HEAD: &str = "\
| Work | Warm | After a restart | Yardstick | Ratio | Target | Result |
|---|---|---|---|---|---|---|";

pub fn caption(Bench { options, site, .. }: &Bench) -> String {
    format!(
        "{} pins, {} profile, {} cores. Times are the median / the 99th percentile.",
        site.shape.pins,
        options.profile,
        cores()
    )
}

/// One target, and how it went.
#[derive(Default, Clone)]
pub struct Line {
    pub work: String,
    pub warm: String,
    pub restarted: String,
    pub yardstick: String,
    pub ratio: Option<f64>,
    pub target: String,
    /// `None` when the yardstick was not there to measure.
    pub met: Option<bool>,
}

impl Line {
    pub fn new(work: impl ToString, warm: impl ToString, restarted: impl ToString) -> Self {
        let (work, warm, restarted) = (work.to_string(), warm.to_string(), restarted.to_string());
        Self { work, warm, restarted, ..Self::default() }
    }

    /// `measured` is the yardstick's figures, and our ratio to it.
    pub fn at_least(&self, least: f64, measured: Option<(String, f64)>) -> Self {
        self.judge(format!("≥ {}", figure(least)), measured, |ratio| ratio >= least)
    }

    pub fn at_most(&self, most: f64, measured: Option<(String, f64)>) -> Self {
        self.judge(format!("≤ {}", figure(most)), measured, |ratio| ratio <= most)
    }

    /// For a target that is not a ratio.
    pub fn absolute(&self, target: &str, met: bool) -> Self {
        Self { target: target.into(), met: Some(met), ..self.clone() }
    }

    fn judge(
        &self,
        target: String,
        measured: Option<(String, f64)>,
        meets: impl Fn(f64) -> bool,
    ) -> Self {
        let (yardstick, ratio) = measured.unzip();
        let yardstick = yardstick.unwrap_or_else(|| "Pinry".into());
        Self { yardstick, ratio, target, met: ratio.map(meets), ..self.clone() }
    }
}

fn figure(ratio: f64) -> String {
    let decimals = if ratio < 10.0 { 3 } else { 0 };
    format!("{ratio:.decimals$}").parse::<f64>().unwrap_or(ratio).to_string()
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, warm, restarted, yardstick, ratio, target, met } = self;
        let ratio = ratio.map(figure).unwrap_or_default();
        let result = met.map_or("not measured", |met| if met { "met" } else { "**missed**" });
        write!(f, "| {work} | {warm} | {restarted} | {yardstick} | {ratio} | {target} | {result} |")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_missed_or_not_measured() {
        let line = Line::new("A pin", "9/s", "8/s");
        let nginx = |ratio| Some(("nginx".into(), ratio));
        let ending = |line: Line| line.to_string().replace("| A pin | 9/s | 8/s ", "");
        assert_eq!(ending(line.at_least(0.5, nginx(0.5))), "| nginx | 0.5 | ≥ 0.5 | met |");
        assert_eq!(ending(line.at_most(1.2, nginx(12.3))), "| nginx | 12 | ≤ 1.2 | **missed** |");
        assert_eq!(ending(line.at_least(100.0, None)), "| Pinry |  | ≥ 100 | not measured |");
    }
}

//! `pinloft check`: what was found, as the operator reads it.

use anyhow::{Result, ensure};
use pinloft_store::Findings;

use crate::{control, home::Home, orders::Order, report};

pub async fn check(home: &Home, repair: bool) -> Result<()> {
    let findings = control::carry_out(home, Order::Check { repair }).await?;
    let Findings { objects, repaired, remaining, listed } = serde_json::from_str(&findings)?;
    listed.iter().try_for_each(|line| report::result(line))?;
    let outcome = match (repaired, remaining) {
        (0, 0) => "no faults".into(),
        (0, _) => format!("{remaining} faulty"),
        _ => format!("{repaired} repaired, {remaining} still faulty"),
    };
    report::result(&format!("Checked {objects} objects: {outcome}."))?;
    let advice = if repair {
        "what is left cannot be derived from the rest"
    } else {
        "`pinloft check --repair` rebuilds what can be derived"
    };
    ensure!(remaining == 0, "the site has faults; {advice}");
    Ok(())
}

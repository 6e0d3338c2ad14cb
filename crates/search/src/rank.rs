//! Scores a match.
//!
//! A score depends on the document and the query alone, never on counts over the whole index.
//! So secret text cannot move a result, and shards agree without talking to each other.

use crate::Order;

const LEVELS_PER_DOUBLING: u32 = 4;
const TOP_LEVEL: u32 = 96;

/// The level that doubles a score. Even the top one leaves a description below a title.
const DOUBLING_LEVEL: i64 = 64;

/// For `Order::Popular`, saves lose half their worth in a week.
const SECONDS_PER_LEVEL: i64 = 7 * 24 * 60 * 60 / LEVELS_PER_DOUBLING as i64;

/// A match. The greater one comes first.
#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Hit {
    pub score: i64,
    pub time: i64,
    pub id: i64,
}

/// Saves on a logarithmic scale.
pub fn level(saves: u64) -> u32 {
    let raised = (u128::from(saves) + 1).saturating_pow(LEVELS_PER_DOUBLING);
    raised.ilog2().min(TOP_LEVEL)
}

/// Never falls when an argument rises, which lets a back end skip what cannot reach the page.
/// `Order::Best` is proportional to relevance and the others ignore it, which lets a back end
/// store the score for a relevance of one.
pub fn score(order: Order, relevance: u32, level: u32, time: i64) -> i64 {
    match order {
        Order::Best => i64::from(relevance) * (DOUBLING_LEVEL + i64::from(level)),
        Order::Newest => time,
        Order::Popular => time.saturating_add(i64::from(level) * SECONDS_PER_LEVEL),
    }
}

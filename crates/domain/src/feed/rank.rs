//! A feed's order: newest first, except that nobody gets more than a short run at a time.

use std::cmp::Reverse;

use foldhash::HashMap;
use pinloft_store::FeedEntry;

/// Each further run of this many pins by one person counts as older: by 6 hours, 18, 42 and so on.
const RUN: u32 = 10;
const SETBACK_MICROS: i64 = 6 * 3600 * 1_000_000;
const MOST_DOUBLINGS: u32 = 20;

#[derive(Debug, Copy, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked {
    pub rank: i64,
    pub pin: i64,
}

/// A list that is kept in this order is quick to rank.
pub(super) fn newest_first(entries: &mut [FeedEntry]) {
    entries.sort_by_key(|entry| (Reverse(entry.time), entry.item, entry.author));
}

/// Each pin once, in no order.
pub(super) fn rank(mut entries: Vec<FeedEntry>) -> Vec<Ranked> {
    newest_first(&mut entries);
    entries.dedup_by_key(|entry| entry.item);
    let mut newer = HashMap::<i64, u32>::default();
    let ranked = entries.iter().map(|entry| {
        let newer = newer.entry(entry.author).or_default();
        let runs = (*newer / RUN).min(MOST_DOUBLINGS);
        *newer += 1;
        Ranked { rank: entry.time.0 - SETBACK_MICROS * ((1 << runs) - 1), pin: entry.item }
    });
    ranked.collect()
}

/// The best `most`, best first.
pub(super) fn top(mut ranked: Vec<Ranked>, most: usize) -> Vec<Ranked> {
    if most < ranked.len() {
        ranked.select_nth_unstable_by_key(most, |&entry| Reverse(entry));
        ranked.truncate(most);
    }
    ranked.sort_unstable_by_key(|&entry| Reverse(entry));
    ranked
}

#[cfg(test)]
mod tests {
    use pinloft_store::Time;

    use super::*;

    #[test]
    fn an_import_keeps_its_order_and_does_not_bury_last_weeks_pin() {
        let now = Time::now();
        let entry = |item, author, time| FeedEntry { item, author, time, arrived: time };
        let mut entries: Vec<_> = (1..=5000).map(|pin| entry(pin, 1, Time(now.0 + pin))).collect();
        entries.push(entry(0, 2, now - std::time::Duration::from_hours(7 * 24)));
        let mut pins: Vec<_> = top(rank(entries), 6000).iter().map(|entry| entry.pin).collect();
        assert_eq!(pins.remove(50), 0);
        assert_eq!(pins, (1..=5000).rev().collect::<Vec<_>>());
    }
}

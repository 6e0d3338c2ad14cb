//! A feed's order: newest first, except that nobody gets more than a short run at a time.

use std::{cmp::Reverse, collections::HashMap};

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

/// Best first, each pin once.
pub(super) fn rank(mut entries: Vec<FeedEntry>) -> Vec<Ranked> {
    entries.sort_by_key(|entry| (Reverse(entry.time), entry.item, entry.author));
    entries.dedup_by_key(|entry| entry.item);
    let mut newer = HashMap::<i64, u32>::new();
    let ranked = entries.iter().map(|entry| {
        let newer = newer.entry(entry.author).or_default();
        let runs = (*newer / RUN).min(MOST_DOUBLINGS);
        *newer += 1;
        Ranked { rank: entry.time.0 - SETBACK_MICROS * ((1 << runs) - 1), pin: entry.item }
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|&entry| Reverse(entry));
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
        let mut pins: Vec<_> = rank(entries).iter().map(|entry| entry.pin).collect();
        assert_eq!(pins.remove(50), 0);
        assert_eq!(pins, (1..=5000).rev().collect::<Vec<_>>());
    }
}

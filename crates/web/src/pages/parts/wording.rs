//! Numbers, times and names as people say them.

use std::{fmt::Display, time::Duration};

use pinloft_domain::{Person, Time};

const DAY: u64 = 24 * 3600;

/// "1 pin", "12,345 pins".
pub fn count(number: impl Display, noun: &str) -> String {
    let mut text = number.to_string();
    let plural = if text == "1" { "" } else { "s" };
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    format!("{text} {noun}{plural}")
}

/// Whole days, rounded up.
pub fn days(span: Duration) -> String {
    count(span.as_secs().div_ceil(DAY), "day")
}

/// Relative, because the server does not know the reader's time zone.
pub fn ago(time: &Time) -> String {
    let seconds = Time::now().since(*time).as_secs();
    let units =
        [(365 * DAY, "year"), (31 * DAY, "month"), (DAY, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(length, _)| seconds >= length);
    unit.map_or("just now".into(), |(length, noun)| count(seconds / length, noun) + " ago")
}

/// For a time that is known only to the day.
pub fn day(time: &Time) -> String {
    if Time::now().since(*time).as_secs() < DAY { "in the last day".into() } else { ago(time) }
}

/// What stands in for a profile picture.
pub fn initial(person: &Person) -> char {
    let letters = person.name.chars().chain(person.username.as_str().chars());
    letters.into_iter().find(|c| c.is_alphanumeric()).unwrap_or('_')
}

/// The site that a checked link really leads to, whatever it puts before an `@`.
pub fn host(link: &str) -> &str {
    let rest = link.split_once("://").map_or(link, |(_, rest)| rest).trim_start_matches('/');
    let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
    authority.rsplit('@').next().unwrap_or(authority).trim_start_matches("www.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        let said = [0, 1, 999, 1000, 1_234_567].map(|number| count(number, "pin"));
        assert_eq!(said, ["0 pins", "1 pin", "999 pins", "1,000 pins", "1,234,567 pins"]);
    }

    #[test]
    fn a_link_is_named_for_where_it_leads() {
        assert_eq!(host("https://www.example.com/a@b"), "example.com");
        assert_eq!(host("https://bank.example@thief.example?x"), "thief.example");
    }
}

//! Dates, as programs and spreadsheets write them. One with no zone is taken as UTC.

use jiff::{Timestamp, civil::DateTime, fmt::rfc2822::DateTimeParser, tz::Offset};

const LONGEST: usize = 64;
const MONTH_FIRST: [&str; 2] = ["%m/%d/%y", "%m/%d/%Y"];
const DAY_FIRST: [&str; 2] = ["%d/%m/%y", "%d/%m/%Y"];
const OTHER_DAYS: [&str; 5] = ["%Y/%m/%d", "%Y-%m-%d", "%d.%m.%y", "%d.%m.%Y", "%d-%m-%Y"];
const CLOCKS: [&str; 5] = [" %H:%M:%S", " %H:%M", "", " %I:%M:%S %p", " %I:%M %p"];

pub fn parse(text: &str) -> Option<i64> {
    parse_local(text, false)
}

/// `day_first` decides a date such as 03/04/2020, which can be read both ways.
pub fn parse_local(text: &str, day_first: bool) -> Option<i64> {
    let text = text.trim().trim_end_matches(" UTC");
    if text.is_empty() || text.len() > LONGEST {
        return None;
    }
    let days = if day_first { [DAY_FIRST, MONTH_FIRST] } else { [MONTH_FIRST, DAY_FIRST] };
    let mut layouts = (days.into_iter().flatten().chain(OTHER_DAYS))
        .flat_map(|day| CLOCKS.map(|clock| format!("{day}{clock}")));
    let time = (text.parse::<Timestamp>().ok())
        .or_else(|| DateTimeParser::new().parse_timestamp(text).ok())
        .or_else(|| Timestamp::strptime("%Y-%m-%d %H:%M:%S %z", text).ok())
        .or_else(|| utc(text.parse().ok()?))
        .or_else(|| layouts.find_map(|layout| utc(DateTime::strptime(layout, text).ok()?)))?;
    Some(time.as_microsecond())
}

/// `None` unless the text is a date with slashes that can be read only one way.
pub fn is_day_first(text: &str) -> Option<bool> {
    let mut numbers = text.splitn(3, '/').map(|number| number.parse::<u8>().ok());
    let (first, second) = (numbers.next()??, numbers.next()??);
    (first.max(second) > 12 && parse(text).is_some()).then_some(first > 12)
}

pub fn utc(time: DateTime) -> Option<Timestamp> {
    Offset::UTC.to_timestamp(time).ok().filter(|time| time.as_microsecond() > 0)
}

/// Seconds since 1970, though some programs count in thousandths or millionths.
pub fn parse_count(text: &str) -> Option<i64> {
    match text.trim().parse::<i64>().ok()? {
        ..=0 => None,
        seconds @ ..100_000_000_000 => Some(seconds * 1_000_000),
        thousandths @ ..100_000_000_000_000 => Some(thousandths * 1000),
        millionths => Some(millionths),
    }
}

/// RFC 3339.
pub fn write(time: i64) -> String {
    Timestamp::from_microsecond(time).unwrap_or_default().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_is_read_however_it_is_written() {
        for text in [
            "2021-04-03T17:05:00Z",
            "2021-04-03T17:05:00",
            "2021-04-03 17:05:00.000000",
            "2021-04-03 17:05:00 UTC",
            "2021-04-03 13:05:00 -0400",
            "Sat, 03 Apr 2021 17:05:00 +0000",
            "2021/04/03 17:05:00",
            "4/3/2021 17:05",
            "4/3/21 5:05 PM",
            "03.04.2021 17:05",
        ] {
            assert_eq!(parse(text).map(write).as_deref(), Some("2021-04-03T17:05:00Z"), "{text}");
        }
        assert_eq!(parse_local("03/04/2021", true), parse("2021-04-03"));
        assert_eq!(parse("17/04/2021"), parse("2021-04-17"));
        assert_eq!(parse("soon"), None);
    }
}

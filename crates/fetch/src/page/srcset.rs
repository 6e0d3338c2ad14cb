//! A `srcset`, split as the HTML standard says: an address ends at a space, and may hold commas.

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub enum Measure {
    Width(u32),
    /// A pixel density: `1.5x` is 150.
    Percent(u32),
}

/// One whose measure cannot be read is left out, as a browser leaves it.
pub fn candidates(mut rest: &str) -> impl Iterator<Item = (&str, Measure)> {
    let is_space = |c: char| c.is_ascii_whitespace();
    let next = move || {
        rest = rest.trim_start_matches(|c| is_space(c) || c == ',');
        let (link, after) = rest.split_once(is_space).unwrap_or((rest, ""));
        let (descriptor, after) = if link.ends_with(',') {
            ("", after)
        } else {
            after.split_once(',').unwrap_or((after, ""))
        };
        rest = after;
        (!link.is_empty()).then(|| (link.trim_end_matches(','), descriptor))
    };
    std::iter::from_fn(next).filter_map(|(link, descriptor)| Some((link, measure(descriptor)?)))
}

fn measure(descriptor: &str) -> Option<Measure> {
    let word = descriptor.split_ascii_whitespace().next().unwrap_or("1x");
    if let Some(width) = word.strip_suffix('w') {
        return width.parse().ok().map(Measure::Width);
    }
    let density = word.strip_suffix('x')?;
    let (whole, fraction) = density.split_once('.').unwrap_or((density, ""));
    format!("{whole}{fraction:0<2.2}").parse().ok().map(Measure::Percent)
}

#[cfg(test)]
mod tests {
    use super::{Measure::*, *};

    #[test]
    fn commas_in_an_address_are_part_of_it() {
        let list = " ,a,w_1.jpg 320w,b.jpg\n1.5x , c.jpg,, d.jpg 2q, e.jpg .333x";
        let read: Vec<_> = candidates(list).collect();
        assert_eq!(
            read,
            [
                ("a,w_1.jpg", Width(320)),
                ("b.jpg", Percent(150)),
                ("c.jpg", Percent(100)),
                ("e.jpg", Percent(33))
            ]
        );
    }
}

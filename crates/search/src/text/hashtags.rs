//! Finds the hashtags in what people write.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::words::is_unspaced;

const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Each hashtag's byte range, including its `#`, and the tag without it.
///
/// A tag has at least one letter. A `#` inside a word or a web address starts none, but tags may
/// follow each other, or text in a script without spaces, directly.
pub fn hashtags(text: &str) -> Vec<(Range<usize>, &str)> {
    let mut found: Vec<(Range<usize>, &str)> = Vec::new();
    let (mut previous, mut dotted, mut in_address) = (' ', false, false);
    for (at, c) in text.char_indices() {
        match c {
            '.' => dotted = true,
            '/' | '?' => in_address |= dotted || (c == '/' && previous == '/'),
            '#' | '＃' if !in_address => {
                let follows_tag = found.last().is_some_and(|(range, _)| range.end == at);
                let in_word = previous == '&' || (is_in_tag(previous) && !is_unspaced(previous));
                let start = at + c.len_utf8();
                if (follows_tag || !in_word)
                    && let Some(tag) = text.get(start..).and_then(leading_tag)
                {
                    found.push((at..start + tag.len(), tag));
                }
            }
            _ if c.is_whitespace() => (dotted, in_address) = (false, false),
            _ => {}
        }
        // A mark belongs to the character before it, which may be an emoji.
        if !is_combining_mark(c) {
            previous = c;
        }
    }
    found
}

fn leading_tag(text: &str) -> Option<&str> {
    let tag = text.split(|c| !is_in_tag(c)).next()?.trim_end_matches(JOINERS);
    (!tag.starts_with(is_combining_mark) && tag.contains(char::is_alphabetic)).then_some(tag)
}

fn is_in_tag(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c) || JOINERS.contains(&c)
}

//! What people wrote, with its hashtags and mentions made into links. The rest stays text.

use std::ops::Range;

use askama::Template;
use pinloft_domain::{hashtags, mentions};

use super::address;

#[derive(Template)]
#[template(path = "parts/linked.html")]
pub struct Linked<'a> {
    pieces: Vec<(&'a str, Option<String>)>,
}

impl<'a> Linked<'a> {
    /// An `@name` in a description tells nobody, and is mostly a name on some other site.
    pub fn in_description(text: &'a str) -> Self {
        Self::new(text, Vec::new())
    }

    pub fn in_comment(text: &'a str) -> Self {
        Self::new(text, mentions(text))
    }

    fn new(text: &'a str, mentioned: Vec<(Range<usize>, &str)>) -> Self {
        let tags = hashtags(text).into_iter().map(|(at, tag)| (at, address::hashtag(tag)));
        let names = mentioned.into_iter().map(|(at, name)| (at, format!("/{name}/")));
        let mut links: Vec<_> = tags.chain(names).collect();
        links.sort_by_key(|(at, _)| at.start);

        let (mut pieces, mut done) = (Vec::new(), 0);
        for (at, link) in links {
            if let (Some(before), Some(linked)) = (text.get(done..at.start), text.get(at.clone())) {
                pieces.extend([(before, None), (linked, Some(link))]);
                done = at.end;
            }
        }
        pieces.extend(text.get(done..).map(|rest| (rest, None)));
        Self { pieces }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn tags_and_mentions_become_links_and_markup_stays_text() {
        assert_eq!(
            super::Linked::in_comment("<b>@ada #phở</b>").to_string(),
            r#"&#60;b&#62;<a href="/ada/" dir="auto">@ada</a> <a href="/search?q=%23ph%E1%BB%9F" dir="auto">#phở</a>&#60;/b&#62;"#
        );
    }
}

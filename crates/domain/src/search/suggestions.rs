//! Suggestions while typing, and hashtags. Both are read off results that the viewer may see, never
//! off the index's own word list, which would give away words from secret boards.

use std::cmp::Reverse;

use pinloft_search::{Kind, Query, fold, hashtags};

use crate::{BoardView, Paging, Person, PinView, Result, Viewer, Within};

#[derive(Default)]
pub struct Suggestions {
    /// Whole queries: what was typed, with its last word completed.
    pub phrases: Vec<String>,
    /// Without the sign.
    pub hashtags: Vec<String>,
    pub boards: Vec<BoardView>,
    pub people: Vec<Person>,
}

impl Viewer {
    pub async fn suggest(&self, text: &str, within: Within) -> Result<Suggestions> {
        let text = text.trim();
        let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
        if fold(last).is_empty() {
            return Ok(Suggestions::default());
        }
        let pins = self.pins_beginning(text, within, 50).await?;
        let words = pins.iter().flat_map(|pin| {
            texts(pin).into_iter().flat_map(|text| {
                text.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation())
            })
        });
        let words = commonest(words.filter(|word| word.chars().count() <= 30), last, 5);
        let few = Paging::first(3);
        let boards = Query { typing: true, ..self.query(Kind::Board, text, within).await? };
        let people = Query {
            typing: true,
            ..self.query(Kind::Person, text.trim_start_matches('@'), Within::Everything).await?
        };
        let listed = |board: &BoardView| board.role.may_add() || !board.archived;
        Ok(Suggestions {
            phrases: words
                .iter()
                .map(|word| format!("{before} {}", word.to_lowercase()).trim().into())
                .collect(),
            hashtags: tags_of(&pins, last, 3),
            boards: self.results(boards, &few, |ids| self.boards(ids), listed).await?.items,
            people: self.results(people, &few, |ids| self.people(ids), |_| true).await?.items,
        })
    }

    /// Hashtags that begin with `text`, the most used among the best matches first.
    pub async fn search_hashtags(&self, text: &str, within: Within) -> Result<Vec<String>> {
        let tag = text.trim().trim_start_matches(['#', '＃']);
        if tag.is_empty() {
            return Ok(Vec::new());
        }
        Ok(tags_of(&self.pins_beginning(&format!("#{tag}"), within, 250).await?, tag, 50))
    }

    async fn pins_beginning(&self, text: &str, within: Within, most: u16) -> Result<Vec<PinView>> {
        let query = Query { typing: true, ..self.query(Kind::Pin, text, within).await? };
        Ok(self.results(query, &Paging::first(most), |ids| self.pins(ids), |_| true).await?.items)
    }
}

pub(super) fn texts(pin: &pinloft_store::Stored<crate::Pin>) -> [&str; 2] {
    [&pin.text.title, &pin.text.description]
}

fn tags_of(pins: &[PinView], start: &str, most: usize) -> Vec<String> {
    let tags =
        pins.iter().flat_map(|pin| texts(pin).into_iter().flat_map(hashtags)).map(|(_, tag)| tag);
    commonest(tags, start.trim_start_matches(['#', '＃']), most)
        .into_iter()
        .map(String::from)
        .collect()
}

/// The words that begin with `start`, each in the first spelling met.
fn commonest<'a>(words: impl Iterator<Item = &'a str>, start: &str, most: usize) -> Vec<&'a str> {
    let start = fold(start);
    let mut counts = std::collections::BTreeMap::<String, (usize, &str)>::new();
    for (folded, word) in
        words.map(|word| (fold(word), word)).filter(|(folded, _)| folded.starts_with(&start))
    {
        counts.entry(folded).or_insert((0, word)).0 += 1;
    }
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_by_key(|&(count, _)| Reverse(count));
    counts.into_iter().take(most).map(|(_, word)| word).collect()
}

//! The records in a page of Pinterest's archive: a link to a pin or a board, and then lines of
//! `Key: value`.

use super::html::{self, Piece};
use crate::{Result, text::Text};

/// The keys that can follow text of several lines, and those that are read.
#[rustfmt::skip]
const KEYS: [&str; 20] = [
    "Title", "Details", "Image", "Is Native", "Board Id", "Board Name", "Is Video", "Ip Address",
    "Username", "Alt Text", "Canonical Link", "Story Pin Media", "Video", "Created at", "Alive",
    "Is a repin", "Private", "Protected", "Category", "Description",
];

#[derive(Default)]
struct Line {
    text: String,
    /// Where the link that the line starts with leads, if that is to Pinterest.
    address: Option<String>,
}

pub struct Record {
    pub address: String,
    /// The link's text.
    pub name: String,
    lines: Vec<String>,
}

impl Record {
    /// The key of its first line.
    pub fn kind(&self) -> &str {
        self.lines.first().and_then(|line| line.split_once(':')).map_or("", |(key, _)| key)
    }

    /// A line of someone's text can look like a field, and the real one comes after that text.
    fn place(&self, key: &str) -> Option<usize> {
        let has_key = |line: &String| line.strip_prefix(key).is_some_and(|it| it.starts_with(':'));
        match key {
            "Title" | "Details" | "Description" => self.lines.iter().position(has_key),
            _ => self.lines.iter().rposition(has_key),
        }
    }

    pub fn line(&self, key: &str) -> Option<String> {
        let place = self.place(key)?;
        Some(self.value(self.lines.get(place..=place)?))
    }

    /// A field with the lines that continue it.
    pub fn prose(&self, key: &str) -> String {
        let Some(start) = self.place(key) else { return String::new() };
        let later = KEYS.iter().filter_map(|key| self.place(key)).filter(|&place| place > start);
        self.value(self.lines.get(start..later.min().unwrap_or(start + 1)).unwrap_or_default())
    }

    fn value(&self, lines: &[String]) -> String {
        let text = lines.join("\n");
        let text = text.split_once(':').map_or("", |(_, value)| value.trim());
        // The older archives put a comma after most of a pin's fields.
        let image = self.place("Image").and_then(|place| self.lines.get(place));
        let has_commas = image.is_some_and(|line| line.ends_with(','));
        let text = text.strip_suffix(',').filter(|_| has_commas).unwrap_or(text).trim();
        if matches!(text, "No data" | "None") { String::new() } else { text.into() }
    }
}

pub fn each(name: &str, text: Text<'_>, mut found: impl FnMut(Record) -> Result<()>) -> Result<()> {
    let (length, mut line, mut open) = (text.record.clone(), Line::default(), None::<Record>);
    let mut previous = Line::default();
    for piece in html::pieces(name, text).chain([Ok(Piece::Close("body".into()))]) {
        let (tag, address) = match piece? {
            Piece::Text(text) => {
                line.text += &text;
                continue;
            }
            Piece::Open(tag, attributes) => {
                let address =
                    Some(attributes.get("href")).filter(|href| href.contains("pinterest."));
                (tag, address.map(String::from))
            }
            Piece::Close(tag) => (tag, None),
        };
        let ends_part = matches!(tag.as_str(), "h1" | "h2" | "body");
        // The older archives can run a record's last line into the next one's link.
        let runs_on = address.is_some() && line.text.trim_start().starts_with("Private:");
        if ends_part || runs_on || matches!(tag.as_str(), "br" | "div" | "p" | "li") {
            let Line { text, address: leads_to } = std::mem::take(&mut line);
            let text = text.trim().to_owned();
            if (text.starts_with("Title:") || text.starts_with("Created at:"))
                && let Some(address) = previous.address.take()
            {
                if let Some(mut record) = open.take() {
                    record.lines.pop();
                    found(record)?;
                }
                open = Some(Record { address, name: previous.text, lines: Vec::new() });
                length.end();
            }
            match &mut open {
                Some(record) => record.lines.push(text.clone()),
                None => length.end(),
            }
            previous = Line { text, address: leads_to };
        }
        if ends_part && let Some(record) = open.take() {
            found(record)?;
        }
        if address.is_some() && line.text.trim().is_empty() {
            line.address = address;
        }
    }
    Ok(())
}

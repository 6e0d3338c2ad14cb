//! HTML as a run of tags and text. No tree is built, so time and memory follow the page's length
//! however it nests.

use html5gum::{DefaultEmitter, StartTag, State, Token, Tokenizer};

pub enum Piece {
    Open(Tag),
    Close(Vec<u8>),
    Text(Vec<u8>),
}

pub struct Tag(StartTag<()>);

impl Tag {
    pub fn name(&self) -> &[u8] {
        &self.0.name
    }

    /// An attribute, unless it is blank.
    pub fn get(&self, name: &str) -> Option<String> {
        let value = String::from_utf8_lossy(&self.0.attributes.get(name.as_bytes())?.value);
        Some(value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    /// An attribute that holds keywords, in lower case.
    pub fn keyword(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_ascii_lowercase()
    }

    /// A `width` or `height`, unless it is a share of something else.
    pub fn pixels(&self, name: &str) -> Option<u32> {
        self.get(name)?.trim_end_matches("px").split('.').next()?.parse().ok()
    }
}

pub fn pieces(html: &[u8]) -> impl Iterator<Item = Piece> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut tokens = Tokenizer::new_with_emitter(html, emitter);
    std::iter::from_fn(move || {
        loop {
            let Ok(token) = tokens.next()?;
            match token {
                Token::StartTag(tag) => {
                    // No script runs here, so `<noscript>` holds markup. In SVG, `<title/>` is empty.
                    if tag.name == b"noscript" || (tag.self_closing && tag.name != b"script") {
                        tokens.set_state(State::Data);
                    }
                    return Some(Piece::Open(Tag(tag)));
                }
                Token::EndTag(tag) => return Some(Piece::Close(tag.name.0)),
                Token::String(text) => return Some(Piece::Text(text.value.0)),
                _ => {}
            }
        }
    })
}

/// One line of text.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

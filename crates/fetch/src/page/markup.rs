//! HTML as a run of tags and text. No tree is built, so time and memory follow the page's length
//! however it nests.

use html5gum::{
    Span, State, Tokenizer,
    emitters::callback::{CallbackEmitter, CallbackEvent},
};

/// Of one tag. The rest are not read.
const MOST_ATTRIBUTES: usize = 256;

pub enum Piece {
    Open(Tag),
    Close(Vec<u8>),
    Text(Vec<u8>),
}

#[derive(Default)]
pub struct Tag {
    name: Vec<u8>,
    attributes: Vec<(Vec<u8>, Vec<u8>)>,
    self_closing: bool,
}

impl Tag {
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// An attribute, unless it is blank.
    pub fn get(&self, name: &str) -> Option<String> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name.as_bytes())?;
        let value = String::from_utf8_lossy(value);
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
    let mut tag = Tag::default();
    // The library's own emitter would keep every parse error, at ninety times a bad page's length.
    let mut emitter = CallbackEmitter::new(move |event: CallbackEvent<'_>, _: Span<()>| {
        let has_room = tag.attributes.len() < MOST_ATTRIBUTES;
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag = Tag { name: name.into(), ..Tag::default() }
            }
            CallbackEvent::AttributeName { name } if has_room => {
                tag.attributes.push((name.into(), Vec::new()));
            }
            CallbackEvent::AttributeValue { value } if has_room => {
                tag.attributes.last_mut()?.1.extend(value);
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                return Some(Piece::Open(Tag { self_closing, ..std::mem::take(&mut tag) }));
            }
            CallbackEvent::EndTag { name } => return Some(Piece::Close(name.into())),
            CallbackEvent::String { value } => return Some(Piece::Text(value.into())),
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    let mut tokens = Tokenizer::new_with_emitter(html, emitter);
    std::iter::from_fn(move || {
        let Ok(piece) = tokens.next()?;
        // No script runs here, so `<noscript>` holds markup. In SVG, `<title/>` is empty.
        if let Piece::Open(tag) = &piece
            && (tag.name == b"noscript" || (tag.self_closing && tag.name != b"script"))
        {
            tokens.set_state(State::Data);
        }
        Some(piece)
    })
}

/// One line of text.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

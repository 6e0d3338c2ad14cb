//! Splits text into folded words.

use unicode_normalization::char::is_combining_mark;
use unicode_properties::{GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory, emoji};

use super::fold::fold;

/// Longer words are cut, in documents and queries alike.
const MAX_WORD_CHARS: usize = 64;

/// A piece of folded text.
#[derive(Debug)]
pub enum Piece {
    /// One word, or several that are tied together, as in `anna_b` and `t-shirt`.
    Words(Vec<String>),
    /// The characters, each with its marks, of a stretch in which words cannot be told apart.
    Unspaced(Vec<String>),
    Emoji(String),
}

impl Piece {
    /// Its words, characters or emoji.
    pub fn parts(&self) -> &[String] {
        match self {
            Piece::Words(parts) | Piece::Unspaced(parts) => parts,
            Piece::Emoji(emoji) => std::slice::from_ref(emoji),
        }
    }
}

/// The pieces of a text, without its punctuation.
pub fn pieces(text: &str) -> Vec<Piece> {
    // Persian ties the parts of a word with a non-joiner, as English does with a hyphen.
    let folded = fold(&text.replace('\u{200c}', "-"));
    let mut chars = folded.chars().peekable();
    let mut pieces = Vec::new();
    // What stands between the last piece and this character.
    let (mut gap, mut separator) = (0_usize, ' ');
    while let Some(first) = chars.next() {
        let mut part = String::from(first);
        if is_emoji(first) {
            if emoji::is_regional_indicator(first) {
                part.extend(chars.next_if(|&c| emoji::is_regional_indicator(c)));
            }
            pieces.push(Piece::Emoji(part));
        } else if first.is_alphanumeric() {
            let unspaced = is_unspaced(first);
            let continues = |&c: &char| {
                (!unspaced && c.is_alphanumeric() && !is_unspaced(c) && !is_emoji(c))
                    || is_combining_mark(c)
            };
            part.extend(std::iter::from_fn(|| chars.next_if(continues)));
            let part = cut(part);
            let tied = gap == 1 && matches!(separator, '_' | '-' | '.' | '\'');
            match (pieces.last_mut(), unspaced) {
                (Some(Piece::Unspaced(characters)), true) if gap == 0 => characters.push(part),
                (_, true) => pieces.push(Piece::Unspaced(vec![part])),
                // A possessive is the word itself.
                (Some(Piece::Words(_)), _) if tied && separator == '\'' && part == "s" => {}
                (Some(Piece::Words(words)), _) if tied => words.push(part),
                _ => pieces.push(Piece::Words(vec![part])),
            }
        } else {
            (gap, separator) = (gap + 1, first);
            continue;
        }
        gap = 0;
    }
    pieces
}

/// The word, cut to the longest that is indexed.
pub fn cut(mut word: String) -> String {
    if let Some((end, _)) = word.char_indices().nth(MAX_WORD_CHARS) {
        word.truncate(end);
    }
    word
}

/// Whether the character's script leaves out spaces. Korean counts, since its particles are
/// written as part of the word.
pub fn is_unspaced(c: char) -> bool {
    is_unspaced_alphabet(c)
        || matches!(c,
            '\u{1100}'..='\u{11ff}' | '\u{3005}'..='\u{31ff}' | '\u{3400}'..='\u{9fff}'
            | '\u{ac00}'..='\u{d7ff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// Thai, Lao, Myanmar and Khmer, where a pair of characters means little by itself.
pub fn is_unspaced_alphabet(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// Emoji, and the stars and hearts that people use like them.
fn is_emoji(c: char) -> bool {
    c >= '\u{2190}'
        && (c.is_emoji_char()
            || (c >= '\u{2600}' && c.general_category() == GeneralCategory::OtherSymbol))
}

//! Removes the differences in spelling that a search ignores.

use unicode_normalization::UnicodeNormalization;

/// The form in which text is matched: lower case, without accents or invisible characters, and
/// with one form each for Arabic and Persian letters and digits.
///
/// Marks that make a different letter, as in Hindi, Thai and Japanese, are kept.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    // Decomposed, these signs would become letters of the name that they follow.
    let spaced = text.chars().map(|c| if matches!(c, '™' | '℠' | '®' | '©') { ' ' } else { c });
    for c in spaced.nfkd().flat_map(char::to_lowercase) {
        match c {
            // Russian й is a letter of its own.
            '\u{306}' if folded.ends_with('и') => folded.push(c),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            _ if is_ignored(c) => {}
            _ => folded.push(plain(c)),
        }
    }
    folded.nfc().collect()
}

fn is_ignored(c: char) -> bool {
    matches!(c,
        // Latin, Greek and Cyrillic accents, and the keycap.
        '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' | '\u{20e3}'
        // Hebrew points.
        | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c7}'
        // Arabic vowel signs, hamza and the stretching stroke.
        | '\u{64b}'..='\u{65f}' | '\u{670}' | '\u{640}'
        // The soft hyphen, joiners and direction marks.
        | '\u{ad}' | '\u{200c}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        // Variation selectors and skin tones.
        | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// The usual form of a character that Unicode does not decompose.
fn plain(c: char) -> char {
    let digit = |zero| char::from_digit(u32::from(c) - u32::from(zero), 10).unwrap_or(c);
    match c {
        'đ' | 'ð' => 'd',
        'ħ' => 'h',
        'ı' => 'i',
        'ł' => 'l',
        'ø' => 'o',
        'ς' => 'σ',
        '’' | 'ʼ' => '\'',
        // Farsi yeh and alef maksura; keheh; teh marbuta and ae; alef wasla.
        '\u{6cc}' | '\u{649}' => '\u{64a}',
        '\u{6a9}' => '\u{643}',
        '\u{629}' | '\u{6d5}' => '\u{647}',
        '\u{671}' => '\u{627}',
        '\u{660}'..='\u{669}' => digit('\u{660}'),
        '\u{6f0}'..='\u{6f9}' => digit('\u{6f0}'),
        _ => c,
    }
}

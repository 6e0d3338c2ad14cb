//! English plurals, stems and stop words.

use frostem::{Algorithm, Stemmer};

const IRREGULAR: [(&str, &str); 17] = [
    ("cactus", "cacti"),
    ("calf", "calves"),
    ("child", "children"),
    ("elf", "elves"),
    ("foot", "feet"),
    ("goose", "geese"),
    ("half", "halves"),
    ("knife", "knives"),
    ("leaf", "leaves"),
    ("loaf", "loaves"),
    ("man", "men"),
    ("mouse", "mice"),
    ("scarf", "scarves"),
    ("shelf", "shelves"),
    ("tooth", "teeth"),
    ("wolf", "wolves"),
    ("woman", "women"),
];

/// The word with its singular or plural. Some guesses are not words, and so match nothing.
///
/// Only these count as the same word: a stemmer would also equate "anime" and "animal".
pub fn singular_and_plural(word: &str) -> Vec<String> {
    let mut forms = vec![word.to_owned()];
    forms.extend(plurals(word));
    let endings = [("s", ""), ("es", ""), ("ies", "y")];
    let singulars = endings
        .iter()
        .filter_map(|(plural, singular)| Some([word.strip_suffix(plural)?, singular].concat()));
    forms.extend(singulars.filter(|singular| plurals(singular).iter().any(|form| form == word)));
    for (singular, plural) in IRREGULAR {
        if word == singular {
            forms.push(plural.to_owned());
        } else if word == plural {
            forms.push(singular.to_owned());
        }
    }
    forms
}

fn plurals(word: &str) -> Vec<String> {
    if !may_be_english(word) || word == "new" {
        return Vec::new();
    }
    let mut forms = Vec::new();
    if !word.ends_with('s') {
        forms.push([word, "s"].concat());
    }
    if word.ends_with(['s', 'x', 'z', 'o']) || word.ends_with("ch") || word.ends_with("sh") {
        forms.push([word, "es"].concat());
    }
    forms.extend(word.strip_suffix('y').map(|start| [start, "ies"].concat()));
    forms
}

/// What is left of the word without its endings, if it has any: "ride" for "riding".
pub fn stem(word: &str) -> Option<String> {
    let stem = may_be_english(word).then(|| Stemmer::new(Algorithm::English).stem(word))?;
    (stem != word).then(|| stem.into_owned())
}

fn may_be_english(word: &str) -> bool {
    word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Whether the word says nothing about a picture.
pub fn is_stop_word(word: &str) -> bool {
    const STOP_WORDS: &str = "a about an and any are as at be been by for from has have her his \
        how i in into is it its me my near next of on onto or our some that the their there \
        these this those to was were what where which while who with you your";
    STOP_WORDS.split(' ').any(|stop| stop == word)
}

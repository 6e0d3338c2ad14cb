//! Made-up words, used as unevenly as a language's are once its stop words are gone.

use pinloft_domain::PinText;
use rand::{RngExt, rngs::SmallRng};

use crate::skew::Skew;

const VOCABULARY: usize = 30_000;
const CONSONANTS: &[u8] = b"bdfgklmnprtvz";
/// No English ending is made of these, so stemming leaves the words alone.
const VOWELS: &[u8] = b"aou";

pub struct Words(Skew);

impl Words {
    pub fn new() -> Self {
        Self(Skew::flattened(VOCABULARY, 30))
    }

    pub fn phrase(&self, random: &mut SmallRng, fewest: usize, most: usize) -> String {
        let words = (0..random.random_range(fewest..=most)).map(|_| word(self.0.pick(random)));
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn pin_text(&self, random: &mut SmallRng) -> PinText {
        PinText {
            title: self.phrase(random, 2, 6),
            description: self.phrase(random, 0, 20),
            alt_text: String::new(),
            link: format!(
                "https://{}.example/{}",
                self.phrase(random, 1, 1),
                random.random::<u32>()
            ),
        }
    }
}

/// Three syllables, which spell the rank.
fn word(rank: usize) -> String {
    let syllables = CONSONANTS.len() * VOWELS.len();
    let digits = (0..3).map(|place| rank / syllables.pow(place) % syllables);
    let letters = |digit| [CONSONANTS[digit / VOWELS.len()], VOWELS[digit % VOWELS.len()]];
    digits.flat_map(letters).map(char::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_different() {
        let words: std::collections::HashSet<_> = (0..VOCABULARY).map(word).collect();
        assert_eq!(words.len(), VOCABULARY);
    }
}

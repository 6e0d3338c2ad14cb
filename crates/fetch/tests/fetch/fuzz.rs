//! Seeded mutations of a page. `PINLOFT_TEST_ROUNDS` asks for more of them.

use std::collections::HashSet;

use pinloft_fetch::{MOST_PICTURES, web_address};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::pages::{RECIPE, read};

const SPLINTERS: &str = "<|>|\"|'|=|,| |\0|&#x|/>|</script>|<svg>|<title>|<picture>|<source srcset=|\
    <img | width=| height=|0|4294967295|99999999999|w|x|.|é|\u{feff}|url(|)|data:|//|[|]|{|}|\\|%|\
    <base href=|<meta http-equiv=refresh content=|<meta charset=|iso-2022-jp|;url=| data-src=";

#[test]
fn no_damaged_page_breaks_the_reader_or_yields_anything_but_web_addresses() {
    let rounds = std::env::var("PINLOFT_TEST_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let splinters: Vec<_> = SPLINTERS.split('|').collect();
    for seed in 0..rounds {
        let (mut random, mut html) = (StdRng::seed_from_u64(seed), RECIPE.as_bytes().to_vec());
        for _ in 0..random.random_range(1..40) {
            let at = random.random_range(0..=html.len());
            let end = html.len().min(at + random.random_range(0..4));
            let put = match random.random_range(0..4) {
                0 => vec![random.random()],
                1 => html[at..].iter().take(80).copied().collect(),
                _ => splinters.choose(&mut random).unwrap().as_bytes().to_vec(),
            };
            html.splice(at..end, put);
        }
        let pictures = read(&html).pictures;
        let urls: HashSet<_> = pictures.iter().map(|picture| &picture.url).collect();
        assert!(urls.len() == pictures.len() && urls.len() <= MOST_PICTURES, "seed {seed}");
        for url in urls {
            assert_eq!(&web_address(url.as_str()).unwrap(), url, "seed {seed}");
        }
    }
}

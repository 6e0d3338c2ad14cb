//! Every format, damaged at random. `PINLOFT_TEST_FUZZ=FROM..TO` gives other seeds.

use std::panic::catch_unwind;

use pinloft_formats::{Error, Picture, Whose};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::{archives, bookmarks, export, gallery_dl, pinry, pinterest, reading, sheets};

#[rustfmt::skip]
const SPLINTERS: &[&[u8]] = &[
    b"\"", b",", b";", b"\n", b"\r", b"\0", b"<", b">", b"&", b"&#x110000;", b"/", b"../", b"\\", b":", b"-",
    b"<DL>", b"</DL>", b"<DT>", b"<DD>", b"<H3>", b"<A HREF=", b"<br>", b"<h1>", b"<!--", b"Title:", b"Image:",
    b"{", b"[", b"null", b"1e999", b"99999999999999999999", b"9223372036854775807", b"\\ud800",
    b"\xff\xfe", b"\xef\xbb\xbf", b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\xe1\xbb\x9f", b"\xc4\xb0",
];

fn originals() -> Vec<(&'static str, Vec<u8>)> {
    let exported = reading::file("a.zip", export::archive()).unwrap();
    vec![
        ("a.zip", reading::zip(archives::PICTURES)),
        ("a.zip", export::archive()),
        ("manifest.json", exported.bytes("manifest.json").unwrap()),
        ("a.html", bookmarks::BOOKMARKS.into()),
        ("a.html", pinterest::older_page().into()),
        ("a.csv", sheets::BULK.into()),
        ("a.csv", sheets::ARENA.into()),
        ("a.jpg.json", gallery_dl::pin(1, 1).to_string().into()),
        ("a.db", pinry::database("")),
    ]
}

fn damage(bytes: &mut Vec<u8>, random: &mut StdRng) {
    let at = random.random_range(0..=bytes.len());
    let end = bytes.len().min(at + random.random_range(0..40));
    let splinter = SPLINTERS.choose(random).unwrap().iter().copied();
    match random.random_range(0..12) {
        0 => bytes.truncate(at),
        1 | 2 => drop(bytes.drain(at..end)),
        3 => drop(bytes.splice(at..at, bytes[at..end].repeat(random.random_range(1..200)))),
        4..=6 => drop(bytes.splice(at..at, splinter)),
        // These keep the offsets of a binary format.
        7..=9 => bytes[at..].iter_mut().zip(splinter).for_each(|(byte, new)| *byte = new),
        _ => bytes[at..].iter_mut().take(1).for_each(|byte| *byte = random.random()),
    }
}

/// Whether it was read. A refusal must blame the input, and no item may name a file outside it.
fn try_to_read(name: &str, bytes: &[u8], whose: Whose) -> bool {
    let refused = |error: Error| assert!(matches!(error, Error::Refused(_)), "{error}");
    let Ok(read) = reading::among(&[(name, bytes)], name, whose).map_err(refused) else {
        return false;
    };
    read.listed();
    for (shelf, item) in read.items() {
        assert!(!shelf.board.name.is_empty() && item.front < item.pictures.len());
        for picture in &item.pictures {
            if let Picture::File(file) = picture {
                assert!(!file.starts_with('/') && file.split('/').all(|part| part != ".."));
                let _ = read.bytes(file).map_err(refused);
            }
        }
    }
    true
}

#[test]
fn damaged_files_are_read_or_refused() {
    let seeds = std::env::var("PINLOFT_TEST_FUZZ").unwrap_or("0..450".into());
    let [from, to] = [0, 1].map(|end| seeds.split("..").nth(end).unwrap().parse::<u64>().unwrap());
    let (originals, mut read) = (originals(), 0);
    for seed in from..to {
        let random = &mut StdRng::seed_from_u64(seed);
        let (name, mut bytes) = originals.choose(random).unwrap().clone();
        (0..random.random_range(1..6)).for_each(|_| damage(&mut bytes, random));
        let whose =
            if name == "a.db" && random.random() { Whose::Everyone } else { reading::ada() };
        let outcome = catch_unwind(|| try_to_read(name, &bytes, whose));
        read += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}, {name}")));
    }
    println!("{read} of {} were read", to - from);
    assert!(read > (to - from) / 5, "the damage is too heavy to reach far into the readers");
}

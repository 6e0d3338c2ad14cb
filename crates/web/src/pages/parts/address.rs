//! Where each thing's page is.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use pinloft_domain::{BoardView, Person, PinView, Section, Size};

use crate::media::Address;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

pub fn encoded(text: &str) -> PercentEncode<'_> {
    utf8_percent_encode(text, RESERVED)
}

pub fn person(person: &Person) -> String {
    format!("/{}/", person.username)
}

pub fn board(board: &BoardView) -> String {
    format!("/{}/{}/", board.owner.username, encoded(&board.slug))
}

pub fn section(on: &BoardView, section: &Section) -> String {
    format!("{}{}/", board(on), encoded(&section.slug))
}

/// A section, or else its board.
pub fn shelf(on: &BoardView, within: Option<&Section>) -> String {
    within.map_or_else(|| board(on), |within| section(on, within))
}

pub fn pin(pin: &PinView) -> String {
    format!("/pin/{}/", pin.id)
}

pub fn picture(pin: &PinView, size: Size) -> Address {
    Address::of(pin, size)
}

pub fn avatar(person: &Person) -> Option<Address> {
    Address::avatar(person)
}

pub fn search(text: &str) -> String {
    format!("/search?q={}", encoded(text))
}

pub fn hashtag(tag: &str) -> String {
    search(&format!("#{tag}"))
}

/// Whether a browser that is sent to this address stays on the site.
pub fn is_local(address: &str) -> bool {
    let plain = address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    plain && address.starts_with('/') && !address.starts_with("//")
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_that_a_browser_reads_as_another_host_is_not_local() {
        for address in ["", "//a.example", "/\\a.example", "/\t/a.example", "https://a.example/"] {
            assert!(!super::is_local(address), "{address:?}");
        }
        assert!(super::is_local("/search?q=a%20b"));
    }
}

//! The encoding that a page says it has.

use encoding_rs::{Encoding, UTF_8};

use super::markup::{Piece, pieces};

/// Browsers look for a `<meta>` all through the head, which can be long.
const HEAD: usize = 64 * 1024;

/// A byte order mark overrules this when the page is decoded.
pub fn declared(content_type: &str, html: &[u8]) -> &'static Encoding {
    let in_meta = |piece: Piece| {
        let Piece::Open(tag) = piece else { return None };
        let named = || Encoding::for_label(tag.get("charset")?.as_bytes());
        let repeated = || tag.get("http-equiv").and(parameter(&tag.get("content")?));
        // A tag that could be read as ASCII is not in UTF-16, whatever it says.
        (tag.name() == b"meta").then(|| named().or_else(repeated))?.map(Encoding::output_encoding)
    };
    let in_head = || pieces(html.get(..HEAD).unwrap_or(html)).find_map(in_meta);
    parameter(content_type).or_else(in_head).unwrap_or(UTF_8)
}

fn parameter(content_type: &str) -> Option<&'static Encoding> {
    let content_type = content_type.to_ascii_lowercase();
    let label = content_type.split_once("charset")?.1.trim_start_matches(['=', ' ', '"', '\'']);
    Encoding::for_label(label.split([';', ' ', '"', '\'']).next()?.as_bytes())
}

//! The file formats, told apart by their first bytes and never by a name.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Copy, Clone, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Jpeg,
    Png,
    Gif,
    WebP,
    Avif,
    Heic,
    Tiff,
    Bmp,
    Mp4,
    Mov,
    WebM,
}

impl Format {
    pub fn mime(self) -> &'static str {
        self.names().0
    }

    /// The usual file extension, without the dot.
    pub fn extension(self) -> &'static str {
        self.names().1
    }

    pub fn is_clip(self) -> bool {
        matches!(self, Format::Mp4 | Format::Mov | Format::WebM)
    }

    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Format::Jpeg => ("image/jpeg", "jpg", "JPEG"),
            Format::Png => ("image/png", "png", "PNG"),
            Format::Gif => ("image/gif", "gif", "GIF"),
            Format::WebP => ("image/webp", "webp", "WebP"),
            Format::Avif => ("image/avif", "avif", "AVIF"),
            Format::Heic => ("image/heic", "heic", "HEIC"),
            Format::Tiff => ("image/tiff", "tif", "TIFF"),
            Format::Bmp => ("image/bmp", "bmp", "BMP"),
            Format::Mp4 => ("video/mp4", "mp4", "MP4"),
            Format::Mov => ("video/quicktime", "mov", "MOV"),
            Format::WebM => ("video/webm", "webm", "WebM"),
        }
    }

    /// The format of a file that starts with `head`, or why it cannot be pinned.
    pub fn recognise(head: &[u8]) -> Result<Format, Error> {
        let has = |offset: usize, magic: &[u8]| {
            head.get(offset..).is_some_and(|rest| rest.starts_with(magic))
        };
        Ok(match head {
            [] => return Err(Error::Empty),
            [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
            [0x1a, 0x45, 0xdf, 0xa3, ..] => Format::WebM,
            _ if has(0, b"\x89PNG\r\n\x1a\n") => Format::Png,
            _ if has(0, b"GIF87a") || has(0, b"GIF89a") => Format::Gif,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Format::WebP,
            // The zeros are the top of the header's length, which no text starting "BM" has.
            _ if has(0, b"BM") && has(15, &[0; 3]) => Format::Bmp,
            _ if has(4, b"ftyp") => by_brand(head),
            // QuickTime files from before the `ftyp` box.
            [0, ..] if [b"moov", b"mdat", b"wide"].iter().any(|atom| has(4, *atom)) => Format::Mov,
            _ => return Err(refusal(head)),
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().2)
    }
}

/// AVIF, HEIC, MOV and MP4 share a container, whose first box lists the brands it conforms to.
fn by_brand(head: &[u8]) -> Format {
    let words = head.as_chunks::<4>().0;
    let length = words.first().map_or(0, |word| u32::from_be_bytes(*word)) as usize;
    let has = |brands: &[&[u8; 4]]| words.iter().take(length / 4).any(|w| brands.contains(&w));
    if has(&[b"avif", b"avis"]) {
        Format::Avif
    } else if has(&[b"heic", b"heix", b"mif1", b"msf1"]) {
        Format::Heic
    } else if has(&[b"qt  "]) {
        Format::Mov
    } else {
        Format::Mp4
    }
}

fn refusal(head: &[u8]) -> Error {
    let text = String::from_utf8_lossy(head).to_ascii_lowercase();
    if ["<!doctype html", "<html", "<head", "<body"].iter().any(|tag| text.contains(tag)) {
        Error::WebPage
    } else if text.contains("<svg") {
        Error::Svg
    } else {
        Error::UnknownFormat
    }
}

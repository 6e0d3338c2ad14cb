//! The export's pages, which open from a disk and run and load nothing from elsewhere.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{PAGES, Shown};
use crate::manifest::{Board, Pin};

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-');

const HEAD: &str = r#"<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<style>
:root { color-scheme: light dark; font: 1rem/1.4 system-ui, sans-serif }
body { max-width: 90rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(14rem, 42vw), 1fr)); gap: 1.5rem 1rem }
figure { margin: 0 }
img, video { display: block; width: 100%; height: auto; margin-bottom: .4rem; border-radius: 1rem }
.cover { aspect-ratio: 3/2; object-fit: cover }
b, small { display: block }
p { margin: .25rem 0; white-space: pre-line }
a { color: inherit }
</style>
"#;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn address(path: &str) -> String {
    utf8_percent_encode(path, IN_A_PATH).to_string()
}

pub fn begin_index(to: &mut impl Write) -> io::Result<()> {
    writeln!(to, "{HEAD}<title>Boards</title>\n<h1>Boards</h1>\n<main>")
}

pub fn card(to: &mut impl Write, board: &Board, pins: u64, cover: Option<&str>) -> io::Result<()> {
    write!(to, r#"<a href="{PAGES}/{}.html">"#, address(&board.id))?;
    if let Some(cover) = cover {
        write!(to, r#"<img class="cover" loading="lazy" alt="" src="{}">"#, address(cover))?;
    }
    let (name, plural) = (escaped(&board.name), if pins == 1 { "" } else { "s" });
    let secret = if board.secret == Some(false) { "" } else { ", secret" };
    writeln!(to, r#"<b dir="auto">{name}</b><small>{pins} pin{plural}{secret}</small></a>"#)
}

pub fn begin_board(to: &mut impl Write, board: &Board) -> io::Result<()> {
    let (name, description) = (escaped(&board.name), escaped(&board.description));
    writeln!(to, r#"{HEAD}<title>{name}</title><a href="../index.html">All boards</a>"#)?;
    writeln!(to, r#"<h1 dir="auto">{name}</h1><p dir="auto">{description}</p><br><main>"#)
}

pub fn pin(to: &mut impl Write, pin: &Pin, shown: &[Shown]) -> io::Result<()> {
    write!(to, "<figure>")?;
    for (file, Shown { path, is_clip, width, height }) in pin.files.iter().zip(shown) {
        let source = format!(r#"src="../{}" width="{width}" height="{height}""#, address(path));
        if *is_clip {
            write!(to, r#"<video controls preload="none" {source}></video>"#)?;
        } else {
            let (file, alt) = (address(file), escaped(&pin.alt_text));
            write!(to, r#"<a href="../{file}"><img loading="lazy" alt="{alt}" {source}></a>"#)?;
        }
    }
    let [title, section, description] =
        [&pin.title, pin.section.as_deref().unwrap_or(""), &pin.description].map(escaped);
    write!(to, r#"<figcaption><b dir="auto">{title}</b><small dir="auto">{section}</small>"#)?;
    write!(to, r#"<p dir="auto">{description}</p>"#)?;
    if ["http://", "https://"].iter().any(|scheme| pin.link.starts_with(scheme)) {
        write!(to, r#"<a href="{}">Source</a>"#, escaped(&pin.link))?;
    }
    writeln!(to, "</figcaption></figure>")
}

//! One pass over a page, noting its words and every picture that it offers.

use std::collections::HashMap;

use super::{
    linked_data,
    markup::{Piece, Tag, pieces, tidy},
    offer::{Offer, Standing, Version},
};

/// Far more than are shown, and few enough to rank at once.
const MOST_OFFERS: usize = 5000;

#[derive(Default)]
pub struct Scan {
    pub base: Option<String>,
    pub refresh: Option<String>,
    pub offers: Vec<Offer>,
    /// The first text under each name.
    words: HashMap<String, String>,
    /// The best `<source>` of the open `<picture>`.
    source: Option<Version>,
    /// How many menus, footers and sidebars are open.
    margins: usize,
    /// How many drawings are open. Their titles are not the page's.
    drawings: usize,
}

impl Scan {
    pub fn of(html: &str) -> Self {
        let (mut scan, mut text, mut is_data) = (Self::default(), Vec::new(), false);
        for piece in pieces(html.as_bytes()) {
            match piece {
                Piece::Text(more) => text.extend(more),
                Piece::Open(tag) => {
                    text.clear();
                    is_data = tag.keyword("type").starts_with("application/ld+json");
                    scan.open(&tag);
                }
                Piece::Close(name) => match name.as_slice() {
                    b"title" if scan.drawings == 0 => {
                        scan.note("title", &String::from_utf8_lossy(&std::mem::take(&mut text)));
                    }
                    b"script" if is_data => {
                        linked_data::read(&std::mem::take(&mut text), &mut scan)
                    }
                    b"picture" => scan.source = None,
                    b"nav" | b"footer" | b"aside" => scan.margins = scan.margins.saturating_sub(1),
                    b"svg" => scan.drawings = scan.drawings.saturating_sub(1),
                    _ => {}
                },
            }
        }
        scan
    }

    pub fn first(&self, names: &[&str]) -> String {
        names.iter().find_map(|&name| self.words.get(name)).cloned().unwrap_or_default()
    }

    pub fn note(&mut self, name: &str, text: &str) {
        if !text.trim().is_empty() {
            self.words.entry(name.into()).or_insert_with(|| tidy(text));
        }
    }

    pub fn offer(&mut self, offer: Option<Offer>) {
        let has_room = self.offers.len() < MOST_OFFERS;
        self.offers.extend(offer.filter(|offer| has_room && !offer.link.trim().is_empty()));
    }

    fn open(&mut self, tag: &Tag) {
        let standing = if self.margins > 0 { Standing::Margin } else { Standing::Body };
        match tag.name() {
            b"base" => self.base = self.base.take().or(tag.get("href")),
            b"meta" => self.meta(tag),
            b"link" if tag.keyword("rel") == "image_src" => {
                self.offer(tag.get("href").map(|link| Offer::new(link, Standing::Named)));
            }
            b"source" => self.source = Version::better(self.source.take(), Version::of_source(tag)),
            b"img" | b"amp-img" => {
                let source = self.source.take();
                self.offer(Offer::of_image(tag, source, standing));
            }
            b"video" => self.offer(tag.get("poster").map(|link| Offer::new(link, standing))),
            b"nav" | b"footer" | b"aside" => self.margins += 1,
            b"svg" => self.drawings += 1,
            _ => self.offer(Offer::of_background(tag)),
        }
    }

    fn meta(&mut self, tag: &Tag) {
        let Some(content) = tag.get("content") else { return };
        let keys = ["property", "name", "itemprop", "http-equiv"].map(|key| tag.keyword(key));
        for key in &keys {
            match key.as_str() {
                "og:image" | "og:image:url" | "og:image:secure_url" => {
                    self.offer(Some(Offer::new(content.clone(), Standing::Shared)));
                }
                "twitter:image" | "twitter:image:src" | "image" => {
                    self.offer(Some(Offer::new(content.clone(), Standing::Named)));
                }
                "og:title"
                | "twitter:title"
                | "og:description"
                | "twitter:description"
                | "description" => {
                    self.note(key, &content);
                }
                "refresh" => self.refresh = self.refresh.take().or(refresh_link(&content)),
                _ => {}
            }
        }
    }
}

/// The address in `0; url='there'`.
fn refresh_link(content: &str) -> Option<String> {
    let link = content.split_once([';', ','])?.1.trim();
    let named = link.split_once('=').filter(|(key, _)| key.trim().eq_ignore_ascii_case("url"));
    Some(named.map_or(link, |(_, link)| link).trim_matches([' ', '"', '\'']).into())
}

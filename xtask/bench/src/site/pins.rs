//! The site's pins: a few uploads, and repins of them with words of their own.

use anyhow::{Context, Result};
use pinloft_domain::{Destination, Paging, Site};
use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

use super::{SeededPin, Words, people::Shelf, pictures, shape::PAGE, together::together};

impl Shelf {
    fn destination(&self) -> Destination {
        Destination { board: self.board.id, section: None }
    }

    /// The bookmark that asks for the board's last page.
    pub async fn last_page(&self) -> Result<String> {
        let board = self.owner.board(self.board.id).await?;
        let mut bookmark = None;
        loop {
            let paging = Paging::new(bookmark.clone(), PAGE as i64)?;
            match self.owner.board_pins(&board, &paging).await?.bookmark {
                None => return bookmark.context("the board has only one page"),
                next => bookmark = next,
            }
        }
    }
}

/// One new picture on each of `shelves`.
pub async fn upload(
    site: &Site,
    shelves: &[&Shelf],
    random: &mut SmallRng,
) -> Result<Vec<SeededPin>> {
    let words = Words::new();
    let jobs = shelves.iter().map(|&shelf| {
        let (site, shelf) = (site.clone(), shelf.clone());
        let (seed, text) = (random.random(), words.pin_text(random));
        async move {
            let file = site.scratch_file()?.into_temp_path();
            std::fs::write(&file, pictures::jpeg(seed)?)?;
            Ok(shelf.owner.create_pin(file, shelf.destination(), text).await?.into())
        }
    });
    together("uploads", 8, jobs).await
}

/// One of `sources` on each of `shelves`.
pub async fn save(
    sources: &[SeededPin],
    shelves: &[&Shelf],
    width: usize,
    random: &mut SmallRng,
) -> Result<Vec<SeededPin>> {
    let words = Words::new();
    let jobs = shelves.iter().map(|&shelf| {
        let (owner, to) = (shelf.owner.clone(), shelf.destination());
        let (source, text) = (sources.choose(random).copied(), words.pin_text(random));
        async move {
            let source = source.context("there is nothing to repin")?;
            Ok(owner.save_pin(source.id, to, Some(text)).await?.into())
        }
    });
    together("repins", width, jobs).await
}

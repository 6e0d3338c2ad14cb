//! Sections, which divide a board. One is seen by whoever may see its board.

use pinloft_store::{Any, Entry, Id, Kind, Link, Object, Stored};
use serde::{Deserialize, Serialize};

use super::browse::COVERS;
use crate::{
    Board, BoardView, Error, Page, Paging, PinView, Result, Viewer,
    paging::ids,
    schema::{self, BOARD_SECTIONS, SHELF_PINS},
    slugs::{self, Named},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Section {
    pub(crate) board: Id<Board>,
    pub name: String,
    pub slug: String,
    pub(crate) position: i64,
    /// Set once it is gone: the section that took its pins, or the board if it was deleted.
    pub(crate) merged_into: Option<Id<Any>>,
}

impl Section {
    pub(crate) fn is_on(&self, board: Id<Board>) -> bool {
        self.board == board && self.merged_into.is_none()
    }
}

impl Object for Section {
    const KIND: Kind = schema::SECTION;

    fn links(&self, id: Id<Self>) -> Vec<Link> {
        self.merged_into
            .is_none()
            .then(|| BOARD_SECTIONS.link(self.board, id, self.position))
            .into_iter()
            .collect()
    }
}

impl Named for Section {
    const NOUN: &str = "section";

    fn parent(&self) -> Id<Any> {
        self.board.any()
    }

    fn claim(&self) -> Option<(&str, &str)> {
        self.merged_into.is_none().then_some((&self.name, &self.slug))
    }
}

/// A section as its board's page shows it.
pub struct SectionCard {
    pub section: Stored<Section>,
    pub pin_count: u64,
    pub covers: Vec<PinView>,
}

impl Viewer {
    pub async fn section(&self, board: &BoardView, id: Id<Section>) -> Result<Stored<Section>> {
        self.store()
            .get(id)
            .await?
            .filter(|section| section.is_on(board.id))
            .ok_or(Error::NO_SECTION)
    }

    /// The slug may be a former one: compare it with the section's, and redirect.
    pub async fn section_at(&self, board: &BoardView, slug: &str) -> Result<Stored<Section>> {
        self.section(
            board,
            slugs::find(self.store(), board.id.any(), slug).await?.ok_or(Error::NO_SECTION)?,
        )
        .await
    }

    /// All or none, even in an outage: a merge goes by them.
    pub async fn sections(&self, board: &BoardView) -> Result<Vec<Stored<Section>>> {
        let listed = ids(&self.store().list(BOARD_SECTIONS, board.id).await?);
        let sections = self.store().get_many(&listed).await?.into_iter().flatten();
        Ok(sections.filter(|section| section.is_on(board.id)).collect())
    }

    pub async fn section_page(
        &self,
        board: &BoardView,
        paging: &Paging,
    ) -> Result<Page<Stored<Section>>> {
        let load = |ids: Vec<_>| async move { Ok(self.store().get_many(&ids).await?) };
        let keep = |section: &Stored<Section>| section.is_on(board.id);
        paging.through(self, (BOARD_SECTIONS, board.id), load, keep).await
    }

    pub async fn section_cards(&self, board: &BoardView) -> Result<Vec<SectionCard>> {
        let sections = self.sections(board).await?;
        let shelves: Vec<_> = sections.iter().map(|section| section.id.any()).collect();
        let counts = self.store().counts(SHELF_PINS, &shelves).await?;
        let firsts = self.store().pages(SHELF_PINS, &shelves, Entry::TOP, COVERS).await?;
        let covers = self.pin_groups(firsts.iter().map(|first| ids(first)).collect()).await?;
        let card = |((section, pin_count), mut covers): ((Stored<Section>, _), Vec<PinView>)| {
            covers.retain(|pin| pin.section == Some(section.id));
            SectionCard { section, pin_count, covers }
        };
        Ok(sections.into_iter().zip(counts).zip(covers).map(card).collect())
    }
}

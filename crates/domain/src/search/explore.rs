//! Explore: recent and popular public pins, and the boards that they are on.

use std::collections::HashSet;

use pinloft_search::{Kind, Order, Query, Scope};

use crate::{BoardCard, Page, Paging, PinView, Result, Viewer, feed::each_picture_once};

impl Viewer {
    pub async fn explore(&self, paging: &Paging) -> Result<Page<PinView>> {
        self.popular(paging, each_picture_once()).await
    }

    /// Public boards of other people that the viewer does not follow yet.
    pub async fn boards_to_follow(&self, most: u16) -> Result<Vec<BoardCard>> {
        let pins = self.popular(&Paging::first(most.saturating_mul(20)), |_| true).await?.items;
        let mut seen = HashSet::new();
        let mut boards: Vec<_> = pins.into_iter().map(|pin| pin.board).collect();
        boards.retain(|board| !board.role.may_add() && !board.archived && seen.insert(board.id));
        let mut followed =
            self.follows_boards(&boards.iter().collect::<Vec<_>>()).await?.into_iter();
        boards.retain(|_| followed.next() == Some(false));
        boards.truncate(most.into());
        self.board_cards(boards).await
    }

    async fn popular(
        &self,
        paging: &Paging,
        mut keep: impl FnMut(&PinView) -> bool,
    ) -> Result<Page<PinView>> {
        let scope = Scope::Visible { audience: Vec::new() };
        let query = Query {
            kind: Kind::Pin,
            text: String::new(),
            scope,
            order: Order::Popular,
            typing: false,
            offset: 0,
            limit: 0,
        };
        let page = self
            .results(
                query,
                paging,
                |ids| self.pins(ids),
                |pin: &PinView| !pin.board.secret && keep(pin),
            )
            .await;
        // Home and Explore are more than their pins, so they are shown without the index.
        let page = self.gaps.allow(page.map(Some))?;
        Ok(page.unwrap_or(Page { items: Vec::new(), bookmark: None }))
    }
}

//! Taking boards out, as a zip that is sent on while it is made.

mod files;
mod origin;
mod write;

use std::collections::BTreeSet;

use pinloft_store::{Entry, Id};

use crate::{
    Board, BoardView, Member, Result, Role,
    paging::ids,
    schema::{USER_BOARDS, USER_PINS},
};

const BATCH: u16 = 250;

/// An export that has been allowed, and not yet begun.
pub struct ExportPlan {
    member: Member,
    /// In a whole account, other people's boards give only the member's own pins.
    is_account: bool,
    boards: Vec<BoardView>,
}

#[derive(Default, Copy, Clone)]
pub struct ExportTally {
    pub boards: usize,
    pub pins: u64,
    /// Those with a file that could not be read. The manifest says why.
    pub incomplete: u64,
}

impl Member {
    pub async fn export_board(&self, id: Id<Board>) -> Result<ExportPlan> {
        let boards = vec![self.open_board(id).await?];
        Ok(ExportPlan { member: self.clone(), is_account: false, boards })
    }

    /// The member's own boards, and those of others that they have pins on.
    pub async fn export_account(&self) -> Result<ExportPlan> {
        let (mut pinned_to, mut after) = (BTreeSet::new(), Entry::TOP);
        while let batch @ [.., last] =
            self.store().page(USER_PINS, self.id(), after, BATCH).await?.as_slice()
        {
            let pins = self.store().get_many(&ids(batch)).await?;
            pinned_to.extend(pins.iter().flatten().map(|pin| pin.board));
            after = *last;
        }
        let mut listed = ids(&self.store().list(USER_BOARDS, self.id()).await?);
        let left = &pinned_to - &listed.iter().copied().collect();
        listed.extend(left);
        let mut boards: Vec<_> = self.boards(listed).await?.into_iter().flatten().collect();
        boards.retain(|board| board.role == Role::Owner || pinned_to.contains(&board.id));
        Ok(ExportPlan { member: self.clone(), is_account: true, boards })
    }
}

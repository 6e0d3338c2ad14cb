//! Who follows whom.

use foldhash::HashSet;
use pinloft_store::Id;

use crate::{
    BoardCard, BoardView, Page, Paging, Person, Result, Viewer,
    any_ids::recast,
    schema::{FOLLOWED_BOARDS, FOLLOWED_PEOPLE, FOLLOWERS, LEFT_OUT},
};

/// Reading this many entries of a list costs about what looking up one does.
const ENTRIES_PER_LOOKUP: u64 = 20;

pub struct FollowCounts {
    pub followers: u64,
    /// People, not boards.
    pub following: u64,
}

impl Viewer {
    pub async fn follow_counts(&self, person: &Person) -> Result<FollowCounts> {
        Ok(FollowCounts {
            followers: self.store().count(FOLLOWERS, person.id().any()).await?,
            following: self.store().count(FOLLOWED_PEOPLE, person.id()).await?,
        })
    }

    /// Newest first, as are the other lists.
    pub async fn followers(&self, person: &Person, paging: &Paging) -> Result<Page<Person>> {
        paging.through(self, (FOLLOWERS, person.id().any()), |ids| self.people(ids), |_| true).await
    }

    /// Those who follow the board itself, and not only its owner.
    pub async fn board_followers(
        &self,
        board: &BoardView,
        paging: &Paging,
    ) -> Result<Page<Person>> {
        paging.through(self, (FOLLOWERS, board.id.any()), |ids| self.people(ids), |_| true).await
    }

    pub async fn following(&self, person: &Person, paging: &Paging) -> Result<Page<Person>> {
        paging
            .through(
                self,
                (FOLLOWED_PEOPLE, person.id()),
                |ids| self.people(recast(&ids)),
                |_| true,
            )
            .await
    }

    pub async fn followed_boards(
        &self,
        person: &Person,
        paging: &Paging,
    ) -> Result<Page<BoardCard>> {
        if !self.is(person.id()) {
            self.assume_gaps_in_an_outage();
        }
        let list = (FOLLOWED_BOARDS, person.id());
        self.card_page(paging.through(self, list, |ids| self.boards(recast(&ids)), |_| true).await?)
            .await
    }

    /// For each person, whether the viewer follows them.
    pub async fn follows_people(&self, people: &[&Person]) -> Result<Vec<bool>> {
        self.lists(FOLLOWED_PEOPLE, people.iter().map(|person| person.id().any()).collect()).await
    }

    /// For each board, whether the viewer follows it, singly or through its owner.
    pub async fn follows_boards(&self, boards: &[&BoardView]) -> Result<Vec<bool>> {
        self.follows_through(boards, &boards.iter().map(|board| &board.owner).collect::<Vec<_>>())
            .await
    }

    /// For each board, whether it is followed singly, or through the person beside it.
    pub(crate) async fn follows_through(
        &self,
        boards: &[&BoardView],
        people: &[&Person],
    ) -> Result<Vec<bool>> {
        let singly = self
            .lists(FOLLOWED_BOARDS, boards.iter().map(|board| board.id.any()).collect())
            .await?;
        let left_out = self.lists(LEFT_OUT, boards.iter().map(|board| board.id).collect()).await?;
        let through = self.follows_people(people).await?;
        let all = boards.iter().zip(singly).zip(through).zip(left_out);
        Ok(all
            .map(|(((board, singly), through), left_out)| {
                singly || (through && !left_out && !board.secret)
            })
            .collect())
    }

    /// For each id, whether it is in one of the viewer's own lists.
    pub(super) async fn lists<T>(
        &self,
        relation: pinloft_store::Relation<crate::User, T>,
        ids: Vec<Id<T>>,
    ) -> Result<Vec<bool>> {
        let Some(me) = self.user_id() else { return Ok(vec![false; ids.len()]) };
        let length = self.store().count(relation, me).await?;
        if length == 0 {
            return Ok(vec![false; ids.len()]);
        }
        if length <= ENTRIES_PER_LOOKUP * ids.len() as u64 {
            let list = self.store().list(relation, me).await?;
            let listed: HashSet<_> = list.iter().map(|entry| entry.id).collect();
            return Ok(ids.iter().map(|id| listed.contains(id)).collect());
        }
        let pairs: Vec<_> = ids.into_iter().map(|id| (me, id)).collect();
        Ok(self.store().edges(relation, &pairs).await?.iter().map(Option::is_some).collect())
    }
}

//! Follows with what they imply: a followed board's owner, and a followed person's boards.

use std::collections::BTreeSet;

use pinloft_store::{Any, Entry, Id};

use crate::{
    Board, BoardCard, BoardView, Member, Page, Paging, Person, Result, User,
    any_ids::recast,
    paging::{bookmark, ids},
    schema::{FOLLOWED_BOARDS, FOLLOWED_PEOPLE, LEFT_OUT, USER_BOARDS},
};

/// A board in a list, and the follow of the person whose list that is. [`Entry::TOP`] stands for
/// the list of boards that are followed singly, which so comes first.
type Place = (Entry<Any>, Entry<Board>);

impl Member {
    /// Newest first, and then the owners of boards that are followed singly.
    pub async fn following_with_implied(&self, paging: &Paging) -> Result<Page<Person>> {
        // An owner has no entry in the list, and is given one below all that there are.
        let next = |after: Entry<Any>, limit: u16| async move {
            let mut entries = self.store().page(FOLLOWED_PEOPLE, self.id(), after, limit).await?;
            if entries.len() < limit.into() {
                let owners = self.owners_not_followed().await?.into_iter().rev();
                let owners = owners.map(|owner| Entry { sequence: 0, id: owner.any() });
                let later = owners.filter(|owner| after.sequence > 0 || owner.id < after.id);
                entries.extend(later.take(usize::from(limit) - entries.len()));
            }
            Ok(entries)
        };
        let start = paging.cursor()?.map_or(Entry::TOP, |[sequence, id]| entry(sequence, id));
        let load = |entries: Vec<Entry<Any>>| self.people(recast(&ids(&entries)));
        let mark = |last: Entry<Any>| bookmark([last.sequence, last.id.raw()]);
        paging
            .fill(self, |after, limit| next(after.unwrap_or(start), limit), load, |_| true, mark)
            .await
    }

    async fn owners_not_followed(&self) -> Result<BTreeSet<Id<User>>> {
        let boards = self.store().list(FOLLOWED_BOARDS, self.id()).await?;
        let seen = self.gaps.load(&recast(&ids(&boards)), |ids| self.boards(ids)).await?;
        let owners: Vec<_> = seen.iter().flatten().map(|board| &board.owner).collect();
        let followed = self.follows_people(&owners).await?;
        Ok(owners.iter().zip(followed).filter(|(_, is)| !is).map(|(owner, _)| owner.id()).collect())
    }

    /// Those followed singly, and then each followed person's own public boards.
    pub async fn followed_boards_with_implied(&self, paging: &Paging) -> Result<Page<BoardCard>> {
        let start = paging
            .cursor()?
            .map_or((Entry::TOP, Entry::TOP), |[a, b, c, d]| (entry(a, b), entry(c, d)));
        let next = |after: Option<Place>, limit| self.places_after(after.unwrap_or(start), limit);
        let mark = |(person, board): Place| {
            bookmark([person.sequence, person.id.raw(), board.sequence, board.id.raw()])
        };
        let page = paging.fill(self, next, |places| self.boards_at(places), |_| true, mark).await?;
        self.card_page(page).await
    }

    async fn places_after(&self, (mut person, mut after): Place, limit: u16) -> Result<Vec<Place>> {
        let (store, mut places) = (self.store(), Vec::new());
        loop {
            let boards = if is_single(person) {
                let after = entry(after.sequence, after.id.raw());
                let singles = store.page(FOLLOWED_BOARDS, self.id(), after, limit).await?;
                singles.iter().map(|single| entry(single.sequence, single.id.raw())).collect()
            } else {
                store.page(USER_BOARDS, Id::from_raw(person.id.raw()), after, limit).await?
            };
            places.extend(boards.into_iter().map(|board| (person, board)));
            if places.len() >= limit.into() {
                places.truncate(limit.into());
                return Ok(places);
            }
            let next = store.page(FOLLOWED_PEOPLE, self.id(), person, 1).await?.pop();
            let Some(next) = next else { return Ok(places) };
            (person, after) = (next, Entry::TOP);
        }
    }

    async fn boards_at(&self, places: Vec<Place>) -> Result<Vec<Option<BoardView>>> {
        let ids: Vec<_> = places.iter().map(|(_, board)| board.id).collect();
        let singly = self.lists(FOLLOWED_BOARDS, ids.iter().map(|id| id.any()).collect()).await?;
        let left_out = self.lists(LEFT_OUT, ids.clone()).await?;
        let all = self.boards(ids).await?.into_iter().zip(places).zip(singly).zip(left_out);
        let listed = all.map(|(((board, (person, _)), singly), left_out)| {
            let is_shown =
                |board: &BoardView| !(singly || left_out || board.secret || board.archived);
            board.filter(|board| {
                is_single(person) || (board.owner.id().any() == person.id && is_shown(board))
            })
        });
        Ok(listed.collect())
    }
}

fn is_single(person: Entry<Any>) -> bool {
    person.sequence == Entry::<Any>::TOP.sequence
}

fn entry<T>(sequence: i64, id: i64) -> Entry<T> {
    Entry { sequence, id: Id::from_raw(id) }
}

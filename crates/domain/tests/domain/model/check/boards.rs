//! Boards: their pins in order, sections, covers, counts, members and followers.

use pinloft_domain::BoardView;

use super::Check;
use crate::{
    model::{Shelf, cast::number},
    rig::every,
};

impl Check<'_> {
    pub async fn board_pages(&self) {
        for (number, &id) in self.cast.boards.iter().enumerate() {
            if let Some(board) =
                self.page(&format!("b{number}"), number, self.viewer.board(id).await)
            {
                self.board_page(number, &board).await;
                self.sections(number, &board).await;
            }
        }
    }

    async fn board_page(&self, number: usize, board: &BoardView) {
        let Self { model, viewer, .. } = self;
        let (what, expected) = (|part: &str| format!("b{number}'s {part}"), &model.boards[number]);
        let is_here = |pin: usize| model.is_live(pin) && model.pins[pin].shelf.0 == number;
        let pins = every(async |page| viewer.board_pins(board, page).await).await;
        let pins = self.list(&what("pins"), &pins, is_here);
        self.same(
            &what(&format!("order {pins:?} being right")),
            expected.order.allows(&pins),
            true,
        );

        let card = viewer.board_card(board.clone()).await.unwrap();
        self.count(
            &what("pin count"),
            card.pin_count,
            (0..model.pins.len()).filter(|&pin| is_here(pin)),
        );
        let covers = self.seen(&what("cover"), &card.covers);
        // A blocked member's pin leaves its place on the cover empty.
        let shown = if card.pin_count == pins.len() as u64 { 3 } else { covers.len() };
        self.same(&what("cover"), covers, pins.into_iter().take(shown).collect());

        let follows = |person: usize| model.followed_boards.contains(&(person, number));
        self.count(
            &what("follower count"),
            card.follower_count,
            (0..model.people).filter(|&person| follows(person)),
        );
        let followers = every(async |page| viewer.board_followers(board, page).await).await;
        self.list(&what("followers"), &followers, follows);
        let followed = self.me.is_some_and(|me| model.follows_through(me, number, expected.owner));
        self.same(
            &what("being followed"),
            viewer.follows_boards(&[board]).await.unwrap(),
            vec![followed],
        );

        let is_inside = self.me.is_some_and(|me| expected.is_open_to(me));
        let people: Vec<_> =
            viewer.collaborators(board).await.unwrap().into_iter().map(|one| one.person).collect();
        self.list(&what("members"), &people, |person| {
            expected.members.get(&person).is_some_and(|&accepted| accepted || is_inside)
        });
        self.same(
            &what("member count"),
            board.member_count(),
            expected.members.values().filter(|&&accepted| accepted).count(),
        );
    }

    async fn sections(&self, on: usize, board: &BoardView) {
        let Self { model, viewer, .. } = self;
        let is_on =
            |name, pin: usize| model.is_live(pin) && model.pins[pin].shelf == Shelf(on, name);
        let mut shelves = vec![(None, None)];
        for card in viewer.section_cards(board).await.unwrap() {
            let name = Some(number(&card.section.name));
            let pins = (0..model.pins.len()).filter(|&pin| is_on(name, pin));
            self.count(&format!("the count of {:?}", Shelf(on, name)), card.pin_count, pins);
            self.seen("a section's cover", &card.covers);
            shelves.push((name, Some(card.section.id)));
        }
        shelves.sort_unstable();
        let names = shelves.iter().filter_map(|&(name, _)| name);
        self.same(
            &format!("b{on}'s sections"),
            names.collect(),
            Vec::from_iter(model.boards[on].sections.clone()),
        );
        for (name, id) in shelves {
            let what = format!("{:?}", Shelf(on, name));
            let pins = every(async |page| viewer.section_pins(board, id, page).await).await;
            let pins = self.list(&what, &pins, |pin| is_on(name, pin));
            self.same(
                &format!("{what} being in order"),
                model.boards[on].order.allows(&pins),
                true,
            );
        }
    }
}

//! The home feed and Explore, which show each picture once.

use pinloft_domain::{HomeSource, Member, Paging, PinView};

use super::{Check, Demand};
use crate::model::state::Model;

impl Model {
    /// Whether `me` follows the board itself, or gets it by following `person`.
    pub fn follows_through(&self, me: usize, board: usize, person: usize) -> bool {
        let is_offered = !self.boards[board].secret && !self.left_out.contains(&(me, board));
        self.followed_boards.contains(&(me, board))
            || (is_offered && self.followed_people.contains(&(me, person)))
    }
}

impl Check<'_> {
    pub async fn home(&self, me: usize, member: &Member) {
        let model = self.model;
        let home = member.home(&Paging::first(250)).await.unwrap();
        if !model.have_followed.contains(&me) {
            self.same("home", home.source, HomeSource::Explore);
            return self.pictures("home", &home.pins.items, |pin| !model.board_of(pin).secret);
        }
        let is_followed = |pin: usize| {
            let (board, author) = (model.pins[pin].shelf.0, model.pins[pin].author);
            let through = |person| model.follows_through(me, board, person);
            author != me && (through(model.boards[board].owner) || through(author))
        };
        self.same("home", home.source, HomeSource::Following);
        self.pictures("the feed", &home.pins.items, is_followed);
    }

    /// Of the pins that belong and share a picture, any one may stand for the rest.
    pub fn pictures(&self, what: &str, pins: &[PinView], belongs: impl Fn(usize) -> bool) {
        let model = self.model;
        let shown = self.seen(what, pins);
        for &pin in &shown {
            // An owner sees a blocked member's pin, and the block's unfollow may be on its way.
            let is_leaving = self.demand == Demand::Secrecy
                && !model.sees_person(self.me, model.pins[pin].author);
            self.require(belongs(pin) || is_leaving, || {
                format!("{what} has p{pin}, which does not belong")
            });
        }
        let expected =
            (0..model.pins.len()).filter(|&pin| model.sees_pin(self.me, pin) && belongs(pin));
        let expected: std::collections::BTreeSet<_> =
            expected.map(|pin| model.pins[pin].picture).collect();
        let mut pictures: Vec<_> = shown.iter().map(|&pin| model.pins[pin].picture).collect();
        pictures.sort_unstable();
        self.same(&format!("the pictures of {what}"), pictures, Vec::from_iter(expected));
    }
}

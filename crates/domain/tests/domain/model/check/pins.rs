//! Pins: their picture, credit, counts and comments.

use pinloft_domain::{PictureUse, PinView, Size, Variant};

use super::{Check, Demand, Shown};
use crate::{
    model::state::State,
    rig::{every, is_missing},
};

impl Check<'_> {
    pub async fn pin_pages(&self) {
        let Self { model, viewer, .. } = self;
        for (number, &(id, image)) in self.cast.pins.iter().enumerate() {
            if let Some(pin) = self.page(&format!("p{number}"), number, viewer.pin(id).await) {
                self.pin_page(number, &pin).await;
                self.comments(number, &pin).await;
                continue;
            }
            let went_with_board = |me| model.board_of(number).state == State::Trashed(me);
            let is_in_trash =
                self.me.is_some_and(|me| model.sees_in_trash(me, number) || went_with_board(me));
            let file = viewer
                .picture_file(image, Variant::Rendition(Size::Square), PictureUse::Pin(id))
                .await;
            let may_have = is_in_trash || model.sees_pin(self.me, number);
            self.require(may_have || is_missing(&file), || {
                format!("p{number}'s picture is served")
            });
        }
    }

    async fn pin_page(&self, number: usize, pin: &PinView) {
        let Self { model, viewer, .. } = self;
        let (what, expected) = (|part: &str| format!("p{number}'s {part}"), &model.pins[number]);
        let source = viewer.sources(std::slice::from_ref(pin)).await.unwrap().remove(0);
        let is_credited = |other| expected.source == Some(other) && !model.board_of(other).secret;
        self.list(&what("source"), source.as_slice(), is_credited);
        if self.demand == Demand::Secrecy {
            return;
        }
        self.same(
            &what("board and author"),
            (pin.board.number(), pin.author.number()),
            (expected.shelf.0, expected.author),
        );
        self.same(&what("being public"), pin.is_public, model.sees_pin(None, number));
        let counts = viewer.pin_counts(pin).await.unwrap();
        let repins =
            (0..model.pins.len()).filter(|&other| model.pins[other].source == Some(number));
        self.count(
            &what("saves"),
            counts.saves,
            repins.filter(|&repin| model.sees_pin(None, repin)),
        );
        self.count(
            &what("likes"),
            counts.likes,
            model.likes.iter().filter(|&&(_, liked)| liked == number),
        );
        let comments =
            model.comments.iter().filter(|comment| comment.pin == number && !comment.is_deleted);
        self.count(&what("comment count"), counts.comments, comments);
        let likes = self.me.is_some_and(|me| model.likes.contains(&(me, number)));
        self.same(&what("being liked"), viewer.likes(pin).await.unwrap(), likes);
        if let Ok(member) = viewer.clone().into_member() {
            let is_copy = |other: usize| {
                (Some(model.pins[other].author), model.pins[other].picture)
                    == (self.me, expected.picture)
            };
            self.list(&what("copies"), &member.already_saved(pin).await.unwrap(), is_copy);
        }
        if self.me == Some(model.board_of(number).owner) {
            self.rig.read_picture(viewer, pin, Size::Square).await;
        }
    }

    async fn comments(&self, number: usize, pin: &PinView) {
        let Self { model, viewer, .. } = self;
        let is_in = |thread, comment: usize| {
            (model.comments[comment].pin, model.comments[comment].thread) == (number, thread)
        };
        let threads = every(async |page| viewer.comments(pin, page).await).await;
        self.list(&format!("p{number}'s comments"), &threads, |comment| is_in(None, comment));
        for thread in threads {
            let replies = every(async |page| viewer.replies(thread.id, page).await).await;
            let what = format!("c{}'s replies", thread.number());
            let replies =
                self.list(&what, &replies, |comment| is_in(Some(thread.number()), comment));
            self.require(replies.is_sorted(), || format!("{what} are out of order"));
        }
    }
}

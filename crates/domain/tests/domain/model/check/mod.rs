//! Asking the site everything, as every viewer, and comparing its answers with the model's.

mod boards;
mod home;
mod notifications;
mod people;
mod pins;
mod search;

use std::{cell::RefCell, collections::BTreeSet, fmt::Debug};

use pinloft_domain::{BoardCard, BoardView, Person, PinView, Viewer};

use super::{
    cast::{Cast, number},
    state::{Asker, Model, State},
};
use crate::rig::Rig;

#[derive(Copy, Clone, PartialEq, Eq)]
pub enum Demand {
    /// Only that nothing hidden is shown. Lists and counts may lag.
    Secrecy,
    Everything,
}

struct Check<'a> {
    rig: &'a Rig,
    model: &'a Model,
    cast: &'a Cast,
    demand: Demand,
    me: Asker,
    viewer: Viewer,
    found: &'a RefCell<Vec<String>>,
}

pub async fn disagreements(rig: &Rig, model: &Model, cast: &Cast, demand: Demand) -> Vec<String> {
    let found = RefCell::default();
    for me in (0..model.people).map(Some).chain([None]) {
        let viewer = match me {
            Some(me) => Viewer::clone(&*cast.member(rig, me).await),
            None => rig.stranger().await,
        };
        let check = Check { rig, model, cast, demand, me, viewer, found: &found };
        check.people_pages().await;
        check.board_pages().await;
        check.pin_pages().await;
        check.searches().await;
        if let (Some(me), Ok(member)) = (me, check.viewer.clone().into_member()) {
            check.own_pages(me, &member).await;
            check.home(me, &member).await;
            check.notifications(me, &member).await;
        } else {
            check.files();
        }
    }
    found.into_inner()
}

/// Something whose name gives its number in the model.
trait Shown {
    fn number(&self) -> usize;
    fn count(model: &Model) -> usize;
    fn is_visible(model: &Model, me: Asker, number: usize) -> bool;
}

macro_rules! shown {
    ($($view:ty: |$item:ident| $name:expr, |$model:ident| $count:expr, $sees:ident;)*) => {$(
        impl Shown for $view {
            fn number(&self) -> usize {
                let $item = self;
                number(&$name)
            }
            fn count($model: &Model) -> usize {
                $count
            }
            fn is_visible(model: &Model, me: Asker, number: usize) -> bool {
                model.$sees(me, number)
            }
        }
    )*};
}

shown! {
    Person: |person| person.name, |model| model.people, sees_person;
    BoardView: |board| board.name, |model| model.boards.len(), sees_board;
    BoardCard: |card| card.board.name, |model| model.boards.len(), sees_board;
    PinView: |pin| pin.text.title, |model| model.pins.len(), sees_pin;
    pinloft_domain::CommentView: |comment| comment.text, |model| model.comments.len(), sees_comment;
}

impl Check<'_> {
    fn require(&self, holds: bool, complaint: impl FnOnce() -> String) {
        if !holds {
            self.found.borrow_mut().push(format!("to {:?}: {}", self.me, complaint()));
        }
    }

    fn same<T: PartialEq + Debug>(&self, what: &str, got: T, expected: T) {
        let holds = self.demand == Demand::Secrecy || got == expected;
        self.require(holds, || format!("{what} is {got:?}, not {expected:?}"));
    }

    /// The numbers of items, all of which the viewer must be allowed to see.
    fn seen<T: Shown>(&self, what: &str, items: &[T]) -> Vec<usize> {
        let mut numbers: Vec<_> = items.iter().map(T::number).collect();
        numbers.retain(|&number| {
            // A death can leave an item that the model has not been told of yet.
            let visible =
                number < T::count(self.model) && T::is_visible(self.model, self.me, number);
            self.require(visible, || format!("{what} shows {number}, which is hidden"));
            visible
        });
        numbers
    }

    /// A list must hold, once each, those that belong in it and that the viewer may see.
    fn list<T: Shown>(
        &self,
        what: &str,
        items: &[T],
        belongs: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let shown = self.seen(what, items);
        let mut sorted = shown.clone();
        sorted.sort_unstable();
        let visible =
            (0..T::count(self.model)).filter(|&number| T::is_visible(self.model, self.me, number));
        self.same(what, sorted, visible.filter(|&number| belongs(number)).collect());
        shown
    }

    /// Asked for by its id, an item is there or is missing, and gives no other error.
    fn page<T: Shown>(
        &self,
        what: &str,
        number: usize,
        answer: pinloft_domain::Result<T>,
    ) -> Option<T> {
        self.require(answer.is_ok() || crate::rig::is_missing(&answer), || format!("{what} fails"));
        let item = answer.ok();
        self.list(what, item.as_slice(), |other| other == number);
        item
    }

    fn count(&self, what: &str, got: u64, expected: impl Iterator) {
        self.same(what, got, expected.count() as u64);
    }

    fn files(&self) {
        let used = self.model.pins.iter().filter(|pin| pin.state != State::Gone);
        let used: BTreeSet<_> = used.map(|pin| self.cast.pins[pin.upload].1).collect();
        self.same("the images on disk", self.rig.images_on_disk(), used);
    }
}

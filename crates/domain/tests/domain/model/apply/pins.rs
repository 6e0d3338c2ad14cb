//! Operations on pins.

use super::{Outcome, allowed, found};
use crate::model::{
    Shelf,
    op::WORDS,
    state::{Model, Pin, State},
};

impl Model {
    fn may_edit(&self, me: usize, pin: usize) -> bool {
        self.pins[pin].author == me && self.board_of(pin).is_open_to(me)
    }

    pub(super) fn may_remove(&self, me: usize, pin: usize) -> bool {
        self.pins[pin].author == me || self.board_of(pin).owner == me
    }

    pub(super) fn pin(
        &mut self,
        author: usize,
        shelf: Shelf,
        picture: usize,
        upload: usize,
        source: Option<usize>,
    ) -> Outcome {
        self.open(author, shelf)?;
        self.boards[shelf.0].order.place(self.pins.len(), None);
        let word = self.pins.len() % WORDS;
        self.pins.push(Pin { author, shelf, state: State::Live, word, picture, upload, source });
        Ok(())
    }

    pub(super) fn repin(&mut self, me: usize, pin: usize, to: Shelf) -> Outcome {
        found(self.sees_pin(Some(me), pin))?;
        let credit = (!self.board_of(pin).secret).then_some(pin);
        self.pin(me, to, self.pins[pin].picture, self.pins[pin].upload, credit)
    }

    pub(super) fn reword(&mut self, me: usize, pin: usize, word: usize) -> Outcome {
        found(self.sees_pin(Some(me), pin))?;
        allowed(self.may_edit(me, pin))?;
        self.pins[pin].word = word;
        Ok(())
    }

    pub(super) fn move_pins(&mut self, me: usize, pins: &[usize], to: Shelf) -> Outcome {
        found(pins.iter().all(|&pin| self.sees_pin(Some(me), pin)))?;
        self.open(me, to)?;
        let stays_on_mine =
            |pin: usize| self.pins[pin].shelf.0 == to.0 && self.boards[to.0].owner == me;
        allowed(pins.iter().all(|&pin| self.may_edit(me, pin) || stays_on_mine(pin)))?;
        for &pin in pins.iter().rev() {
            let from = std::mem::replace(&mut self.pins[pin].shelf, to);
            if from != to {
                self.boards[from.0].order.remove(pin);
                self.boards[to.0].order.place(pin, None);
            }
        }
        Ok(())
    }

    pub(super) fn reorder(&mut self, me: usize, pin: usize, after: Option<usize>) -> Outcome {
        found(self.sees_pin(Some(me), pin))?;
        allowed(self.may_edit(me, pin) || self.board_of(pin).owner == me)?;
        let board = self.pins[pin].shelf.0;
        allowed(
            after.is_none_or(|after| self.is_live(after) && self.pins[after].shelf.0 == board),
        )?;
        if after != Some(pin) {
            self.boards[board].order.place(pin, after);
        }
        Ok(())
    }

    pub(super) fn delete_pins(&mut self, me: usize, pins: &[usize]) -> Outcome {
        found(pins.iter().all(|&pin| self.sees_pin(Some(me), pin)))?;
        allowed(pins.iter().all(|&pin| self.may_remove(me, pin)))?;
        for &pin in pins {
            self.pins[pin].state = State::Trashed(me);
            self.boards[self.pins[pin].shelf.0].order.remove(pin);
        }
        Ok(())
    }

    pub(super) fn restore_pin(&mut self, me: usize, pin: usize) -> Outcome {
        let went_with_board =
            self.pins[pin].state == State::Live && self.board_of(pin).state == State::Trashed(me);
        found(self.sees_in_trash(me, pin) || went_with_board)?;
        let home = self.home(self.pins[pin].shelf.0);
        allowed(self.boards[home].state == State::Live)?;
        self.open(me, Shelf(home, None))?;
        (self.pins[pin].state, self.pins[pin].shelf.0) = (State::Live, home);
        self.boards[home].order.place_anywhere(pin);
        Ok(())
    }
}

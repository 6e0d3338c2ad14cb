//! Operations on boards, their sections and their members.

use super::{Outcome, allowed, found};
use crate::model::{
    Shelf,
    op::Refusal,
    state::{Board, Model, State},
};

impl Model {
    pub(super) fn own(&mut self, me: usize, board: usize) -> Result<&mut Board, Refusal> {
        found(self.sees_board(Some(me), board))?;
        allowed(self.boards[board].owner == me)?;
        Ok(&mut self.boards[board])
    }

    pub(super) fn open(&self, me: usize, Shelf(board, section): Shelf) -> Outcome {
        found(self.sees_board(Some(me), board))?;
        allowed(self.boards[board].is_open_to(me))?;
        found(section.is_none_or(|name| self.boards[board].sections.contains(&name)))
    }

    pub(super) fn create_board(&mut self, owner: usize, secret: bool) -> Outcome {
        let (members, sections, order) = Default::default();
        self.boards.push(Board { owner, secret, state: State::Live, members, sections, order });
        Ok(())
    }

    pub(super) fn merge_board(&mut self, me: usize, board: usize, into: usize) -> Outcome {
        let Board { members, sections, order, .. } = self.own(me, board)?.clone();
        let target = self.own(me, into)?;
        allowed(board != into && !members.values().any(|&accepted| accepted))?;
        target.sections.extend(sections);
        target.order.merge(order);
        self.boards[board].state = State::MergedInto(into);
        for pin in
            self.pins.iter_mut().filter(|pin| pin.state == State::Live && pin.shelf.0 == board)
        {
            pin.shelf.0 = into;
        }
        Ok(())
    }

    pub(super) fn merge_section(
        &mut self,
        me: usize,
        board: usize,
        name: usize,
        into: Option<usize>,
    ) -> Outcome {
        let sections = &mut self.own(me, board)?.sections;
        found(into.is_none_or(|into| sections.contains(&into)))?;
        allowed(into != Some(name))?;
        found(sections.remove(&name))?;
        for pin in 0..self.pins.len() {
            let Shelf(on, section) = self.pins[pin].shelf;
            if (self.home(on), section) == (board, Some(name)) {
                self.pins[pin].shelf.1 = into;
            }
        }
        Ok(())
    }

    pub(super) fn invite(&mut self, me: usize, board: usize, person: usize) -> Outcome {
        self.own(me, board)?;
        found(self.sees_person(Some(me), person))?;
        allowed(person != me)?;
        self.boards[board].members.entry(person).or_insert(false);
        Ok(())
    }

    pub(super) fn answer_invitation(&mut self, me: usize, board: usize, stay: bool) -> Outcome {
        found(self.is_invited(me, board) || self.sees_board(Some(me), board))?;
        let members = &mut self.boards[board].members;
        allowed(members.remove(&me).is_some())?;
        members.extend(stay.then_some((me, true)));
        Ok(())
    }
}

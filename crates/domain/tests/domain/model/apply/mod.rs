//! What each operation does to the model. A refused one changes nothing.

mod boards;
mod pins;
mod social;

use super::{
    Op, Shelf,
    op::Refusal,
    state::{Model, State},
};

pub type Outcome = Result<(), Refusal>;

fn found(is_there: bool) -> Outcome {
    is_there.then_some(()).ok_or(Refusal::Missing)
}

fn allowed(may: bool) -> Outcome {
    may.then_some(()).ok_or(Refusal::NotAllowed)
}

impl Model {
    pub fn apply(&mut self, me: usize, op: &Op) -> Outcome {
        match *op {
            Op::FollowPerson(person, follow) => self.follow_person(me, person, follow),
            Op::FollowBoard(board, follow) => self.follow_board(me, board, follow),
            Op::Block(person, block) => self.block(me, person, block),
            Op::CreateBoard { secret } => self.create_board(me, secret),
            Op::SetSecret(board, secret) => self.own(me, board).map(|board| board.secret = secret),
            Op::MergeBoard { board, into } => self.merge_board(me, board, into),
            Op::DeleteBoard(board) => {
                self.own(me, board).map(|board| board.state = State::Trashed(me))
            }
            Op::RestoreBoard(board) => found(self.boards[board].state == State::Trashed(me))
                .map(|()| self.boards[board].state = State::Live),
            Op::CreateSection { board, name } => {
                self.open(me, Shelf(board, None))?;
                allowed(self.boards[board].sections.insert(name))
            }
            Op::MergeSection { board, name, into } => self.merge_section(me, board, name, into),
            Op::Invite { board, person } => self.invite(me, board, person),
            Op::Accept(board) => self.answer_invitation(me, board, true),
            Op::Remove { board, person } if person == me => {
                self.answer_invitation(me, board, false)
            }
            Op::Remove { board, person } => {
                self.own(me, board).map(|board| board.members.retain(|&member, _| member != person))
            }
            Op::Pin { to, picture } => self.pin(me, to, picture, self.pins.len(), None),
            Op::Repin { pin, to } => self.repin(me, pin, to),
            Op::Reword { pin, word } => self.reword(me, pin, word),
            Op::Move { ref pins, to } => self.move_pins(me, pins, to),
            Op::Reorder { pin, after } => self.reorder(me, pin, after),
            Op::DeletePins(ref pins) => self.delete_pins(me, pins),
            Op::RestorePin(pin) => self.restore_pin(me, pin),
            Op::Like(pin, like) => self.like(me, pin, like),
            Op::Comment { pin, reply_to, mention } => self.comment(me, pin, reply_to, mention),
            Op::DeleteComment(comment) => self.delete_comment(me, comment),
            Op::EmptyTrash => self.purge(|state| state == State::Trashed(me)),
            Op::WaitAMonth => self.purge(|state| matches!(state, State::Trashed(_))),
        }
    }

    fn purge(&mut self, is_due: impl Fn(State) -> bool) -> Outcome {
        for board in self.boards.iter_mut().filter(|board| is_due(board.state)) {
            board.state = State::Gone;
        }
        for pin in &mut self.pins {
            let goes_with_board =
                pin.state == State::Live && self.boards[pin.shelf.0].state == State::Gone;
            if is_due(pin.state) || goes_with_board {
                pin.state = State::Gone;
            }
        }
        Ok(())
    }
}

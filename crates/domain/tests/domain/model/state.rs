//! All that the model knows, and who may see what in it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Shelf, order::Order};

#[derive(Default, Clone)]
pub struct Model {
    pub people: usize,
    pub boards: Vec<Board>,
    pub pins: Vec<Pin>,
    pub comments: Vec<Comment>,
    // Each pair begins with the person who acted.
    pub followed_people: BTreeSet<(usize, usize)>,
    pub followed_boards: BTreeSet<(usize, usize)>,
    pub left_out: BTreeSet<(usize, usize)>,
    pub blocks: BTreeSet<(usize, usize)>,
    pub likes: BTreeSet<(usize, usize)>,
    pub have_followed: BTreeSet<usize>,
}

#[derive(Copy, Clone, PartialEq, Eq)]
pub enum State {
    Live,
    /// In this person's trash.
    Trashed(usize),
    MergedInto(usize),
    Gone,
}

#[derive(Clone)]
pub struct Board {
    pub owner: usize,
    pub secret: bool,
    pub state: State,
    /// Whether each has accepted.
    pub members: BTreeMap<usize, bool>,
    pub sections: BTreeSet<usize>,
    pub order: Order,
}

#[derive(Clone)]
pub struct Pin {
    pub author: usize,
    pub shelf: Shelf,
    pub state: State,
    pub word: usize,
    pub picture: usize,
    /// The pin that uploaded its image.
    pub upload: usize,
    pub source: Option<usize>,
}

#[derive(Clone)]
pub struct Comment {
    pub author: usize,
    pub pin: usize,
    pub thread: Option<usize>,
    pub answers: Option<usize>,
    pub mentions: Option<usize>,
    pub is_deleted: bool,
}

/// A signed-out stranger is `None`.
pub type Asker = Option<usize>;

impl Board {
    pub fn is_open_to(&self, person: usize) -> bool {
        self.owner == person || self.members.get(&person) == Some(&true)
    }
}

impl Model {
    pub fn board_of(&self, pin: usize) -> &Board {
        &self.boards[self.pins[pin].shelf.0]
    }

    /// Where a board's pins are after any merges.
    pub fn home(&self, board: usize) -> usize {
        if let State::MergedInto(into) = self.boards[board].state { self.home(into) } else { board }
    }

    /// Neither it nor its board is deleted.
    pub fn is_live(&self, pin: usize) -> bool {
        self.pins[pin].state == State::Live && self.board_of(pin).state == State::Live
    }

    pub fn sees_person(&self, me: Asker, other: usize) -> bool {
        me.is_none_or(|me| {
            !self.blocks.contains(&(me, other)) && !self.blocks.contains(&(other, me))
        })
    }

    fn may_enter(&self, me: Asker, board: &Board) -> bool {
        self.sees_person(me, board.owner)
            && (!board.secret || me.is_some_and(|me| board.is_open_to(me)))
    }

    pub fn sees_board(&self, me: Asker, board: usize) -> bool {
        self.boards[board].state == State::Live && self.may_enter(me, &self.boards[board])
    }

    fn may_look_at(&self, me: Asker, pin: usize) -> bool {
        let board = self.board_of(pin);
        self.may_enter(me, board)
            && (me == Some(board.owner) || self.sees_person(me, self.pins[pin].author))
    }

    pub fn sees_pin(&self, me: Asker, pin: usize) -> bool {
        self.is_live(pin) && self.may_look_at(me, pin)
    }

    pub fn sees_in_trash(&self, me: usize, pin: usize) -> bool {
        self.pins[pin].state == State::Trashed(me)
            && self.board_of(pin).state != State::Gone
            && self.may_look_at(Some(me), pin)
    }

    pub fn sees_comment(&self, me: Asker, comment: usize) -> bool {
        let Comment { author, pin, is_deleted, .. } = self.comments[comment];
        let is_welcome = self.sees_person(Some(self.pins[pin].author), author);
        !is_deleted && is_welcome && self.sees_pin(me, pin) && self.sees_person(me, author)
    }

    pub fn is_invited(&self, me: usize, board: usize) -> bool {
        self.boards[board].state == State::Live
            && self.boards[board].members.get(&me) == Some(&false)
    }
}

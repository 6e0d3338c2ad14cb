//! The things that a person can do.

/// Few, so that many pins share one, and so that merged boards have sections of the same name.
pub const WORDS: usize = 3;
pub const SECTION_NAMES: usize = 2;

/// A board, and perhaps its section of this name.
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct Shelf(pub usize, pub Option<usize>);

#[derive(Debug, Clone)]
pub enum Op {
    FollowPerson(usize, bool),
    FollowBoard(usize, bool),
    Block(usize, bool),
    CreateBoard {
        secret: bool,
    },
    SetSecret(usize, bool),
    MergeBoard {
        board: usize,
        into: usize,
    },
    DeleteBoard(usize),
    RestoreBoard(usize),
    CreateSection {
        board: usize,
        name: usize,
    },
    /// Deletes it, if there is nothing to merge it into.
    MergeSection {
        board: usize,
        name: usize,
        into: Option<usize>,
    },
    Invite {
        board: usize,
        person: usize,
    },
    Accept(usize),
    /// Removing oneself is leaving.
    Remove {
        board: usize,
        person: usize,
    },
    Pin {
        to: Shelf,
        picture: usize,
    },
    Repin {
        pin: usize,
        to: Shelf,
    },
    Reword {
        pin: usize,
        word: usize,
    },
    Move {
        pins: Vec<usize>,
        to: Shelf,
    },
    Reorder {
        pin: usize,
        after: Option<usize>,
    },
    DeletePins(Vec<usize>),
    RestorePin(usize),
    Like(usize, bool),
    Comment {
        pin: usize,
        reply_to: Option<usize>,
        mention: Option<usize>,
    },
    DeleteComment(usize),
    EmptyTrash,
    WaitAMonth,
}

/// Why an operation was not carried out.
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub enum Refusal {
    /// What it names does not exist, or is hidden.
    Missing,
    NotAllowed,
}

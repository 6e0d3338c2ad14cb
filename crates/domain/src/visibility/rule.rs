//! The one rule. It goes by the objects as they are now, never by a mapping or an index.

use pinloft_store::{Id, Stored};

use crate::{Board, Pin, Role, Scopes, User, boards::State, secret};

/// Where the viewer is looking.
#[derive(Copy, Clone, PartialEq, Eq)]
pub(crate) enum Place {
    Site,
    OwnTrash,
    /// The name on an invitation is shown before it is accepted; the pins are not.
    Invitation,
}

pub(super) struct Asker<'a> {
    pub user: Option<Id<User>>,
    pub scopes: Scopes,
    pub guest_keys: &'a [String],
    /// Of the people concerned, those who block the asker or whom the asker blocks.
    pub blocked: &'a [Id<User>],
    pub site_requires_sign_in: bool,
    pub place: Place,
}

#[derive(Copy, Clone)]
pub(super) enum Subject<'a> {
    Person(Id<User>),
    Board(&'a Stored<Board>),
    /// With the board that the pin names.
    Pin(&'a Pin, &'a Stored<Board>),
}

pub(super) fn may_see(asker: &Asker<'_>, subject: Subject<'_>) -> bool {
    match subject {
        Subject::Board(board) if board.secret && !asker.scopes.has(Scopes::BOARDS_READ_SECRET) => {
            false
        }
        Subject::Pin(_, board) if board.secret && !asker.scopes.has(Scopes::READ_SECRET) => false,
        Subject::Person(person) => {
            (asker.user.is_some() || !asker.site_requires_sign_in)
                && !asker.blocked.contains(&person)
        }
        Subject::Board(board) => match asker.place {
            Place::Site => board.state == State::Live && may_enter(asker, board),
            Place::OwnTrash => {
                matches!(board.state, State::Trashed(_)) && asker.user == Some(board.owner)
            }
            Place::Invitation => {
                board.state == State::Live
                    && board.role(asker.user) == Role::Invited
                    && may_see(asker, Subject::Person(board.owner))
            }
        },
        Subject::Pin(pin, board) => {
            let is_here = match (&pin.trashed, asker.place) {
                (None, Place::Site | Place::OwnTrash) => may_see(asker, Subject::Board(board)),
                (Some(trashed), Place::OwnTrash) => {
                    asker.user == Some(trashed.by) && may_enter(asker, board)
                }
                _ => false,
            };
            // An owner sees all that is on their board, or they could not remove it.
            is_here
                && (asker.user == Some(board.owner) || may_see(asker, Subject::Person(pin.author)))
        }
    }
}

fn may_enter(asker: &Asker<'_>, board: &Stored<Board>) -> bool {
    let is_guest = |key: &String| {
        let opens = |(id, given)| {
            id == board.id
                && board.guest_secret.as_deref().map(secret::hash) == Some(secret::hash(given))
        };
        secret::split(key).is_some_and(opens)
    };
    may_see(asker, Subject::Person(board.owner))
        && (!board.secret
            || board.role(asker.user).may_add()
            || asker.guest_keys.iter().any(is_guest))
}

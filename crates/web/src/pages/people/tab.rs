//! The lists that a profile can show.

#[derive(Copy, Clone, PartialEq)]
pub enum Tab {
    Boards,
    Pins,
    Likes,
    Archived,
    Followers,
    Following,
    FollowedBoards,
}

use Tab::{Archived, Boards, FollowedBoards, Followers, Following, Likes, Pins};

impl Tab {
    pub const ALL: [Self; 7] =
        [Boards, Pins, Likes, Archived, Followers, Following, FollowedBoards];

    /// The tabs that are shown together with this one.
    pub fn neighbours(self, is_me: bool) -> &'static [Self] {
        match self {
            Followers | Following | FollowedBoards => {
                &[Boards, Followers, Following, FollowedBoards]
            }
            _ if is_me => &[Boards, Pins, Likes, Archived],
            _ => &[Boards, Pins],
        }
    }

    /// What follows the profile's address.
    pub fn segment(self) -> &'static str {
        match self {
            Boards => "",
            Pins => "_pins/",
            Likes => "_likes/",
            Archived => "_archived/",
            Followers => "_followers/",
            Following => "_following/",
            FollowedBoards => "_followed-boards/",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Boards => "Boards",
            Pins => "Pins",
            Likes => "Likes",
            Archived => "Archived",
            Followers => "Followers",
            Following => "Following",
            FollowedBoards => "Followed boards",
        }
    }

    /// An icon, a heading, and advice for the profile's owner.
    pub fn when_empty(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Boards => {
                ("board", "No boards yet", "Choose New board, or drop pictures on this page.")
            }
            Pins => {
                ("picture", "No pins yet", "Drop pictures on this page, or save some from Explore.")
            }
            Likes => ("heart", "No likes yet", "Press the heart on a pin. Only you see this list."),
            Archived => {
                ("archive", "Nothing archived", "Archive a board from its menu to put it away.")
            }
            Followers => ("people", "No followers yet", "Share your address, from the menu above."),
            Following => ("people", "Following nobody yet", "Find people to follow in Explore."),
            FollowedBoards => {
                ("board", "No boards followed", "Open a board and choose Follow to get its pins.")
            }
        }
    }
}

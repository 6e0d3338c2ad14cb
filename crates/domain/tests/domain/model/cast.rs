//! The site's ids for the model's numbers.

use pinloft_domain::{Board, Comment, Id, Image, Member, Pin, ProfileEdit, Stored, User};
use pinloft_store::{Object, Store};

use crate::rig::{Rig, SHARDS};

#[derive(Default, Clone)]
pub struct Cast {
    pub people: Vec<(Id<User>, String)>,
    pub boards: Vec<Id<Board>>,
    pub pins: Vec<(Id<Pin>, Id<Image>)>,
    pub comments: Vec<Id<Comment>>,
}

/// The number in a name such as `p17`.
pub fn number(text: &str) -> usize {
    text.split(' ').next().unwrap().trim_start_matches(char::is_alphabetic).parse().unwrap()
}

impl Cast {
    /// A person's number gives their shard, so a seed always means the same writes.
    pub async fn new(rig: &Rig, people: usize) -> Self {
        let mut cast = Self::default();
        for (person, shard) in (0..people).zip((0..SHARDS).cycle()) {
            let member = rig.member_on(shard).await;
            let (name, bio) = (Some(format!("u{person}")), Some("w0".into()));
            member.edit_profile(ProfileEdit { name, bio, website: None }).await.unwrap();
            cast.people.push((member.id(), member.profile().username.to_string()));
        }
        cast
    }

    pub async fn member(&self, rig: &Rig, person: usize) -> Member {
        rig.site.act_as(&self.people[person].1).await.unwrap()
    }

    /// Looks for the ids that an operation made and did not live to tell.
    pub async fn recover(&mut self, store: &Store) {
        let (board, pin, comment) = (self.boards.len(), self.pins.len(), self.comments.len());
        let board = find(store, |found: &Board| number(&found.name) == board).await;
        self.boards.extend(board.map(|board| board.id));
        let pin = find(store, |found: &Pin| number(&found.text.title) == pin).await;
        self.pins.extend(pin.map(|pin| (pin.id, pin.picture.image)));
        let comment = find(store, |found: &Comment| number(&found.text) == comment).await;
        self.comments.extend(comment.map(|comment| comment.id));
    }
}

async fn find<T: Object>(store: &Store, is_it: impl Fn(&T) -> bool) -> Option<Stored<T>> {
    crate::rig::stored(store).await.into_iter().find(|object| is_it(object))
}

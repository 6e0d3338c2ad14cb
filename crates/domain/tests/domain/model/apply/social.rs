//! Follows, blocks, likes and comments.

use std::collections::BTreeSet;

use super::{Outcome, allowed, found};
use crate::model::state::{Comment, Model};

fn set(pairs: &mut BTreeSet<(usize, usize)>, pair: (usize, usize), present: bool) -> bool {
    if present { pairs.insert(pair) } else { pairs.remove(&pair) }
}

impl Model {
    pub(super) fn follow_person(&mut self, me: usize, person: usize, follow: bool) -> Outcome {
        found(self.sees_person(Some(me), person))?;
        allowed(!follow || person != me)?;
        if set(&mut self.followed_people, (me, person), follow) && follow {
            self.left_out.retain(|&(who, board)| (who, self.boards[board].owner) != (me, person));
            self.have_followed.insert(me);
        }
        Ok(())
    }

    pub(super) fn follow_board(&mut self, me: usize, board: usize, follow: bool) -> Outcome {
        found(self.sees_board(Some(me), board))?;
        let (owner, secret) = (self.boards[board].owner, self.boards[board].secret);
        allowed(!follow || owner != me)?;
        let follows_owner = self.followed_people.contains(&(me, owner));
        if !follow {
            self.followed_boards.remove(&(me, board));
            self.left_out.extend(follows_owner.then_some((me, board)));
        } else if !(self.left_out.remove(&(me, board)) && follows_owner && !secret) {
            self.followed_boards.insert((me, board));
            self.have_followed.insert(me);
        }
        Ok(())
    }

    pub(super) fn block(&mut self, me: usize, person: usize, block: bool) -> Outcome {
        allowed(person != me)?;
        set(&mut self.blocks, (me, person), block);
        for (one, other) in [(me, person), (person, me)].into_iter().filter(|_| block) {
            self.followed_people.remove(&(one, other));
            for (number, board) in self.boards.iter_mut().enumerate() {
                if board.owner == other {
                    self.followed_boards.remove(&(one, number));
                    board.members.remove(&one);
                }
            }
        }
        Ok(())
    }

    pub(super) fn like(&mut self, me: usize, pin: usize, like: bool) -> Outcome {
        found(self.sees_pin(Some(me), pin))?;
        set(&mut self.likes, (me, pin), like);
        Ok(())
    }

    pub(super) fn comment(
        &mut self,
        me: usize,
        pin: usize,
        reply_to: Option<usize>,
        mention: Option<usize>,
    ) -> Outcome {
        found(self.sees_pin(Some(me), pin))?;
        allowed(self.sees_person(Some(me), self.pins[pin].author))?;
        found(
            reply_to
                .is_none_or(|to| self.sees_comment(Some(me), to) && self.comments[to].pin == pin),
        )?;
        self.comments.push(Comment {
            author: me,
            pin,
            thread: reply_to.map(|to| self.comments[to].thread.unwrap_or(to)),
            answers: reply_to.map(|to| self.comments[to].author),
            mentions: mention.filter(|&person| self.sees_person(Some(me), person)),
            is_deleted: false,
        });
        Ok(())
    }

    pub(super) fn delete_comment(&mut self, me: usize, comment: usize) -> Outcome {
        found(self.sees_comment(Some(me), comment))?;
        let Comment { author, pin, .. } = self.comments[comment];
        allowed(author == me || self.may_remove(me, pin))?;
        for (number, other) in self.comments.iter_mut().enumerate() {
            other.is_deleted |= number == comment || other.thread == Some(comment);
        }
        Ok(())
    }
}

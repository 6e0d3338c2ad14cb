//! Blocking. The visibility rule hides the two from each other; this ends what tied them.

use pinloft_store::{Entry, Id, Time, Tx};

use super::{Follow, follow::end};
use crate::{
    Error, Member, Page, Paging, Result, Site, User, Username,
    boards::change_board,
    paging::{ids, walk},
    schema::{BLOCKED, FOLLOWED_BOARDS, GROUP_BOARDS, INVITED_TO},
    tasks::Task,
};

impl Member {
    /// By name, because someone who is blocked, or blocks you, cannot be looked up.
    pub async fn set_block(&self, username: &str, blocked: bool) -> Result<()> {
        let (me, other) = (
            self.id(),
            self.site.find_user(&Username::key(username)).await?.ok_or(Error::NO_USER)?,
        );
        if other == me {
            return Err(Error::invalid("You cannot block yourself."));
        }
        let set = move |tx: &mut Tx<'_>| {
            let (mut user, now) = (tx.get(me)?.ok_or(Error::NO_USER)?, Time::now());
            if blocked {
                tx.link(BLOCKED.link(me, other, now.0))?
            } else {
                tx.unlink(BLOCKED, me, other)?
            }
            user.blocks = tx.count(BLOCKED, me)?;
            tx.put(me, user)?;
            blocked
                .then(|| Task::EndTies { between: [me, other], blocked_at: now }.urgent(tx))
                .transpose()
        };
        if let Some(task) = self.store().write(me.shard(), set).await? {
            self.site.attend(task).await;
        }
        Ok(())
    }

    /// Only their usernames, which is all that unblocking needs.
    pub async fn blocked(&self, paging: &Paging) -> Result<Page<Username>> {
        let load = |ids: Vec<_>| async move { Ok(self.store().get_many(&ids).await?) };
        let page = paging.through(self.store(), (BLOCKED, self.id()), load, |_| true).await?;
        Ok(page.map(|user| user.profile.username.clone()))
    }
}

impl Site {
    /// Ends only what began before the block, so that running late spares what an unblock allowed.
    pub(crate) async fn end_ties(&self, [a, b]: [Id<User>; 2], blocked_at: Time) -> Result<()> {
        for (one, other) in [(a, b), (b, a)] {
            self.change_follows(one, move |tx| end(tx, one, other.any(), blocked_at)).await?;
            let unfollow = |boards: Vec<Entry<_>>| async move {
                let follows: Vec<_> =
                    boards.iter().map(|board| Id::<Follow>::from_raw(board.sequence)).collect();
                let follows = self.store.get_many(&follows).await?;
                for follow in follows.into_iter().flatten().filter(|follow| follow.owner == other) {
                    self.change_follows(one, move |tx| end(tx, one, follow.target, blocked_at))
                        .await?;
                }
                Ok(())
            };
            walk(&self.store, (FOLLOWED_BOARDS, one), unfollow).await?;
            for list in [GROUP_BOARDS, INVITED_TO] {
                let boards = self.store.get_many(&ids(&self.store.list(list, one).await?)).await?;
                for board in boards.into_iter().flatten().filter(|board| board.owner == other) {
                    let end = move |tx: &mut Tx<'_>| {
                        change_board(tx, board.id, |_, board| {
                            board.remove_member(one, blocked_at);
                            Ok(())
                        })
                    };
                    self.store.write(other.shard(), end).await?;
                }
            }
        }
        Ok(())
    }
}

//! Reading comments. One is seen by whoever may see both its pin and its author, and by nobody
//! while its author and the pin's block each other.

use std::ops::Deref;

use pinloft_store::{Id, Stored};

use crate::{
    Comment, Error, Page, Paging, Person, PinView, Result, Viewer,
    schema::{PIN_THREADS, THREAD_REPLIES},
};

#[derive(Clone)]
pub struct CommentView {
    comment: Stored<Comment>,
    pub author: Person,
    pub reply_count: u64,
    pub may_edit: bool,
    pub may_remove: bool,
}

impl Deref for CommentView {
    type Target = Stored<Comment>;

    fn deref(&self) -> &Stored<Comment> {
        &self.comment
    }
}

impl Viewer {
    /// The comments that open a thread, newest first.
    pub async fn comments(&self, pin: &PinView, paging: &Paging) -> Result<Page<CommentView>> {
        paging
            .through(
                self.store(),
                (PIN_THREADS, pin.id),
                |ids| self.comments_on(pin, ids),
                |_| true,
            )
            .await
    }

    /// Oldest first.
    pub async fn replies(&self, thread: Id<Comment>, paging: &Paging) -> Result<Page<CommentView>> {
        let (pin, _) = self.comment(thread).await?;
        paging
            .through(
                self.store(),
                (THREAD_REPLIES, thread),
                |ids| self.comments_on(&pin, ids),
                |_| true,
            )
            .await
    }

    pub async fn comment(&self, id: Id<Comment>) -> Result<(PinView, CommentView)> {
        let comment = self.store().get(id).await?.ok_or(Error::NO_COMMENT)?;
        let pin = self.pins(vec![comment.pin]).await?.pop().flatten().ok_or(Error::NO_COMMENT)?;
        let comment =
            self.comments_on(&pin, vec![id]).await?.pop().flatten().ok_or(Error::NO_COMMENT)?;
        Ok((pin, comment))
    }

    async fn comments_on(
        &self,
        pin: &PinView,
        ids: Vec<Id<Comment>>,
    ) -> Result<Vec<Option<CommentView>>> {
        let comments = self.store().get_many(&ids).await?;
        let authors: Vec<_> = comments
            .iter()
            .map(|comment| comment.as_ref().map_or(pin.author.id(), |comment| comment.author))
            .collect();
        let welcome = self.site.member(pin.author.id()).await?.people(authors.clone()).await?;
        let authors = self
            .people(authors)
            .await?
            .into_iter()
            .zip(welcome)
            .map(|(author, welcome)| welcome.and(author));
        let reply_counts = self.store().counts(THREAD_REPLIES, &ids).await?;
        let view =
            |((comment, author), reply_count): ((Option<Stored<Comment>>, Option<Person>), u64)| {
                let comment = comment?;
                let may_edit = self.is(comment.author);
                Some(CommentView {
                    comment,
                    author: author?,
                    reply_count,
                    may_edit,
                    may_remove: may_edit || pin.may_remove(),
                })
            };
        Ok(comments.into_iter().zip(authors).zip(reply_counts).map(view).collect())
    }
}

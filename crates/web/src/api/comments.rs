//! Comments and replies.

use pinloft_domain::{self as domain, CommentView, Id, Paging};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Api, Reply,
    pins::PinId,
    request::{Caller, Json, Pages, Path},
    shapes::{Moment, Page, UserSummary, created, done, ok, page},
};

type CommentId = Id<domain::Comment>;

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(list_comments, create_comment))
        .routes(routes!(get_comment, update_comment, delete_comment))
        .routes(routes!(list_replies))
}

#[derive(Serialize, ToSchema)]
struct Comment<'a> {
    #[schema(value_type = String)]
    id: CommentId,
    #[schema(value_type = String)]
    pin_id: PinId,
    /// For a reply, the comment that opened its thread.
    #[schema(value_type = Option<String>)]
    parent_comment_id: Option<CommentId>,
    author: UserSummary<'a>,
    text: &'a str,
    created_at: Moment,
    edited_at: Option<Moment>,
    reply_count: u64,
}

fn shape<'a>(caller: &'a Caller, comment: &'a CommentView) -> Comment<'a> {
    Comment {
        id: comment.id,
        pin_id: comment.pin,
        parent_comment_id: comment.thread,
        author: UserSummary::new(&caller.origin, &comment.author),
        text: &comment.text,
        created_at: Moment(comment.created),
        edited_at: comment.edited.map(Moment),
        reply_count: comment.reply_count,
    }
}

/// List the comments that open a thread, newest first
#[utoipa::path(get, path = "/v5/pins/{pin_id}/comments", params(Pages),
    responses((status = OK, body = Page<Comment>)))]
async fn list_comments(caller: Caller, Path(pin): Path<PinId>, paging: Paging) -> Reply {
    let comments = caller.comments(&caller.pin(pin).await?, &paging).await?;
    page(&caller, &comments, |comment| shape(&caller, comment))
}

#[derive(Deserialize, ToSchema)]
struct CommentCreate {
    /// `@username` notifies that person.
    #[schema(max_length = 2000)]
    text: String,
    #[schema(value_type = Option<String>)]
    parent_comment_id: Option<CommentId>,
}

/// Comment on a pin, or reply to a comment
#[utoipa::path(post, path = "/v5/pins/{pin_id}/comments", request_body = CommentCreate,
    responses((status = CREATED, body = Comment)))]
async fn create_comment(caller: Caller, pin: Path<PinId>, Json(new): Json<CommentCreate>) -> Reply {
    created(&shape(&caller, &caller.add_comment(pin.0, new.parent_comment_id, &new.text).await?))
}

/// Get a comment
#[utoipa::path(get, path = "/v5/comments/{comment_id}", responses((status = OK, body = Comment)))]
async fn get_comment(caller: Caller, Path(id): Path<CommentId>) -> Reply {
    ok(&shape(&caller, &caller.comment(id).await?.1))
}

#[derive(Deserialize, ToSchema)]
struct CommentUpdate {
    #[schema(max_length = 2000)]
    text: String,
}

/// Change one's own comment
#[utoipa::path(patch, path = "/v5/comments/{comment_id}", request_body = CommentUpdate,
    responses((status = OK, body = Comment)))]
async fn update_comment(caller: Caller, id: Path<CommentId>, body: Json<CommentUpdate>) -> Reply {
    ok(&shape(&caller, &caller.edit_comment(id.0, &body.0.text).await?))
}

/// Remove a comment with its replies
#[utoipa::path(delete, path = "/v5/comments/{comment_id}", responses((status = NO_CONTENT)))]
async fn delete_comment(caller: Caller, Path(id): Path<CommentId>) -> Reply {
    done(caller.delete_comment(id).await?)
}

/// List a comment's replies, oldest first
#[utoipa::path(get, path = "/v5/comments/{comment_id}/replies", params(Pages),
    responses((status = OK, body = Page<Comment>)))]
async fn list_replies(caller: Caller, Path(id): Path<CommentId>, paging: Paging) -> Reply {
    page(&caller, &caller.replies(id, &paging).await?, |reply| shape(&caller, reply))
}

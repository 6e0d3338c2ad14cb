//! Likes.

use pinloft_domain::Paging;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Api, Reply,
    pins::PinId,
    request::{Caller, Pages, Path},
    shapes::{Page, Pin, done, ok},
};

pub fn routes() -> Api {
    Api::new().routes(routes!(get_like, like_pin, unlike_pin)).routes(routes!(list_likes))
}

#[derive(Serialize, ToSchema)]
struct Like {
    is_liked: bool,
}

/// Tell whether the caller likes a pin
#[utoipa::path(get, path = "/v5/pins/{pin_id}/like", responses((status = OK, body = Like)))]
async fn get_like(caller: Caller, Path(id): Path<PinId>) -> Reply {
    ok(&Like { is_liked: caller.likes(&caller.pin(id).await?).await? })
}

/// Like a pin
#[utoipa::path(put, path = "/v5/pins/{pin_id}/like", responses((status = NO_CONTENT)))]
async fn like_pin(caller: Caller, Path(id): Path<PinId>) -> Reply {
    done(caller.set_like(id, true).await?)
}

/// Take back a like
#[utoipa::path(delete, path = "/v5/pins/{pin_id}/like", responses((status = NO_CONTENT)))]
async fn unlike_pin(caller: Caller, Path(id): Path<PinId>) -> Reply {
    done(caller.set_like(id, false).await?)
}

/// List the pins that the caller likes, latest first
#[utoipa::path(get, path = "/v5/user_account/likes", params(Pages),
    responses((status = OK, body = Page<Pin>)))]
async fn list_likes(caller: Caller, paging: Paging) -> Reply {
    Pin::page(&caller, &caller.liked_pins(&paging).await?).await?.reply()
}

//! The trash.

use pinloft_domain::{Paging, TRASH_LASTS, Trashed, TrashedItem};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Api, Reply,
    arranging::Selection,
    boards::{BoardId, show},
    request::{Caller, Json, Pages, Path},
    shapes::{Board, Moment, Page, Pin, done, page},
};

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(list_trash, empty_trash))
        .routes(routes!(restore_pins))
        .routes(routes!(restore_board))
}

/// A pin or a board.
#[derive(Serialize, ToSchema)]
struct TrashItem<'a> {
    pin: Option<Pin<'a>>,
    board: Option<TrashedBoard<'a>>,
    deleted_at: Moment,
    expires_at: Moment,
}

#[derive(Serialize, ToSchema)]
struct TrashedBoard<'a> {
    #[schema(value_type = String)]
    id: BoardId,
    name: &'a str,
}

fn shape<'a>(caller: &'a Caller, Trashed { item, deleted }: &'a Trashed) -> TrashItem<'a> {
    let (pin, board) = match item {
        TrashedItem::Pin(pin) => (Some(Pin::new(&caller.origin, pin, None)), None),
        TrashedItem::Board(board) => (None, Some(TrashedBoard { id: board.id, name: &board.name })),
    };
    TrashItem {
        pin,
        board,
        deleted_at: Moment(*deleted),
        expires_at: Moment(*deleted + TRASH_LASTS),
    }
}

/// List the trash, latest first
#[utoipa::path(get, path = "/v5/trash", params(Pages),
    responses((status = OK, body = Page<TrashItem>)))]
async fn list_trash(caller: Caller, paging: Paging) -> Reply {
    page(&caller, &caller.trash(&paging).await?, |trashed| shape(&caller, trashed))
}

/// Empty the trash, which cannot be undone
#[utoipa::path(delete, path = "/v5/trash", responses((status = NO_CONTENT)))]
async fn empty_trash(caller: Caller) -> Reply {
    done(caller.empty_trash().await?)
}

/// Put pins back where they were
#[utoipa::path(post, path = "/v5/pins/restore", request_body = Selection,
    responses((status = NO_CONTENT)))]
async fn restore_pins(caller: Caller, Json(pins): Json<Selection>) -> Reply {
    done(caller.restore_pins(&pins.pin_ids).await?)
}

/// Bring a board back, with all that was on it
#[utoipa::path(post, path = "/v5/boards/{board_id}/restore", responses((status = OK, body = Board)))]
async fn restore_board(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    show(&caller, caller.restore_board(id).await?).await
}

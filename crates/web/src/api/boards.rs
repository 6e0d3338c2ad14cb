//! Boards.

use pinloft_domain::{self as domain, BoardEdit, BoardFilter, BoardView, Id, NewBoard, Paging};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    Api, Reply,
    arranging::{Merge, Reorder},
    filters::Listing,
    request::{Caller, Json, Pages, Path, Query, flag, given},
    shapes::{Board, Page, Pin, Privacy, created, done, ok, page},
};

pub type BoardId = Id<domain::Board>;

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(list_boards, create_board))
        .routes(routes!(get_board, update_board, delete_board))
        .routes(routes!(list_board_pins))
        .routes(routes!(reorder_board))
        .routes(routes!(merge_board))
}

pub async fn show(caller: &Caller, board: BoardView) -> Reply {
    ok(&Board::new(&caller.origin, &caller.board_card(board).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    #[param(inline)]
    privacy: Option<PrivacyFilter>,
    #[serde(default, deserialize_with = "flag")]
    is_archived: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum PrivacyFilter {
    All,
    Public,
    Protected,
    Secret,
    PublicAndSecret,
}

/// List the caller's boards and group boards
#[utoipa::path(get, path = "/v5/boards", params(Which, Pages),
    responses((status = OK, body = Page<Board>)))]
async fn list_boards(caller: Caller, Query(which): Query<Which>, paging: Paging) -> Reply {
    let secret = match which.privacy {
        None | Some(PrivacyFilter::All | PrivacyFilter::PublicAndSecret) => None,
        Some(PrivacyFilter::Public) => Some(false),
        Some(PrivacyFilter::Protected | PrivacyFilter::Secret) => Some(true),
    };
    let filter = BoardFilter { secret, archived: which.is_archived };
    let cards = caller.boards_of(&caller.profile(), filter, &paging).await?;
    page(&caller, &cards, |card| Board::new(&caller.origin, card))
}

#[derive(Deserialize, ToSchema)]
struct BoardCreate {
    #[schema(max_length = 180)]
    name: String,
    #[schema(max_length = 500)]
    description: Option<String>,
    privacy: Option<Privacy>,
    /// Pinterest hides such a board, so it is made secret.
    is_ads_only: Option<bool>,
}

/// Make a board
#[utoipa::path(post, path = "/v5/boards", request_body = BoardCreate,
    responses((status = CREATED, body = Board)))]
async fn create_board(caller: Caller, Json(new): Json<BoardCreate>) -> Reply {
    let board = caller.create_board(NewBoard {
        name: new.name,
        description: new.description.unwrap_or_default(),
        secret: new.privacy.is_some_and(Privacy::is_secret) || new.is_ads_only == Some(true),
    });
    created(&Board::new(&caller.origin, &caller.board_card(board.await?).await?))
}

/// Get a board
#[utoipa::path(get, path = "/v5/boards/{board_id}", responses((status = OK, body = Board)))]
async fn get_board(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    show(&caller, caller.board(id).await?).await
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
struct BoardUpdate {
    name: Option<String>,
    #[serde(deserialize_with = "given")]
    description: Option<String>,
    privacy: Option<Privacy>,
    is_archived: Option<bool>,
    /// With `null`, the first pins are the cover.
    #[schema(value_type = Option<String>)]
    #[serde(deserialize_with = "given")]
    cover_pin_id: Option<Option<Id<domain::Pin>>>,
}

/// Change a board
#[utoipa::path(patch, path = "/v5/boards/{board_id}", request_body = BoardUpdate,
    responses((status = OK, body = Board)))]
async fn update_board(caller: Caller, Path(id): Path<BoardId>, body: Json<BoardUpdate>) -> Reply {
    let Json(BoardUpdate { name, description, privacy, is_archived, cover_pin_id }) = body;
    let secret = privacy.map(Privacy::is_secret);
    let edit = BoardEdit { name, description, secret, archived: is_archived, cover: cover_pin_id };
    show(&caller, caller.edit_board(id, edit).await?).await
}

/// Move a board to the trash
#[utoipa::path(delete, path = "/v5/boards/{board_id}", responses((status = NO_CONTENT)))]
async fn delete_board(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    done(caller.delete_board(id).await?)
}

/// List a board's pins, with those in its sections
#[utoipa::path(get, path = "/v5/boards/{board_id}/pins", params(Listing, Pages),
    responses((status = OK, body = Page<Pin>)))]
async fn list_board_pins(
    caller: Caller,
    Path(id): Path<BoardId>,
    listing: Listing,
    paging: Paging,
) -> Reply {
    let pins =
        caller.board_pins_where(&caller.board(id).await?, &listing.filter(), &paging).await?;
    listing.reply(&caller, &pins).await
}

/// Change a board's place on the caller's profile
#[utoipa::path(post, path = "/v5/boards/{board_id}/reorder", request_body = Reorder,
    responses((status = NO_CONTENT)))]
async fn reorder_board(caller: Caller, Path(id): Path<BoardId>, Json(to): Json<Reorder>) -> Reply {
    done(caller.reorder_board(id, to.after()).await?)
}

/// Move a board's pins and sections to another board, and remove it
#[utoipa::path(post, path = "/v5/boards/{board_id}/merge", request_body = Merge,
    responses((status = OK, body = Board)))]
async fn merge_board(caller: Caller, Path(id): Path<BoardId>, Json(merge): Json<Merge>) -> Reply {
    show(&caller, caller.merge_board(id, merge.target()).await?).await
}

//! A board's sections.

use pinloft_domain::{Id, Paging, Section, Stored};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Api, Reply,
    arranging::{Merge, Reorder},
    boards::BoardId,
    request::{Caller, Json, Pages, Path},
    shapes::{Page, Pin, created, done, ok, page},
};

type Ids = Path<(BoardId, Id<Section>)>;

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(list_sections, create_section))
        .routes(routes!(rename_section, delete_section))
        .routes(routes!(list_section_pins))
        .routes(routes!(reorder_section))
        .routes(routes!(merge_section))
}

#[derive(Serialize, ToSchema)]
struct BoardSection<'a> {
    #[schema(value_type = String)]
    id: Id<Section>,
    name: &'a str,
}

fn shape(section: &Stored<Section>) -> BoardSection<'_> {
    BoardSection { id: section.id, name: &section.name }
}

#[derive(Deserialize, ToSchema)]
struct SectionName {
    #[schema(max_length = 180)]
    name: String,
}

/// List a board's sections
#[utoipa::path(get, path = "/v5/boards/{board_id}/sections", params(Pages),
    responses((status = OK, body = Page<BoardSection>)))]
async fn list_sections(caller: Caller, Path(board): Path<BoardId>, paging: Paging) -> Reply {
    page(&caller, &caller.section_page(&caller.board(board).await?, &paging).await?, shape)
}

/// Make a section
#[utoipa::path(post, path = "/v5/boards/{board_id}/sections", request_body = SectionName,
    responses((status = CREATED, body = BoardSection)))]
async fn create_section(caller: Caller, board: Path<BoardId>, body: Json<SectionName>) -> Reply {
    created(&shape(&caller.create_section(board.0, &body.0.name).await?))
}

/// Rename a section
#[utoipa::path(patch, path = "/v5/boards/{board_id}/sections/{section_id}",
    request_body = SectionName, responses((status = OK, body = BoardSection)))]
async fn rename_section(caller: Caller, Path((board, id)): Ids, body: Json<SectionName>) -> Reply {
    ok(&shape(&caller.rename_section(board, id, &body.0.name).await?))
}

/// Remove a section, leaving its pins on the board
#[utoipa::path(delete, path = "/v5/boards/{board_id}/sections/{section_id}",
    responses((status = NO_CONTENT)))]
async fn delete_section(caller: Caller, Path((board, id)): Ids) -> Reply {
    done(caller.delete_section(board, id).await?)
}

/// List a section's pins
#[utoipa::path(get, path = "/v5/boards/{board_id}/sections/{section_id}/pins", params(Pages),
    responses((status = OK, body = Page<Pin>)))]
async fn list_section_pins(caller: Caller, Path((board, id)): Ids, paging: Paging) -> Reply {
    let pins = caller.section_pins(&caller.board(board).await?, Some(id), &paging).await?;
    Pin::page(&caller, &pins).await?.reply()
}

/// Change a section's place on its board
#[utoipa::path(post, path = "/v5/boards/{board_id}/sections/{section_id}/reorder",
    request_body = Reorder, responses((status = NO_CONTENT)))]
async fn reorder_section(caller: Caller, Path((board, id)): Ids, Json(to): Json<Reorder>) -> Reply {
    done(caller.reorder_section(board, id, to.after()).await?)
}

/// Move a section's pins to another of the same board, and remove it
#[utoipa::path(post, path = "/v5/boards/{board_id}/sections/{section_id}/merge",
    request_body = Merge, responses((status = NO_CONTENT)))]
async fn merge_section(caller: Caller, Path((board, id)): Ids, Json(merge): Json<Merge>) -> Reply {
    done(caller.merge_section(board, id, merge.target()).await?)
}

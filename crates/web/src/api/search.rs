//! Search. As at Pinterest, `partner` searches everything, and the rest the caller's own.

use pinloft_domain::{BoardFilter, Paging, Within};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    Api, Reply,
    boards::BoardId,
    follows::people,
    request::{Caller, Pages, Query},
    shapes::{Board, Page, Pin, UserSummary, ok, page, whole},
};

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(search_own_pins))
        .routes(routes!(search_own_boards))
        .routes(routes!(search_all_pins))
        .routes(routes!(search_all_boards))
        .routes(routes!(search_users))
        .routes(routes!(search_hashtags))
        .routes(routes!(suggest))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Words {
    query: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct AnyWords {
    /// Without it, all of the caller's boards are listed.
    query: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Term {
    term: String,
}

/// Search the caller's own pins
#[utoipa::path(get, path = "/v5/search/pins", params(Words, Pages),
    responses((status = OK, body = Page<Pin>)))]
async fn search_own_pins(caller: Caller, Query(words): Query<Words>, paging: Paging) -> Reply {
    let pins = caller.search_pins(&words.query, Within::Own, &paging).await?;
    Pin::page(&caller, &pins).await?.reply()
}

/// Search all pins that the caller may see
#[utoipa::path(get, path = "/v5/search/partner/pins", params(Term, Pages),
    responses((status = OK, body = Page<Pin>)))]
async fn search_all_pins(
    caller: Caller,
    Query(Term { term }): Query<Term>,
    paging: Paging,
) -> Reply {
    let pins = caller.search_pins(&term, Within::Everything, &paging).await?;
    Pin::page(&caller, &pins).await?.reply()
}

/// Search the caller's own boards and group boards
#[utoipa::path(get, path = "/v5/search/boards", params(AnyWords, Pages),
    responses((status = OK, body = Page<Board>)))]
async fn search_own_boards(caller: Caller, Query(words): Query<AnyWords>, paging: Paging) -> Reply {
    let cards = match words.query.filter(|query| !query.trim().is_empty()) {
        Some(query) => caller.search_boards(&query, Within::Own, &paging).await?,
        None => caller.boards_of(&caller.profile(), BoardFilter::default(), &paging).await?,
    };
    page(&caller, &cards, |card| Board::new(&caller.origin, card))
}

/// Search all boards that the caller may see
#[utoipa::path(get, path = "/v5/search/partner/boards", params(Term, Pages),
    responses((status = OK, body = Page<Board>)))]
async fn search_all_boards(caller: Caller, Query(words): Query<Term>, paging: Paging) -> Reply {
    let cards = caller.search_boards(&words.term, Within::Everything, &paging).await?;
    page(&caller, &cards, |card| Board::new(&caller.origin, card))
}

/// Search people
#[utoipa::path(get, path = "/v5/search/users", params(Words, Pages),
    responses((status = OK, body = Page<UserSummary>)))]
async fn search_users(caller: Caller, Query(words): Query<Words>, paging: Paging) -> Reply {
    people(&caller, &caller.search_people(&words.query, &paging).await?)
}

#[derive(Serialize, ToSchema)]
struct Hashtag {
    /// Without the sign.
    name: String,
}

/// List hashtags that begin with the query
#[utoipa::path(get, path = "/v5/search/hashtags", params(Words),
    responses((status = OK, body = Page<Hashtag>)))]
async fn search_hashtags(caller: Caller, Query(words): Query<Words>) -> Reply {
    let names = caller.search_hashtags(&words.query, Within::Everything).await?;
    whole(&caller, names.into_iter().map(|name| Hashtag { name }))
}

#[derive(Serialize, ToSchema)]
struct Suggestions<'a> {
    /// The query, with its last word completed.
    phrases: &'a [String],
    hashtags: &'a [String],
    boards: Vec<SuggestedBoard<'a>>,
    users: Vec<UserSummary<'a>>,
}

#[derive(Serialize, ToSchema)]
struct SuggestedBoard<'a> {
    #[schema(value_type = String)]
    id: BoardId,
    name: &'a str,
}

/// Suggest what a half-typed query may mean
#[utoipa::path(get, path = "/v5/search/suggestions", params(Words),
    responses((status = OK, body = Suggestions)))]
async fn suggest(caller: Caller, Query(words): Query<Words>) -> Reply {
    let found = caller.suggest(&words.query, Within::Everything).await?;
    let boards =
        found.boards.iter().map(|board| SuggestedBoard { id: board.id, name: &board.name });
    ok(&Suggestions {
        phrases: &found.phrases,
        hashtags: &found.hashtags,
        boards: boards.collect(),
        users: found.people.iter().map(|person| UserSummary::new(&caller.origin, person)).collect(),
    })
}

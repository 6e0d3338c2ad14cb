//! Following and blocking.

use pinloft_domain::{self as domain, Paging, Person};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{
    Api, Reply,
    boards::BoardId,
    request::{Caller, Pages, Path, Query, flag},
    shapes::{Board, Named, Page, UserSummary, done, ok, page},
};

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(list_followers))
        .routes(routes!(list_following))
        .routes(routes!(list_followed_boards))
        .routes(routes!(list_user_followers))
        .routes(routes!(list_user_following))
        .routes(routes!(list_board_followers))
        .routes(routes!(follow_user, unfollow_user))
        .routes(routes!(follow_board, unfollow_board))
        .routes(routes!(list_blocks))
        .routes(routes!(block_user, unblock_user))
}

pub fn people(caller: &Caller, people: &domain::Page<Person>) -> Reply {
    page(caller, people, |person| UserSummary::new(&caller.origin, person))
}

/// List the caller's followers
#[utoipa::path(get, path = "/v5/user_account/followers", params(Pages),
    responses((status = OK, body = Page<UserSummary>)))]
async fn list_followers(caller: Caller, paging: Paging) -> Reply {
    people(&caller, &caller.followers(&caller.profile(), &paging).await?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Explicit {
    /// Leave out the owners of followed boards, or the boards of followed people.
    #[serde(default, deserialize_with = "flag")]
    explicit_following: Option<bool>,
}

/// List the people whom the caller follows
#[utoipa::path(get, path = "/v5/user_account/following", params(Explicit, Pages),
    responses((status = OK, body = Page<UserSummary>)))]
async fn list_following(caller: Caller, Query(which): Query<Explicit>, paging: Paging) -> Reply {
    let followed = match which.explicit_following {
        Some(true) => caller.following(&caller.profile(), &paging).await?,
        _ => caller.following_with_implied(&paging).await?,
    };
    people(&caller, &followed)
}

/// List the boards that the caller follows
#[utoipa::path(get, path = "/v5/user_account/following/boards", params(Explicit, Pages),
    responses((status = OK, body = Page<Board>)))]
async fn list_followed_boards(
    caller: Caller,
    Query(which): Query<Explicit>,
    paging: Paging,
) -> Reply {
    let cards = match which.explicit_following {
        Some(true) => caller.followed_boards(&caller.profile(), &paging).await?,
        _ => caller.followed_boards_with_implied(&paging).await?,
    };
    page(&caller, &cards, |card| Board::new(&caller.origin, card))
}

/// List a person's followers
#[utoipa::path(get, path = "/v5/users/{username}/followers", params(Pages),
    responses((status = OK, body = Page<UserSummary>)))]
async fn list_user_followers(caller: Caller, Path(name): Path<String>, paging: Paging) -> Reply {
    people(&caller, &caller.followers(&caller.person_named(&name).await?, &paging).await?)
}

/// List the people whom a person follows
#[utoipa::path(get, path = "/v5/users/{username}/following", params(Pages),
    responses((status = OK, body = Page<UserSummary>)))]
async fn list_user_following(caller: Caller, Path(name): Path<String>, paging: Paging) -> Reply {
    people(&caller, &caller.following(&caller.person_named(&name).await?, &paging).await?)
}

/// List those who follow a board singly
#[utoipa::path(get, path = "/v5/boards/{board_id}/followers", params(Pages),
    responses((status = OK, body = Page<UserSummary>)))]
async fn list_board_followers(caller: Caller, Path(id): Path<BoardId>, paging: Paging) -> Reply {
    people(&caller, &caller.board_followers(&caller.board(id).await?, &paging).await?)
}

/// Follow a person's public boards, now and to come
#[utoipa::path(post, path = "/v5/user_account/following/{username}",
    responses((status = OK, body = UserSummary)))]
async fn follow_user(caller: Caller, Path(name): Path<String>) -> Reply {
    let person = caller.person_named(&name).await?;
    caller.follow_person(person.id()).await?;
    ok(&UserSummary::new(&caller.origin, &person))
}

/// Stop following a person
#[utoipa::path(delete, path = "/v5/user_account/following/{username}",
    responses((status = NO_CONTENT)))]
async fn unfollow_user(caller: Caller, Path(name): Path<String>) -> Reply {
    done(caller.unfollow_person(caller.person_named(&name).await?.id()).await?)
}

/// Follow a board
#[utoipa::path(put, path = "/v5/boards/{board_id}/follow", responses((status = NO_CONTENT)))]
async fn follow_board(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    done(caller.follow_board(id).await?)
}

/// Stop following a board, or leave it out of following its owner
#[utoipa::path(delete, path = "/v5/boards/{board_id}/follow", responses((status = NO_CONTENT)))]
async fn unfollow_board(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    done(caller.unfollow_board(id).await?)
}

/// List the people whom the caller blocks
#[utoipa::path(get, path = "/v5/user_account/blocks", params(Pages),
    responses((status = OK, body = Page<Named>)))]
async fn list_blocks(caller: Caller, paging: Paging) -> Reply {
    page(&caller, &caller.blocked(&paging).await?, |name| Named { username: name.as_str() })
}

/// Block a person
#[utoipa::path(put, path = "/v5/user_account/blocks/{username}", responses((status = NO_CONTENT)))]
async fn block_user(caller: Caller, Path(name): Path<String>) -> Reply {
    done(caller.set_block(&name, true).await?)
}

/// Unblock a person
#[utoipa::path(delete, path = "/v5/user_account/blocks/{username}",
    responses((status = NO_CONTENT)))]
async fn unblock_user(caller: Caller, Path(name): Path<String>) -> Reply {
    done(caller.set_block(&name, false).await?)
}

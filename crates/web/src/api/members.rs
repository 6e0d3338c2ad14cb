//! Sharing a board: with members, who add to it, and with guests, who look.

use pinloft_domain::{Error, Id, Role};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Api, Reply,
    boards::{BoardId, show},
    request::{Caller, Path},
    shapes::{Named, Page, UserSummary, done, ok, whole},
};

pub fn routes() -> Api {
    Api::new()
        .routes(routes!(list_members))
        .routes(routes!(invite_member, remove_member))
        .routes(routes!(list_invitations))
        .routes(routes!(accept_invitation))
        .routes(routes!(get_guest_link, renew_guest_link, revoke_guest_link))
}

#[derive(Serialize, ToSchema)]
struct BoardMember<'a> {
    #[serde(flatten)]
    user: UserSummary<'a>,
    has_accepted: bool,
}

/// List a board's members
#[utoipa::path(get, path = "/v5/boards/{board_id}/members",
    responses((status = OK, body = Page<BoardMember>)))]
async fn list_members(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    let members = caller.collaborators(&caller.board(id).await?).await?;
    whole(
        &caller,
        members.iter().map(|member| BoardMember {
            user: UserSummary::new(&caller.origin, &member.person),
            has_accepted: member.role == Role::Member,
        }),
    )
}

/// Invite a person to a board
#[utoipa::path(put, path = "/v5/boards/{board_id}/members/{username}",
    responses((status = NO_CONTENT)))]
async fn invite_member(caller: Caller, Path((id, name)): Path<(BoardId, String)>) -> Reply {
    done(caller.invite_to_board(id, &name).await?)
}

/// Remove a member, or with one's own name, leave or decline
#[utoipa::path(delete, path = "/v5/boards/{board_id}/members/{username}",
    responses((status = NO_CONTENT)))]
async fn remove_member(caller: Caller, Path((id, name)): Path<(BoardId, String)>) -> Reply {
    done(caller.remove_member(id, &name).await?)
}

#[derive(Serialize, ToSchema)]
struct Invitation<'a> {
    #[schema(value_type = String)]
    board_id: Id<pinloft_domain::Board>,
    name: &'a str,
    owner: Named<'a>,
}

/// List the boards that the caller is invited to
#[utoipa::path(get, path = "/v5/user_account/invitations",
    responses((status = OK, body = Page<Invitation>)))]
async fn list_invitations(caller: Caller) -> Reply {
    whole(
        &caller,
        caller.board_invitations().await?.iter().map(|board| Invitation {
            board_id: board.id,
            name: &board.name,
            owner: Named::new(&board.owner),
        }),
    )
}

/// Accept an invitation to a board
#[utoipa::path(post, path = "/v5/boards/{board_id}/join",
    responses((status = OK, body = super::shapes::Board)))]
async fn accept_invitation(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    show(&caller, caller.accept_invitation(id).await?).await
}

#[derive(Serialize, ToSchema)]
struct GuestLink {
    url: String,
}

fn guest_link(caller: &Caller, key: &str) -> Reply {
    ok(&GuestLink { url: format!("{}/guest/{key}", caller.origin) })
}

/// Get the link that shows a secret board to guests
#[utoipa::path(get, path = "/v5/boards/{board_id}/guest_link",
    responses((status = OK, body = GuestLink)))]
async fn get_guest_link(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    guest_link(&caller, &caller.board(id).await?.guest_key().ok_or(Error::NotFound("Guest link"))?)
}

/// Make a guest link, in place of any earlier one
#[utoipa::path(post, path = "/v5/boards/{board_id}/guest_link",
    responses((status = OK, body = GuestLink)))]
async fn renew_guest_link(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    guest_link(&caller, &caller.share_board(id).await?)
}

/// Revoke the guest link
#[utoipa::path(delete, path = "/v5/boards/{board_id}/guest_link",
    responses((status = NO_CONTENT)))]
async fn revoke_guest_link(caller: Caller, Path(id): Path<BoardId>) -> Reply {
    done(caller.unshare_board(id).await?)
}

//! A person's profile, with one of its lists.

use askama::Template;
use axum::response::{IntoResponse, Redirect, Response};
use pinloft_domain::{BoardFilter, BoardView, FollowCounts, Member, Paging, Person, Viewer};

use super::Tab;
use crate::pages::{
    asked::After,
    parts::{
        address,
        linked::Linked,
        lists::{self, Boards},
        wording,
    },
    reply::{MISSING, Preview, Result, Screen},
};

#[derive(Template)]
#[template(path = "people/profile.html")]
struct ProfilePage<'a> {
    person: &'a Person,
    counts: FollowCounts,
    tab: Tab,
    tabs: &'a [Tab],
    list: String,
    invitations: Vec<BoardView>,
    is_me: bool,
    is_public: bool,
    following: bool,
    signed_in: bool,
}

pub async fn show(viewer: Viewer, name: String, tab: Tab, after: After) -> Result<Response> {
    let person = &viewer.person_named(&name).await?;
    let home = address::person(person);
    if name != person.username.as_str() {
        return Ok(Redirect::temporary(&(home + tab.segment())).into_response());
    }
    let me = viewer.clone().into_member().ok().filter(|member| member.id() == person.id());
    let invitations = match &me {
        Some(me) if tab == Tab::Boards => me.board_invitations().await?,
        _ => Vec::new(),
    };
    let (is_me, is_public) = (me.is_some(), !viewer.settings().require_sign_in);
    let page = ProfilePage {
        person,
        counts: viewer.follow_counts(person).await?,
        tab,
        tabs: tab.neighbours(is_me),
        list: list(&viewer, me.as_ref(), person, tab, &after.paging).await?,
        invitations,
        is_me,
        is_public,
        following: !is_me && viewer.follows_people(&[person]).await? == [true],
        signed_in: viewer.me().is_some(),
    };
    let feed = is_public.then(|| format!("{home}feed.rss"));
    let preview = is_public.then(|| Preview {
        address: home,
        description: person.bio.clone(),
        picture: address::avatar(person),
    });
    Ok(Screen { feed, preview, ..Screen::new(person.display_name(), &page)? }.into_response())
}

/// `me` is set on one's own profile, which has lists that nobody else's has.
async fn list(
    viewer: &Viewer,
    me: Option<&Member>,
    person: &Person,
    tab: Tab,
    paging: &Paging,
) -> Result<String> {
    match (tab, me) {
        (Tab::Boards, _) | (Tab::Archived, Some(_)) => {
            let filter = BoardFilter { archived: Some(tab == Tab::Archived), secret: None };
            let boards = viewer.boards_of(person, filter, paging).await?;
            Boards::on_profile(boards, person, me.is_some() && tab == Tab::Boards).html()
        }
        (Tab::Pins, _) => lists::pins(viewer, &viewer.pins_of(person, paging).await?, ""),
        (Tab::Likes, Some(me)) => lists::pins(viewer, &me.liked_pins(paging).await?, ""),
        (Tab::Followers, _) => {
            lists::people(viewer, viewer.followers(person, paging).await?, "").await
        }
        (Tab::Following, _) => {
            lists::people(viewer, viewer.following(person, paging).await?, "").await
        }
        (Tab::FollowedBoards, _) => {
            Boards::to_follow(viewer, viewer.followed_boards(person, paging).await?, "")
                .await?
                .html()
        }
        (Tab::Likes | Tab::Archived, None) => Err(MISSING),
    }
}

//! Profiles, and the lists that only their owner has.

use pinloft_domain::{BoardFilter, Member, TrashedItem};

use super::{Check, Shown};
use crate::{model::state::State, rig::every};

impl Check<'_> {
    pub async fn people_pages(&self) {
        let Self { model, viewer, .. } = self;
        for (number, &(id, _)) in self.cast.people.iter().enumerate() {
            let what = |part: &str| format!("u{number}'s {part}");
            let Some(person) = &self.page(&what("page"), number, viewer.person(id).await) else {
                continue;
            };
            let follows = |one, other| model.followed_people.contains(&(one, other));
            let followers = every(async |page| viewer.followers(person, page).await).await;
            self.list(&what("followers"), &followers, |other| follows(other, number));
            let following = every(async |page| viewer.following(person, page).await).await;
            self.list(&what("following"), &following, |other| follows(number, other));
            let (counts, everyone) =
                (viewer.follow_counts(person).await.unwrap(), || 0..model.people);
            self.count(
                &what("follower count"),
                counts.followers,
                everyone().filter(|&other| follows(other, number)),
            );
            self.count(
                &what("following count"),
                counts.following,
                everyone().filter(|&other| follows(number, other)),
            );
            let followed = every(async |page| viewer.followed_boards(person, page).await).await;
            self.list(&what("followed boards"), &followed, |board| {
                model.followed_boards.contains(&(number, board))
            });
            let boards =
                every(async |page| viewer.boards_of(person, BoardFilter::default(), page).await)
                    .await;
            self.list(&what("boards"), &boards, |board| model.boards[board].is_open_to(number));
            let pins = every(async |page| viewer.pins_of(person, page).await).await;
            let is_listed = |pin| self.me == Some(number) || !model.board_of(pin).secret;
            let pins = self.list(&what("pins"), &pins, |pin| {
                model.pins[pin].author == number && is_listed(pin)
            });
            self.require(pins.iter().all(|&pin| is_listed(pin)), || {
                what("pins include a secret one")
            });
            self.require(pins.is_sorted_by(|a, b| a > b), || what("pins are out of order"));
        }
    }

    pub async fn own_pages(&self, me: usize, member: &Member) {
        let model = self.model;
        let (pins, boards) = (|| 0..model.pins.len(), || 0..model.boards.len());
        let liked = every(async |page| member.liked_pins(page).await).await;
        self.list("likes", &liked, |pin| model.likes.contains(&(me, pin)));
        let is_open = |board: usize| {
            model.boards[board].state == State::Live && model.boards[board].is_open_to(me)
        };
        self.list("the board picker", &member.boards_to_save_to().await.unwrap(), is_open);
        self.count(
            "the board count",
            member.board_count().await.unwrap(),
            boards().filter(|&board| is_open(board)),
        );
        let own = pins().filter(|&pin| model.pins[pin].author == me && model.is_live(pin));
        self.count("the pin count", member.pin_count().await.unwrap(), own);

        let mut invitations: Vec<_> =
            member.board_invitations().await.unwrap().iter().map(Shown::number).collect();
        invitations.sort_unstable();
        self.same(
            "invitations",
            invitations,
            boards().filter(|&board| model.is_invited(me, board)).collect(),
        );

        let (mut trashed_pins, mut trashed_boards) = (Vec::new(), Vec::new());
        for trashed in every(async |page| member.trash(page).await).await {
            match trashed.item {
                TrashedItem::Pin(pin) => trashed_pins.push(pin.number()),
                TrashedItem::Board(board) => trashed_boards.push(board.number()),
            }
        }
        trashed_pins.sort_unstable();
        trashed_boards.sort_unstable();
        self.same(
            "the trash's pins",
            trashed_pins,
            pins().filter(|&pin| model.sees_in_trash(me, pin)).collect(),
        );
        let is_trashed = |&board: &usize| model.boards[board].state == State::Trashed(me);
        self.same("the trash's boards", trashed_boards, boards().filter(is_trashed).collect());
    }
}

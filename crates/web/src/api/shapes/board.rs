//! A board.

use pinloft_domain::{self as domain, BoardCard, Id, Size};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Moment, Named, Text, Url, url};
use crate::{Origin, media::Address};

#[derive(Copy, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Privacy {
    Public,
    /// Pinterest's boards for advertisements. One is made secret.
    Protected,
    Secret,
}

impl Privacy {
    pub fn is_secret(self) -> bool {
        self != Self::Public
    }
}

#[derive(Serialize, ToSchema)]
pub struct Board<'a> {
    #[schema(value_type = String)]
    id: Id<domain::Board>,
    name: &'a str,
    description: &'a str,
    privacy: Privacy,
    owner: Named<'a>,
    created_at: Moment,
    /// When a pin was last added, edited, moved or removed.
    board_pins_modified_at: Moment,
    pin_count: u64,
    /// Those who follow the board itself, and not only its owner.
    follower_count: u64,
    collaborator_count: usize,
    media: BoardMedia<'a>,
    is_ads_only: bool,
    is_archived: bool,
    /// Its page is `/{username}/{slug}/`.
    slug: &'a str,
}

#[derive(Serialize, ToSchema)]
struct BoardMedia<'a> {
    #[schema(value_type = Option<String>)]
    image_cover_url: Option<Text<Url<'a>>>,
    #[schema(value_type = Vec<String>)]
    pin_thumbnail_urls: Vec<Text<Url<'a>>>,
}

impl<'a> Board<'a> {
    pub fn new(origin: &'a Origin, card: &'a BoardCard) -> Self {
        let covers = |size| card.covers.iter().map(move |pin| url(origin, Address::of(pin, size)));
        let board = &card.board;
        Self {
            id: board.id,
            name: &board.name,
            description: &board.description,
            privacy: if board.secret { Privacy::Secret } else { Privacy::Public },
            owner: Named::new(&board.owner),
            created_at: Moment(board.created),
            board_pins_modified_at: Moment(card.pins_modified()),
            pin_count: card.pin_count,
            follower_count: card.follower_count,
            collaborator_count: board.member_count(),
            media: BoardMedia {
                image_cover_url: covers(Size::Landscape).next(),
                pin_thumbnail_urls: covers(Size::Square).collect(),
            },
            is_ads_only: false,
            is_archived: board.archived,
            slug: &board.slug,
        }
    }
}

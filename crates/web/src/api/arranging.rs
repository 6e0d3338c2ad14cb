//! The bodies that say where a board, section or pin is to go.

use pinloft_domain::{Board, Destination, Id, Pin, Section};
use pinloft_store::Any;
use serde::Deserialize;
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
pub struct Reorder {
    /// The item to come right after. Without one, it comes first.
    #[schema(value_type = Option<String>)]
    after_id: Option<Id<Any>>,
}

impl Reorder {
    pub fn after<T>(&self) -> Option<Id<T>> {
        self.after_id.map(|id| Id::from_raw(id.raw()))
    }
}

#[derive(Deserialize, ToSchema)]
pub struct Merge {
    #[schema(value_type = String)]
    into_id: Id<Any>,
}

impl Merge {
    pub fn target<T>(&self) -> Id<T> {
        Id::from_raw(self.into_id.raw())
    }
}

#[derive(Copy, Clone, Deserialize, ToSchema)]
pub struct Place {
    #[schema(value_type = String)]
    board_id: Id<Board>,
    #[schema(value_type = Option<String>)]
    board_section_id: Option<Id<Section>>,
}

impl From<Place> for Destination {
    fn from(place: Place) -> Self {
        Self { board: place.board_id, section: place.board_section_id }
    }
}

/// Either all of them change, or none does.
#[derive(Deserialize, ToSchema)]
pub struct Selection {
    #[schema(value_type = Vec<String>, max_items = 5000)]
    pub pin_ids: Vec<Id<Pin>>,
}

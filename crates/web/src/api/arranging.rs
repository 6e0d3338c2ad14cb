//! The bodies that say where a board, section or pin is to go.

use pinloft_domain::{Board, Destination, Id, Pin, Section};
use pinloft_store::Any;
use serde::{Deserialize, Deserializer, Serialize, de::IntoDeserializer};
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
    #[serde(default)]
    board_section_id: AnySection,
}

/// A section or none, which clients write as `null` or as an empty text.
#[derive(Copy, Clone, Default, Serialize)]
pub struct AnySection(pub Option<Id<Section>>);

impl<'de> Deserialize<'de> for AnySection {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        let given = Option::<String>::deserialize(field)?.filter(|id| !id.is_empty());
        given.map(|id| Id::deserialize(id.into_deserializer())).transpose().map(Self)
    }
}

impl From<Place> for Destination {
    fn from(place: Place) -> Self {
        Self { board: place.board_id, section: place.board_section_id.0 }
    }
}

/// Either all of them change, or none does.
#[derive(Deserialize, ToSchema)]
pub struct Selection {
    #[schema(value_type = Vec<String>, max_items = 5000)]
    pub pin_ids: Vec<Id<Pin>>,
}

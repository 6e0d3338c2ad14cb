//! People, where something else names them.

use pinloft_domain::Person;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Text, Url, url};
use crate::{Origin, media::Address};

#[derive(Serialize, ToSchema)]
pub struct Named<'a> {
    pub username: &'a str,
}

impl<'a> Named<'a> {
    pub fn new(person: &'a Person) -> Self {
        Self { username: person.username.as_str() }
    }
}

#[derive(Serialize, ToSchema)]
pub struct UserSummary<'a> {
    /// Always `user`.
    r#type: &'a str,
    username: &'a str,
    name: &'a str,
    #[schema(value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    profile_image: Option<Text<Url<'a>>>,
}

impl<'a> UserSummary<'a> {
    pub fn new(origin: &'a Origin, person: &'a Person) -> Self {
        Self {
            r#type: "user",
            username: person.username.as_str(),
            name: person.display_name(),
            profile_image: Address::avatar(person).map(|address| url(origin, address)),
        }
    }
}

//! Pinterest's ways to narrow a list of pins, and to add to each.

use axum::{extract::FromRequestParts, http::request::Parts};
use pinloft_domain::{self as domain, PinFilter, PinKind, PinView};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    Problem, Reply,
    request::{Caller, flag},
    shapes::{Page, Pin},
};
use crate::App;

/// Pinloft has only the first three.
#[derive(Copy, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum CreativeType {
    Regular,
    Video,
    Carousel,
    Shopping,
    MaxVideo,
    ShopThePin,
    Collection,
    Idea,
    Showcase,
    Quiz,
    Collage,
    MaxWidthRegularCollection,
    MaxWidthVideoCollection,
}

impl From<PinKind> for CreativeType {
    fn from(kind: PinKind) -> Self {
        match kind {
            PinKind::Picture => Self::Regular,
            PinKind::Clip => Self::Video,
            PinKind::Carousel => Self::Carousel,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Listing {
    /// Repeat it to name several.
    #[serde(default)]
    #[param(required = false)]
    creative_types: Vec<CreativeType>,
    /// Add the counts of saves, likes and comments.
    #[serde(default, deserialize_with = "flag")]
    pin_metrics: Option<bool>,
}

impl FromRequestParts<App> for Listing {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, _: &App) -> Result<Self, Problem> {
        let listing = serde_html_form::from_str(request.uri.query().unwrap_or_default());
        listing.map_err(|cause| Problem::invalid(format!("The query is wrong: {cause}.")))
    }
}

impl Listing {
    pub fn filter(&self) -> PinFilter {
        let all = [PinKind::Picture, PinKind::Clip, PinKind::Carousel].into_iter();
        let wanted = all.filter(|&kind| self.creative_types.contains(&kind.into()));
        let kinds = (!self.creative_types.is_empty()).then(|| wanted.collect());
        PinFilter { kinds, ..PinFilter::default() }
    }

    pub async fn reply(&self, caller: &Caller, pins: &domain::Page<PinView>) -> Reply {
        let mut shapes = Pin::many(caller, &pins.items).await?;
        if self.pin_metrics == Some(true) {
            for (shape, pin) in shapes.iter_mut().zip(&pins.items) {
                shape.pin_metrics = Some(caller.pin_counts(pin).await?.into());
            }
        }
        Page::new(caller, shapes, pins.bookmark.clone()).reply()
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OwnPins {
    #[param(inline)]
    pin_filter: Option<Provenance>,
    #[param(inline)]
    pin_type: Option<PinType>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Provenance {
    ExcludeNative,
    ExcludeRepins,
    HasBeenPromoted,
}

/// Those on secret boards.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum PinType {
    Private,
}

impl OwnPins {
    pub fn narrow(self, mut filter: PinFilter) -> PinFilter {
        match self.pin_filter {
            Some(Provenance::ExcludeNative) => filter.repin = Some(true),
            Some(Provenance::ExcludeRepins) => filter.repin = Some(false),
            Some(Provenance::HasBeenPromoted) => filter.kinds = Some(Vec::new()),
            None => {}
        }
        PinFilter { secret: self.pin_type.map(|PinType::Private| true), ..filter }
    }
}

//! Narrowing a list of pins.

use crate::{Pin, PinView};

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub enum PinKind {
    Picture,
    Clip,
    Carousel,
}

/// `None` takes all.
#[derive(Default)]
pub struct PinFilter {
    pub kinds: Option<Vec<PinKind>>,
    /// Only for one's own pins, since a source that has become secret still counts.
    pub repin: Option<bool>,
    pub secret: Option<bool>,
}

impl Pin {
    pub fn kind(&self) -> PinKind {
        match self.picture.duration_ms {
            Some(_) => PinKind::Clip,
            None if self.slides.is_empty() => PinKind::Picture,
            None => PinKind::Carousel,
        }
    }
}

impl PinFilter {
    pub(super) fn takes(&self, pin: &PinView) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&pin.kind()))
            && self.repin.is_none_or(|repin| pin.is_mine && repin == pin.source.is_some())
            && self.secret.is_none_or(|secret| secret == pin.board.secret)
    }
}

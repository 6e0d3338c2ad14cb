//! The renditions of a picture, and the exact pixel size of each.

use serde::{Deserialize, Serialize};

/// One of the copies served in place of the original.
#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
pub enum Size {
    /// Cropped to the centre.
    #[serde(rename = "150x150")]
    Square,
    /// Cropped to the centre.
    #[serde(rename = "400x300")]
    Landscape,
    /// For the grid.
    #[serde(rename = "300x")]
    Tile,
    #[serde(rename = "600x")]
    Medium,
    #[serde(rename = "1200x")]
    Large,
    /// Full resolution, made on demand.
    #[serde(rename = "full")]
    Full,
    /// The cleaned clip.
    #[serde(rename = "video")]
    Video,
}

impl Size {
    pub const ALL: [Size; 7] = [
        Size::Square,
        Size::Landscape,
        Size::Tile,
        Size::Medium,
        Size::Large,
        Size::Full,
        Size::Video,
    ];

    /// The sizes that every upload gets at once, largest first.
    pub const PICTURES: [Size; 5] =
        [Size::Large, Size::Medium, Size::Tile, Size::Landscape, Size::Square];

    /// The name in addresses and in the API.
    pub fn name(self) -> &'static str {
        match self {
            Size::Square => "150x150",
            Size::Landscape => "400x300",
            Size::Tile => "300x",
            Size::Medium => "600x",
            Size::Large => "1200x",
            Size::Full => "full",
            Size::Video => "video",
        }
    }

    pub fn from_name(name: &str) -> Option<Size> {
        Size::ALL.into_iter().find(|size| size.name() == name)
    }

    /// The pixel size of this rendition of a picture displayed at `width` × `height`.
    /// Nothing is enlarged: a crop of a small picture keeps its shape and is smaller than its name.
    pub fn dimensions(self, width: u32, height: u32) -> (u32, u32) {
        let picture = (width.max(1), height.max(1));
        let narrowed_to = |limit| fit(picture, (picture.0.min(limit), picture.1));
        let cropped_to = |(w, h)| fit((w, h), (picture.0.min(w), picture.1.min(h)));
        match self {
            Size::Square => cropped_to((150, 150)),
            Size::Landscape => cropped_to((400, 300)),
            Size::Tile => narrowed_to(300),
            Size::Medium => narrowed_to(600),
            Size::Large => narrowed_to(1200),
            Size::Full | Size::Video => picture,
        }
    }

    pub(crate) fn is_cropped(self) -> bool {
        matches!(self, Size::Square | Size::Landscape)
    }

    /// The size of the whole picture at this rendition's scale, before any crop.
    pub(crate) fn uncropped(self, displayed: (u32, u32)) -> (u32, u32) {
        let dimensions = self.dimensions(displayed.0, displayed.1);
        if !self.is_cropped() {
            return dimensions;
        }
        let (width, height) = cover(displayed, dimensions);
        (width.min(displayed.0), height.min(displayed.1))
    }
}

/// The smallest uncropped size that all of `sizes` can be made from.
pub(crate) fn master_size(displayed: (u32, u32), sizes: &[Size]) -> (u32, u32) {
    sizes.iter().map(|size| size.uncropped(displayed)).max().unwrap_or(displayed)
}

/// The largest size of this `shape` that fits inside `bounds`.
fn fit(shape: (u32, u32), bounds: (u32, u32)) -> (u32, u32) {
    let (across, down) = matched(shape, bounds);
    if is_wider(shape, bounds) { across } else { down }
}

/// The smallest size of this `shape` that covers `bounds`.
pub(crate) fn cover(shape: (u32, u32), bounds: (u32, u32)) -> (u32, u32) {
    let (across, down) = matched(shape, bounds);
    if is_wider(shape, bounds) { down } else { across }
}

/// `shape` scaled to the width of `bounds`, and scaled to its height.
fn matched(shape: (u32, u32), bounds: (u32, u32)) -> ((u32, u32), (u32, u32)) {
    let scaled = |side: u32, to: u32, from: u32| {
        let rounded = (u64::from(side) * u64::from(to) + u64::from(from / 2)) / u64::from(from);
        u32::try_from(rounded).unwrap_or(u32::MAX).max(1)
    };
    ((bounds.0, scaled(shape.1, bounds.0, shape.0)), (scaled(shape.0, bounds.1, shape.1), bounds.1))
}

fn is_wider(a: (u32, u32), b: (u32, u32)) -> bool {
    u64::from(a.0) * u64::from(b.1) >= u64::from(b.0) * u64::from(a.1)
}

//! Decoders. Each checks the size its header claims against the limits before it allocates.

mod av1;
mod avif;
mod avif_track;
mod heic;
mod jpeg;
mod tiff;
mod web;

use std::iter;

use moxcms::ColorProfile;

use crate::{
    Error, Format, Size,
    limits::{Halt, Lane},
    orientation::Orientation,
    raster::Raster,
};

/// A picture as it is stored, and what is needed to display it.
pub(crate) struct Picture<'a> {
    /// The full size. The frames are smaller if the decoder could skip detail that is not needed.
    pub size: (u32, u32),
    pub first: Frame,
    /// The later frames of an animation, decoded as they are asked for. All frames of an
    /// animation are RGBA. A damaged one ends it, as in a browser.
    pub rest: Box<dyn Iterator<Item = Frame> + 'a>,
    /// How often an animation plays, or 0 for ever.
    pub plays: u16,
    pub orientation: Orientation,
    pub profile: Option<ColorProfile>,
}

pub(crate) struct Frame {
    pub pixels: Raster,
    pub duration_ms: u32,
}

impl<'a> Picture<'a> {
    fn still(pixels: Raster) -> Picture<'a> {
        Picture::starting_with(Frame { pixels, duration_ms: 0 })
    }

    fn animation(
        mut frames: impl Iterator<Item = Result<Frame, Error>> + 'a,
        plays: u16,
    ) -> Result<Picture<'a>, Error> {
        let first = frames.next().ok_or_else(|| Error::damaged("it has no frames"))??;
        let rest = Box::new(frames.map_while(Result::ok));
        Ok(Picture { rest, plays, ..Picture::starting_with(first) })
    }

    fn starting_with(first: Frame) -> Picture<'a> {
        let (rest, orientation) = (Box::new(iter::empty()), Orientation::default());
        Picture { size: first.pixels.size(), first, rest, plays: 0, orientation, profile: None }
    }
}

/// Decodes at least as much detail as `sizes` need.
pub(crate) fn picture<'a>(
    bytes: &'a mut [u8],
    format: Format,
    lane: Lane,
    sizes: &[Size],
) -> Result<Picture<'a>, Halt> {
    match format {
        Format::Jpeg => jpeg::decode(bytes, lane, sizes),
        Format::Png => web::png(bytes, lane),
        Format::Gif => web::gif(bytes, lane),
        Format::WebP => web::webp(bytes, lane),
        Format::Bmp => web::bmp(bytes, lane),
        Format::Avif => avif::decode(bytes, lane),
        Format::Heic => heic::decode(bytes, lane),
        Format::Tiff => tiff::decode(bytes, lane),
        Format::Mp4 | Format::Mov | Format::WebM => Err(Error::UnknownFormat.into()),
    }
}

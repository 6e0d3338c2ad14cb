//! Decodes JPEG, as much of it as is there.

use zune_jpeg::{
    JpegDecoder, JpegScale,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::Picture;
use crate::{
    Error, Size,
    colour::icc_profile,
    limits::{Halt, Lane},
    orientation::Orientation,
    raster::{Channels, Raster},
    size::master_size,
};

pub(super) fn decode(bytes: &[u8], lane: Lane, sizes: &[Size]) -> Result<Picture<'static>, Halt> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(Error::damaged)?;
    let size = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    lane.admit(size, 1)?;
    let orientation = Orientation::from_exif(decoder.exif().map(Vec::as_slice));

    let needed = orientation.turn_size(master_size(orientation.turn_size(size), sizes));
    let reduced = reduction(size, needed).and_then(|scale| {
        // A lossless JPEG has no reduced sizes.
        let (width, height) = decoder.scaled_dimensions(scale)?;
        Some((scale, (width.try_into().ok()?, height.try_into().ok()?)))
    });
    let (scale, decoded_size) = reduced.unzip();
    let (space, channels) = match decoder.input_colorspace() {
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => (ColorSpace::CMYK, Channels::Cmyk),
        _ => (ColorSpace::RGB, Channels::Rgb),
    };
    decoder.set_options(options.jpeg_set_out_colorspace(space).jpeg_set_scale(scale));
    let mut samples = decoder.decode().map_err(Error::damaged)?;
    if channels == Channels::Cmyk {
        // Photoshop stores inks inverted, and browsers assume that everyone does.
        samples.iter_mut().for_each(|ink| *ink = !*ink);
    }
    let pixels = Raster::new(decoded_size.unwrap_or(size), channels, samples)?;
    let profile = icc_profile(decoder.icc_profile().as_deref());
    Ok(Picture { size, orientation, profile, ..Picture::still(pixels) })
}

/// The decoder shrinks cheaply but coarsely, so the last halving is left to the Lanczos filter.
fn reduction(size: (u32, u32), needed: (u32, u32)) -> Option<JpegScale> {
    match (size.0 / needed.0).min(size.1 / needed.1) {
        16.. => Some(JpegScale::Eighth),
        8.. => Some(JpegScale::Quarter),
        4.. => Some(JpegScale::Half),
        _ => None,
    }
}

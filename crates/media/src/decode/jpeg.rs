//! Decodes JPEG, as much of it as is there.

use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::Picture;
use crate::{
    Error,
    colour::icc_profile,
    limits::{Halt, Lane},
    orientation::Orientation,
    raster::{Channels, Raster},
};

pub(super) fn decode(bytes: &[u8], lane: Lane) -> Result<Picture<'static>, Halt> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(Error::damaged)?;
    let size = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    lane.admit(size, 1)?;

    let pixels = match decoder.input_colorspace() {
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => {
            decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::CMYK));
            let mut inks = decoder.decode().map_err(Error::damaged)?;
            // Photoshop stores inks inverted, and browsers assume that everyone does.
            inks.iter_mut().for_each(|ink| *ink = !*ink);
            Raster::new(size, Channels::Cmyk, inks)?
        }
        _ => Raster::new(size, Channels::Rgb, decoder.decode().map_err(Error::damaged)?)?,
    };
    Ok(Picture {
        orientation: Orientation::from_exif(decoder.exif().map(Vec::as_slice)),
        profile: icc_profile(decoder.icc_profile().as_deref()),
        ..Picture::still(pixels)
    })
}

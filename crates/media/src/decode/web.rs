//! Decodes PNG, GIF, WebP and BMP through the `image` crate, which composes their frames.
//!
//! It does not tell how many frames there are, so the codec beneath it is asked first.

use std::{io::Cursor, time::Duration};

use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageResult, Rgba,
    codecs::{bmp::BmpDecoder, gif::GifDecoder, png::PngDecoder, webp::WebPDecoder},
    metadata::LoopCount,
};

use super::{Frame, Picture};
use crate::{
    Error,
    animation::declare_transparency,
    colour::{Cicp, ToneMap, icc_profile},
    limits::{Halt, Lane},
    orientation::Orientation,
    raster::{Channels, Raster},
};

pub(super) fn png(bytes: &[u8], lane: Lane) -> Result<Picture<'_>, Halt> {
    let mut header = png::Decoder::new(Cursor::new(bytes));
    let size = header.read_header_info().map_err(Error::damaged)?.size();
    lane.admit(size, 1)?;
    let reader = header.read_info().map_err(Error::damaged)?;
    let frames = reader.info().animation_control.map_or(1, |control| control.num_frames);
    lane.admit(size, frames)?;
    let cicp = reader.info().coding_independent_code_points.map(|points| Cicp {
        primaries: points.color_primaries.into(),
        transfer: points.transfer_function.into(),
    });

    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(Error::damaged)?;
    // `image` cannot compose frames of sixteen bits, so such an animation shows its still.
    if frames > 1 && reader.info().bit_depth != png::BitDepth::Sixteen {
        return tagged(decoder, |d| animation(d.apng().map_err(Error::damaged)?, frames));
    }
    if let Some(hdr) = cicp.filter(ToneMap::is_needed) {
        let picture = tagged(decoder, |decoder| {
            let samples = DynamicImage::from_decoder(decoder).map_err(Error::damaged)?;
            let pixels = ToneMap::new(hdr, u16::MAX).apply(&samples.into_rgba16());
            Ok(Picture::still(Raster::new(size, Channels::Rgba, pixels)?))
        })?;
        return Ok(Picture { profile: None, ..picture });
    }
    let picture = tagged(decoder, still)?;
    Ok(Picture { profile: cicp.and_then(Cicp::profile).or(picture.profile), ..picture })
}

pub(super) fn gif(bytes: &[u8], lane: Lane) -> Result<Picture<'_>, Halt> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut outline = options.read_info(bytes).map_err(Error::damaged)?;
    let canvas = (outline.width(), outline.height());
    // A frame may be larger than the canvas, and is decoded whole before it is clipped.
    let (mut frames, mut largest) = (0, canvas);
    while let Ok(Some(frame)) = outline.next_frame_info() {
        frames += 1;
        largest = (largest.0.max(frame.width), largest.1.max(frame.height));
    }
    lane.admit((largest.0.into(), largest.1.into()), frames)?;
    let plays = match outline.repeat() {
        gif::Repeat::Infinite => 0,
        gif::Repeat::Finite(repeats) => repeats.saturating_add(1),
    };
    let decoder = GifDecoder::new(Cursor::new(bytes)).map_err(Error::damaged)?;
    Ok(Picture { plays, ..tagged(decoder, |decoder| animation(decoder, frames))? })
}

pub(super) fn webp(bytes: &mut [u8], lane: Lane) -> Result<Picture<'_>, Halt> {
    declare_transparency(bytes);
    let bytes = &*bytes;
    let outline = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(Error::damaged)?;
    let frames = outline.num_frames().max(1);
    lane.admit(outline.dimensions(), frames)?;
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(Error::damaged)?;
    if !decoder.has_animation() {
        return tagged(decoder, still);
    }
    // Browsers clear to transparent, whatever background the file suggests.
    decoder.set_background_color(Rgba([0; 4])).map_err(Error::damaged)?;
    tagged(decoder, |decoder| animation(decoder, frames))
}

pub(super) fn bmp(bytes: &[u8], lane: Lane) -> Result<Picture<'_>, Halt> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(Error::damaged)?;
    lane.admit(decoder.dimensions(), 1)?;
    tagged(decoder, still)
}

/// Decodes with `read`, and adds the orientation and profile that the file is tagged with.
fn tagged<'a, D: ImageDecoder>(
    mut decoder: D,
    read: impl FnOnce(D) -> Result<Picture<'a>, Error>,
) -> Result<Picture<'a>, Halt> {
    let orientation = Orientation::from_exif(decoder.exif_metadata().ok().flatten().as_deref());
    let profile = icc_profile(decoder.icc_profile().ok().flatten().as_deref());
    Ok(Picture { orientation, profile, ..read(decoder)? })
}

fn still<'a>(decoder: impl ImageDecoder) -> Result<Picture<'a>, Error> {
    let size = decoder.dimensions();
    let image = DynamicImage::from_decoder(decoder).map_err(Error::damaged)?;
    Ok(Picture::still(if image.has_alpha() {
        Raster::new(size, Channels::Rgba, image.into_rgba8().into_raw())?
    } else {
        Raster::new(size, Channels::Rgb, image.into_rgb8().into_raw())?
    }))
}

/// Reads no more than the `frames` that were admitted.
fn animation<'a>(decoder: impl AnimationDecoder<'a>, frames: u32) -> Result<Picture<'a>, Error> {
    let plays = match decoder.loop_count() {
        LoopCount::Infinite => 0,
        LoopCount::Finite(plays) => u16::try_from(plays.get()).unwrap_or(0),
    };
    Picture::animation(decoder.into_frames().take(frames as usize).map(frame), plays)
}

fn frame(decoded: ImageResult<image::Frame>) -> Result<Frame, Error> {
    let decoded = decoded.map_err(Error::damaged)?;
    let duration_ms = Duration::from(decoded.delay()).as_millis().try_into().unwrap_or(u32::MAX);
    let canvas = decoded.into_buffer();
    let pixels = Raster::new(canvas.dimensions(), Channels::Rgba, canvas.into_raw())?;
    Ok(Frame { pixels, duration_ms })
}

//! Decodes the first page of a TIFF.

use std::io::Cursor;

use tiff::{
    ColorType, TiffResult,
    decoder::{Decoder, DecodingResult, Limits},
    tags::{ByteOrder, Tag},
};

use super::Picture;
use crate::{
    Error,
    colour::{icc_profile, ycbcr_to_rgb},
    limits::{Halt, Lane},
    orientation::Orientation,
    raster::{Channels, Raster, saturate, unpremultiply},
};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

const GREY: u16 = 1;
const PALETTE: u16 = 3;
const PREMULTIPLIED: u16 = 1;

pub(super) fn decode(bytes: &mut [u8], lane: Lane) -> Result<Picture<'static>, Halt> {
    let palette = take_palette(bytes).map_err(Error::damaged)?;
    let mut tiff = open(bytes).map_err(Error::damaged)?;
    let size = tiff.dimensions().map_err(Error::damaged)?;
    lane.admit(size, 1)?;
    let kind = tiff.colortype().map_err(Error::damaged)?;
    let mut samples = samples(&mut tiff, kind, size.0 as usize)?;

    let (channels, mut data) = match kind {
        ColorType::Gray(bits) => {
            let colours = palette.unwrap_or_else(|| greys(bits));
            let colour = |&index| colours.get(usize::from(index)).copied().unwrap_or_default();
            (Channels::Rgb, samples.iter().flat_map(colour).collect())
        }
        ColorType::GrayA(8..) | ColorType::Multiband { num_samples: 2, bit_depth: 8.. } => {
            let pixels = samples.as_chunks().0.iter();
            (Channels::Rgba, pixels.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect())
        }
        ColorType::YCbCr(8) => {
            samples.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = ycbcr_to_rgb(*pixel));
            (Channels::Rgb, samples)
        }
        ColorType::RGB(8..) => (Channels::Rgb, samples),
        ColorType::RGBA(8..) => (Channels::Rgba, samples),
        ColorType::CMYK(8..) => (Channels::Cmyk, samples),
        _ => return Err(Error::damaged(format!("its colours are {kind:?}")).into()),
    };
    let extra = tiff.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
    if channels == Channels::Rgba && extra.first() == Some(&PREMULTIPLIED) {
        unpremultiply(&mut data);
    }
    Ok(Picture {
        orientation: Orientation::from_tag(tiff.get_tag_unsigned(Tag::Orientation).unwrap_or(1)),
        profile: icc_profile(tiff.get_tag_u8_vec(Tag::IccProfile).ok().as_deref()),
        ..Picture::still(Raster::new(size, channels, data)?)
    })
}

fn open(bytes: &[u8]) -> TiffResult<Tiff<'_>> {
    // The pixel limit and the worker's memory limit take the place of these two.
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

/// One byte for each sample, pixel by pixel. Samples narrower than a byte keep their values.
fn samples(tiff: &mut Tiff, kind: ColorType, width: usize) -> Result<Vec<u8>, Error> {
    let mut decoded = DecodingResult::U8(Vec::new());
    let planes = tiff.read_image_to_buffer(&mut decoded).map_err(Error::damaged)?.planes;
    let samples: Vec<u8> = match (decoded, usize::from(kind.bit_depth())) {
        (DecodingResult::U8(bytes), 8) => bytes,
        (DecodingResult::U16(wide), 16) => wide.iter().map(|value| saturate(value >> 8)).collect(),
        (DecodingResult::U8(packed), bits @ (1 | 2 | 4)) => {
            let shifts = (0..8).step_by(bits).rev();
            let unpack = |&byte: &u8| shifts.clone().map(move |s| (byte >> s) & ((1 << bits) - 1));
            let rows = packed.chunks((width * bits).div_ceil(8));
            rows.flat_map(|row| row.iter().flat_map(unpack).take(width)).collect()
        }
        (_, bits) => return Err(Error::damaged(format!("its samples have {bits} bits"))),
    };
    if planes <= 1 {
        return Ok(samples);
    }
    let pixels = samples.len() / planes;
    Ok((0..pixels).flat_map(|pixel| samples.iter().skip(pixel).step_by(pixels)).copied().collect())
}

fn greys(bits: u8) -> Vec<[u8; 3]> {
    let white = (1_u32 << bits.min(8)) - 1;
    (0..=white).map(|level| [saturate(level * 255 / white); 3]).collect()
}

/// The decoder refuses palettes, so this relabels the indices as greys and returns their colours.
fn take_palette(bytes: &mut [u8]) -> TiffResult<Option<Vec<[u8; 3]>>> {
    let mut tiff = open(bytes)?;
    if tiff.get_tag_unsigned::<u16>(Tag::PhotometricInterpretation)? != PALETTE {
        return Ok(None);
    }
    // All the reds, then the greens, then the blues.
    let map = tiff.get_tag_u16_vec(Tag::ColorMap)?;
    let count = map.len() / 3;
    let level = |index: usize| map.get(index).map_or(0, |level| saturate(level >> 8));
    let colours = (0..count).map(|index| [0, 1, 2].map(|c| level(c * count + index))).collect();

    let is_big_endian = tiff.byte_order() == ByteOrder::BigEndian;
    let short = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
    let tag = short(Tag::PhotometricInterpretation.to_u16());
    // A directory is a count, and then entries of twelve bytes whose last four hold the value.
    let directory = tiff.ifd_pointer().and_then(|pointer| usize::try_from(pointer.0 + 2).ok());
    let entries = directory.and_then(|start| bytes.get_mut(start..)).unwrap_or_default();
    let mut entries = entries.as_chunks_mut::<12>().0.iter_mut();
    if let Some([.., a, b, _, _]) = entries.find(|entry| entry.starts_with(&tag)) {
        [*a, *b] = short(GREY);
    }
    Ok(Some(colours))
}

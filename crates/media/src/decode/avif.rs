//! Assembles an AVIF from its parts: tiles, an alpha plane, frames, a crop and a rotation.

use heifer::{
    Image,
    color::ColorParams,
    heifer_isobmff::{
        HeifFile, ItemId,
        boxes::{ColorInfo, Property},
    },
};

use super::{Frame, Picture, av1::Av1, avif_track::Tracks, heic};
use crate::{
    Error,
    colour::{Cicp, ToneMap},
    limits::{Halt, Lane},
    raster::{Channels, Raster, unpremultiply},
};

const ALPHA: &str = "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha";

pub(super) fn decode(bytes: &[u8], lane: Lane) -> Result<Picture<'_>, Halt> {
    // An animation also has a primary picture, whose size, turn and colours its frames share.
    let file = heic::open(bytes, lane)?;
    let primary = file.primary_id;
    let size = size_of(&file, primary)?;
    let (mut colour, mut alpha) = (Av1::new(size)?, Av1::new(size)?);

    let Some(tracks) = Tracks::find(bytes) else {
        let image = item(&file, primary, &mut colour)?;
        let mask = alpha_item(&file).map(|id| item(&file, id, &mut alpha)).transpose()?;
        let cicp = heic::container_cicp(&file).or(colour.cicp);
        let pixels = displayed(&file, image, mask, cicp)?;
        return Ok(Picture { profile: heic::profile(&file, cicp), ..Picture::still(pixels) });
    };
    lane.admit(size, tracks.frames)?;
    let cicp = heic::container_cicp(&file);
    let profile = heic::profile(&file, cicp);
    let frames = tracks.samples().map(move |sample| {
        let image = trimmed(colour.decode(sample.colour, params(&file, primary))?, size)?;
        let mask = sample.alpha.map(|data| trimmed(alpha.decode(data, None)?, size)).transpose()?;
        let pixels = displayed(&file, image, mask, cicp)?;
        Ok(Frame { pixels, duration_ms: sample.duration_ms })
    });
    Ok(Picture { profile, ..Picture::animation(frames, 0)? })
}

/// Decodes a coded picture, or a grid of them.
fn item(file: &HeifFile, id: ItemId, av1: &mut Av1) -> Result<Image, Error> {
    let mut coded = |part| {
        let data = file.item_data(part).map_err(Error::damaged)?;
        trimmed(av1.decode(&data, params(file, part).or(params(file, id)))?, size_of(file, part)?)
    };
    if file.item(id).map_err(Error::damaged)?.item_type.0 != *b"grid" {
        return coded(id);
    }
    let columns = usize::from(file.grid(id).map_err(Error::damaged)?.columns).max(1);
    let (width, height) = size_of(file, file.primary_id)?;
    let mut canvas = None;
    for (row, tiles) in (0..).zip(file.referenced_items(id, b"dimg").chunks(columns)) {
        for (column, &tile) in (0..).zip(tiles) {
            let tile = coded(tile)?;
            canvas
                .get_or_insert_with(|| {
                    Image::filled(width, height, tile.bit_depth, [0, 0, 0, tile.max_value()])
                })
                .draw(&tile, column * i64::from(tile.width), row * i64::from(tile.height));
        }
    }
    canvas.ok_or_else(|| Error::damaged("its grid has no tiles"))
}

fn displayed(
    file: &HeifFile,
    mut image: Image,
    mask: Option<Image>,
    cicp: Option<Cicp>,
) -> Result<Raster, Error> {
    if let Some(mask) = mask {
        let (from, to) = (u32::from(mask.max_value()), u32::from(image.max_value()));
        let mask = trimmed(mask, (image.width, image.height))?;
        let pixels = image.data.as_chunks_mut::<4>().0.iter_mut();
        for ([.., alpha], [grey, ..]) in pixels.zip(mask.data.as_chunks::<4>().0) {
            *alpha = u16::try_from(u32::from(*grey) * to / from).unwrap_or(u16::MAX);
        }
    }
    for property in file.item_properties(file.primary_id).map_err(Error::damaged)? {
        image = match *property {
            Property::CleanAperture { width, height, horiz_offset, vert_offset } => {
                let across = aperture(image.width, width, horiz_offset);
                match across.zip(aperture(image.height, height, vert_offset)) {
                    Some(((left, width), (top, height))) => image.crop(left, top, width, height),
                    None => image,
                }
            }
            Property::Rotation(quarters @ 1..) => image.rotate_ccw(quarters),
            Property::Mirror(top_bottom) => image.mirror(top_bottom),
            _ => image,
        };
    }
    let mut pixels = match cicp.filter(ToneMap::is_needed) {
        Some(hdr) => heic::tone_mapped(&image, hdr)?,
        None => Raster::new((image.width, image.height), Channels::Rgba, image.to_rgba8())?,
    };
    if !file.referenced_items(file.primary_id, b"prem").is_empty() {
        unpremultiply(&mut pixels.data);
    }
    Ok(pixels)
}

/// The start and length of a crop given as fractions: its length, and its centre's offset.
fn aperture(side: u32, length: (u32, u32), offset: (i32, u32)) -> Option<(u32, u32)> {
    let length = length.0.checked_div(length.1)?;
    let twice_offset = (2 * i64::from(offset.0)).checked_div(offset.1.into())?;
    let start = u32::try_from((i64::from(side.checked_sub(length)?) + twice_offset) / 2).ok()?;
    (length > 0 && start <= side - length).then_some((start, length))
}

/// Cuts off the padding that a codec adds.
fn trimmed(image: Image, (width, height): (u32, u32)) -> Result<Image, Error> {
    if image.width < width || image.height < height {
        return Err(Error::damaged("a picture is smaller than its stated size"));
    }
    let is_exact = (image.width, image.height) == (width, height);
    Ok(if is_exact { image } else { image.crop(0, 0, width, height) })
}

fn size_of(file: &HeifFile, id: ItemId) -> Result<(u32, u32), Error> {
    file.image_size(id).ok().flatten().ok_or_else(|| Error::damaged("a picture states no size"))
}

fn params(file: &HeifFile, id: ItemId) -> Option<ColorParams> {
    file.item_properties(id).ok()?.find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { matrix, full_range, .. }) => {
            Some(ColorParams { matrix, full_range })
        }
        _ => None,
    })
}

fn alpha_item(file: &HeifFile) -> Option<ItemId> {
    let is_alpha =
        |property: &_| matches!(property, Property::AuxiliaryType(kind) if kind == ALPHA);
    let mut auxiliaries = file.referencing_items(file.primary_id, b"auxl").into_iter();
    auxiliaries.find(|&id| file.item_properties(id).is_ok_and(|mut all| all.any(is_alpha)))
}

//! Decodes HEIC, and reads the colour space from the container that it shares with AVIF.

use heifer::{
    Image, Options,
    heifer_hevc_dec::{nal::NalUnit, params::ParameterSets},
    heifer_isobmff::{
        HeifFile, ItemId,
        boxes::{ColorInfo, Property},
    },
};
use moxcms::ColorProfile;

use super::Picture;
use crate::{
    Error, MAX_PIXELS,
    colour::{Cicp, ToneMap, icc_profile},
    limits::{Halt, Lane},
    raster::{Channels, Raster},
};

/// The decoder applies the container's crop, rotation and mirroring. EXIF only repeats them.
pub(super) fn decode(bytes: &[u8], lane: Lane) -> Result<Picture<'static>, Halt> {
    let file = open(bytes, lane)?;
    let options = Options { max_threads: 1, max_pixels: MAX_PIXELS };
    let cicp = container_cicp(&file).or_else(|| stream_cicp(&file));
    let pixels = match cicp.filter(ToneMap::is_needed) {
        Some(hdr) => {
            let image = heifer::decode_with_options(bytes, &options).map_err(Error::damaged)?;
            tone_mapped(&image, hdr)?
        }
        None => {
            let image = heifer::decode_rgba8(bytes, &options).map_err(Error::damaged)?;
            Raster::new((image.width, image.height), Channels::Rgba, image.data)?
        }
    };
    Ok(Picture { profile: profile(&file, cicp), ..Picture::still(pixels) })
}

pub(super) fn open(bytes: &[u8], lane: Lane) -> Result<HeifFile<'_>, Halt> {
    let file = HeifFile::parse(bytes).map_err(Error::damaged)?;
    lane.admit(file.image_size(file.primary_id).map_err(Error::damaged)?.unwrap_or((0, 0)), 1)?;
    Ok(file)
}

pub(super) fn tone_mapped(image: &Image, hdr: Cicp) -> Result<Raster, Error> {
    let pixels = ToneMap::new(hdr, image.max_value()).apply(&image.data);
    Raster::new((image.width, image.height), Channels::Rgba, pixels)
}

/// What is left to convert. Tone mapping has already brought an HDR picture to sRGB.
pub(super) fn profile(file: &HeifFile, cicp: Option<Cicp>) -> Option<ColorProfile> {
    if cicp.as_ref().is_some_and(ToneMap::is_needed) {
        return None;
    }
    icc_profile(file.icc_profile(file.primary_id).ok().flatten()).or_else(|| cicp?.profile())
}

pub(super) fn container_cicp(file: &HeifFile) -> Option<Cicp> {
    let properties = described(file).filter_map(|id| file.item_properties(id).ok());
    properties.flatten().find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { primaries, transfer, .. }) => {
            Some(Cicp { primaries, transfer })
        }
        _ => None,
    })
}

fn stream_cicp(file: &HeifFile) -> Option<Cicp> {
    let mut sets = ParameterSets::default();
    for unit in &described(file).find_map(|id| file.hevc_config(id).ok()?)?.nal_units {
        sets.add(&NalUnit::parse(unit).ok()?).ok()?;
    }
    let video = sets.sps.iter().flatten().find_map(|sps| sps.vui.as_ref())?;
    let (primaries, transfer) = (video.colour_primaries, video.transfer_characteristics);
    Some(Cicp { primaries: primaries.into(), transfer: transfer.into() })
}

/// The items that may describe the picture: itself and, if it is a grid, its first tile.
fn described(file: &HeifFile) -> impl Iterator<Item = ItemId> {
    let tile = file.referenced_items(file.primary_id, b"dimg").first().copied();
    [file.primary_id].into_iter().chain(tile)
}

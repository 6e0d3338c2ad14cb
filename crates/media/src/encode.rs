//! Chooses the format of a still and encodes it. Only pixels go in, so no metadata comes out.

use libjpeg_turbo_rs::{Encoder, PixelFormat, Subsampling};

use crate::{
    Error, Format, Size,
    limits::MAX_WEBP_SIDE,
    raster::{Channels, Raster},
};

/// The format allows 65,535, but libjpeg, and so every browser, stops here.
const MAX_JPEG_SIDE: u32 = 65_500;
pub(crate) const WEBP_QUALITY: f32 = 82.0;

/// How much detail a still keeps.
#[derive(Copy, Clone, PartialEq, Eq)]
pub(crate) enum Finish {
    Photo,
    /// Screenshots and drawings, whose coloured text needs colour at full resolution.
    Crisp,
    Download,
}

impl Finish {
    pub fn of(original: Format, size: Size) -> Finish {
        match (size, original) {
            (Size::Full, _) => Finish::Download,
            (_, Format::Png | Format::Gif | Format::Bmp) => Finish::Crisp,
            _ => Finish::Photo,
        }
    }
}

pub(crate) fn encode(raster: &Raster, finish: Finish) -> Result<(Format, Vec<u8>), Error> {
    let side = raster.width.max(raster.height);
    let is_opaque = raster.channels == Channels::Rgb;
    if is_opaque && side <= MAX_JPEG_SIDE {
        Ok((Format::Jpeg, jpeg(raster, finish)?))
    } else if side <= MAX_WEBP_SIDE && finish != Finish::Download {
        let encoder = webpx::Encoder::new_rgba(&raster.data, raster.width, raster.height);
        let webp = encoder.quality(WEBP_QUALITY).encode(webpx::Unstoppable);
        Ok((Format::WebP, webp.map_err(Error::server)?))
    } else {
        Ok((Format::Png, png(raster).map_err(Error::server)?))
    }
}

fn jpeg(raster: &Raster, finish: Finish) -> Result<Vec<u8>, Error> {
    let (quality, subsampling) = match finish {
        Finish::Photo => (80, Subsampling::S420),
        Finish::Crisp => (85, Subsampling::S444),
        Finish::Download => (92, Subsampling::S444),
    };
    Encoder::new(&raster.data, raster.width as usize, raster.height as usize, PixelFormat::Rgb)
        .quality(quality)
        .subsampling(subsampling)
        .optimize_huffman(true)
        .encode()
        .map_err(Error::server)
}

fn png(raster: &Raster) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, raster.width, raster.height);
    let is_opaque = raster.channels == Channels::Rgb;
    encoder.set_color(if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&raster.data)?;
    writer.finish()?;
    Ok(bytes)
}

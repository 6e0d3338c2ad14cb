//! Converts pixels from the colour space they were saved in to sRGB.

use std::sync::Arc;

use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, DataColorSpace, Layout, MatrixCoefficients,
    TransferCharacteristics, Transform8BitExecutor, TransformOptions,
};

use crate::{
    Error,
    raster::{Channels, Raster, saturate},
};

/// A colour space named by its ITU-T H.273 code points, as HEIC, AVIF and PNG can.
#[derive(Copy, Clone)]
pub(crate) struct Cicp {
    pub primaries: u16,
    pub transfer: u16,
}

impl Cicp {
    pub fn profile(self) -> Option<ColorProfile> {
        let primaries = CicpColorPrimaries::try_from(u8::try_from(self.primaries).ok()?).ok()?;
        let transfer = match self.transfer {
            // Browsers show the camera curves of video, and an unspecified one, as sRGB's.
            1 | 2 | 6 | 14 | 15 => TransferCharacteristics::Srgb,
            other => TransferCharacteristics::try_from(u8::try_from(other).ok()?).ok()?,
        };
        let profile = ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: primaries,
            transfer_characteristics: transfer,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        });
        profile.red_trc.is_some().then_some(profile)
    }
}

/// A broken profile is ignored, as browsers ignore it.
pub(crate) fn icc_profile(bytes: Option<&[u8]>) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(bytes?).ok()
}

pub(crate) enum ToSrgb {
    /// The pixels are sRGB, or inks with no profile.
    Untagged,
    /// The sRGB level of each grey level.
    Grey(Vec<u8>),
    Profile(Arc<Transform8BitExecutor>),
}

impl ToSrgb {
    pub fn new(profile: Option<ColorProfile>, channels: Channels) -> ToSrgb {
        profile.and_then(|found| ToSrgb::with(&found, channels)).unwrap_or(ToSrgb::Untagged)
    }

    fn with(profile: &ColorProfile, channels: Channels) -> Option<ToSrgb> {
        let srgb = ColorProfile::new_srgb();
        let transform = |from, to| {
            profile.create_transform_8bit(from, &srgb, to, TransformOptions::default()).ok()
        };
        let transform = match (profile.color_space, channels) {
            (DataColorSpace::Rgb, Channels::Rgb) => transform(Layout::Rgb, Layout::Rgb)?,
            (DataColorSpace::Rgb, Channels::Rgba) => transform(Layout::Rgba, Layout::Rgba)?,
            (DataColorSpace::Cmyk, Channels::Cmyk) => transform(Layout::Rgba, Layout::Rgb)?,
            (DataColorSpace::Gray, Channels::Rgb | Channels::Rgba) => {
                let (greys, mut levels) = (Vec::from_iter(0..=255), vec![0; 256]);
                transform(Layout::Gray, Layout::Gray)?.transform(&greys, &mut levels).ok()?;
                return Some(ToSrgb::Grey(levels));
            }
            _ => return None,
        };
        (channels == Channels::Cmyk || changes_colours(&*transform))
            .then_some(ToSrgb::Profile(transform))
    }

    pub fn convert(&self, mut raster: Raster) -> Result<Raster, Error> {
        let is_ink = raster.channels == Channels::Cmyk;
        let channels = if is_ink { Channels::Rgb } else { raster.channels };
        let data = match self {
            ToSrgb::Untagged if is_ink => {
                raster.data.as_chunks().0.iter().flat_map(|inks| plain_inks(*inks)).collect()
            }
            ToSrgb::Untagged => return Ok(raster),
            ToSrgb::Grey(levels) => {
                let pixels = raster.data.chunks_exact_mut(channels.count());
                for value in pixels.flat_map(|pixel| pixel.iter_mut().take(3)) {
                    *value = levels.get(usize::from(*value)).copied().unwrap_or(*value);
                }
                return Ok(raster);
            }
            ToSrgb::Profile(transform) => {
                let pixels = raster.data.len() / raster.channels.count();
                let mut data = vec![0; pixels * channels.count()];
                transform.transform(&raster.data, &mut data).map_err(Error::server)?;
                data
            }
        };
        Raster::new(raster.size(), channels, data)
    }
}

/// Most embedded profiles are one of the many editions of sRGB, and converting would only add
/// rounding errors.
fn changes_colours(transform: &Transform8BitExecutor) -> bool {
    // A whole number of pixels, whether they have three channels or four.
    let probe = [200, 40, 40, 40, 200, 40, 40, 40, 200, 128, 128, 128];
    let mut converted = probe;
    transform.transform(&probe, &mut converted).is_ok()
        && probe.iter().zip(converted).any(|(before, after)| before.abs_diff(after) > 1)
}

/// How browsers show CMYK that names no press.
fn plain_inks([c, m, y, k]: [u8; 4]) -> [u8; 3] {
    [c, m, y].map(|ink| saturate((u32::from(255 - ink) * u32::from(255 - k) + 127) / 255))
}

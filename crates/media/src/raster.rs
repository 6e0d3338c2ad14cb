//! Pixels in memory, eight bits a channel.

use crate::Error;

#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub(crate) enum Channels {
    Rgb,
    /// Not premultiplied.
    Rgba,
    /// 255 is full ink.
    Cmyk,
}

impl Channels {
    pub fn count(self) -> usize {
        if self == Channels::Rgb { 3 } else { 4 }
    }
}

/// `data` holds exactly `width` × `height` pixels, row by row, and at least one.
#[derive(Clone)]
pub(crate) struct Raster {
    pub width: u32,
    pub height: u32,
    pub channels: Channels,
    pub data: Vec<u8>,
}

impl Raster {
    pub fn new(size: (u32, u32), channels: Channels, data: Vec<u8>) -> Result<Raster, Error> {
        let (width, height) = size;
        if data.is_empty() || data.len() != width as usize * height as usize * channels.count() {
            return Err(Error::damaged("the pixels do not match the stated size"));
        }
        Ok(Raster { width, height, channels, data })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Drops an alpha channel that hides nothing, as screenshots have.
    pub fn without_unused_alpha(mut self) -> Raster {
        let is_opaque = |data: &[u8]| data.as_chunks::<4>().0.iter().all(|[.., a]| *a == 255);
        if self.channels == Channels::Rgba && is_opaque(&self.data) {
            let pixels = self.data.len() / 4;
            for pixel in 0..pixels {
                self.data.copy_within(pixel * 4..pixel * 4 + 3, pixel * 3);
            }
            self.data.truncate(pixels * 3);
            self.data.shrink_to_fit();
            self.channels = Channels::Rgb;
        }
        self
    }
}

/// Undoes the premultiplication of RGBA samples by their alpha.
pub(crate) fn unpremultiply(rgba: &mut [u8]) {
    for [colour @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        let alpha = u32::from(*alpha).max(1);
        *colour = colour.map(|value| saturate((u32::from(value) * 255 + alpha / 2) / alpha));
    }
}

/// The nearest sample to a value that is not negative.
pub(crate) fn saturate(value: impl TryInto<u8>) -> u8 {
    value.try_into().unwrap_or(u8::MAX)
}

//! Encodes RGBA frames as a WebP, one at a time, so that memory does not grow with their number.

use webpx::AnimationEncoder;

use crate::{Error, encode::WEBP_QUALITY, raster::Raster};

/// Keeps the longest animation's timestamps within the encoder's 32 bits.
const LONGEST_FRAME_MS: u32 = 200_000;

pub(crate) struct Reel {
    encoder: AnimationEncoder,
    elapsed_ms: i32,
}

impl Reel {
    /// `plays` is 0 for an endless loop.
    pub fn new((width, height): (u32, u32), plays: u16) -> Result<Reel, Error> {
        let mut encoder = AnimationEncoder::with_options(width, height, false, plays.into())
            .map_err(Error::server)?;
        encoder.set_quality(WEBP_QUALITY);
        Ok(Reel { encoder, elapsed_ms: 0 })
    }

    pub fn add(&mut self, frame: &Raster, duration_ms: u32) -> Result<(), Error> {
        self.encoder.add_frame_rgba(&frame.data, self.elapsed_ms).map_err(Error::server)?;
        // Browsers show a frame of 10 ms or less for 100 ms, and many GIFs rely on it.
        let shown_ms = if duration_ms <= 10 { 100 } else { duration_ms.min(LONGEST_FRAME_MS) };
        self.elapsed_ms = self.elapsed_ms.saturating_add_unsigned(shown_ms);
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let mut webp = self.encoder.finish(self.elapsed_ms).map_err(Error::server)?;
        declare_transparency(&mut webp);
        Ok(webp)
    }
}

/// libwebp calls an animation opaque when its frames are, even if they leave part of the canvas
/// bare. Browsers show that part as transparent, but other decoders show it black unless told.
pub(crate) fn declare_transparency(webp: &mut [u8]) {
    const ANIMATED: u8 = 0x02;
    const TRANSPARENT: u8 = 0x10;
    if let Some([b'V', b'P', b'8', b'X', _, _, _, _, flags, ..]) = webp.get_mut(12..)
        && *flags & ANIMATED != 0
    {
        *flags |= TRANSPARENT;
    }
}

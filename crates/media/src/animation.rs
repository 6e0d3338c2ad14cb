//! Encodes RGBA frames as a WebP, one at a time, so that memory does not grow with their number.

use webp_animation::{AnimParams, Encoder, EncoderOptions, EncodingConfig};

use crate::{Error, raster::Raster};

const QUALITY: f32 = 82.0;
/// Keeps the longest animation's timestamps within the encoder's 32 bits.
const LONGEST_FRAME_MS: u32 = 200_000;

pub(crate) struct Reel {
    encoder: Encoder,
    elapsed_ms: i32,
}

impl Reel {
    /// `plays` is 0 for an endless loop.
    pub fn new(size: (u32, u32), plays: u16) -> Result<Reel, Error> {
        let options = EncoderOptions {
            anim_params: AnimParams { loop_count: plays.into() },
            encoding_config: Some(EncodingConfig::new_lossy(QUALITY)),
            ..EncoderOptions::default()
        };
        let encoder = Encoder::new_with_options(size, options).map_err(Error::server)?;
        Ok(Reel { encoder, elapsed_ms: 0 })
    }

    pub fn add(&mut self, frame: &Raster, duration_ms: u32) -> Result<(), Error> {
        self.encoder.add_frame(&frame.data, self.elapsed_ms).map_err(Error::server)?;
        // Browsers show a frame of 10 ms or less for 100 ms, and many GIFs rely on it.
        let shown_ms = if duration_ms <= 10 { 100 } else { duration_ms.min(LONGEST_FRAME_MS) };
        self.elapsed_ms = self.elapsed_ms.saturating_add_unsigned(shown_ms);
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        Ok(self.encoder.finalize(self.elapsed_ms).map_err(Error::server)?.to_vec())
    }
}

//! Made-up pictures, with enough detail that their thumbnails are as large as photographs'.

use anyhow::Result;
use libjpeg_turbo_rs::{Encoder, PixelFormat};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

const WIDTH: usize = 600;
/// The side of a speck, in pixels.
const SPECK: usize = 8;

pub fn jpeg(seed: u64) -> Result<Vec<u8>> {
    let mut random = SmallRng::seed_from_u64(seed);
    let height = random.random_range(50..120) * SPECK;
    let colour: [u8; 3] = std::array::from_fn(|_| random.random_range(..190));
    let mut pixels = Vec::new();
    for _ in 0..height / SPECK {
        let mut row = Vec::new();
        for _ in 0..WIDTH / SPECK {
            let light: u8 = random.random_range(..64);
            row.extend(colour.map(|channel| channel + light).repeat(SPECK));
        }
        pixels.extend(row.repeat(SPECK));
    }
    Ok(Encoder::new(&pixels, WIDTH, height, PixelFormat::Rgb).quality(85).encode()?)
}

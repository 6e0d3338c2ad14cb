//! The colour that stands in for a picture until it loads.

use crate::raster::{Raster, saturate};

/// How many rows and columns are sampled, at least.
const SAMPLES: usize = 48;

/// The mean of the commonest of 512 colour ranges. Pixels count as much as they are opaque, and
/// vivid ones more: shadows and highlights crowd into one range each, and would win in most photos.
pub(crate) fn dominant(raster: &Raster) -> [u8; 3] {
    let (width, height) = (raster.width as usize, raster.height as usize);
    let channels = raster.channels.count();
    let rows = raster.data.chunks_exact(width * channels).step_by((height / SAMPLES).max(1));
    let pixels = rows.flat_map(|row| row.chunks_exact(channels).step_by((width / SAMPLES).max(1)));

    let mut ranges = [(0_u64, [0_u64; 3]); 512];
    for (colour, alpha) in pixels.filter_map(<[u8]>::split_first_chunk::<3>) {
        let [red, green, blue] = *colour;
        let chroma = red.max(green).max(blue) - red.min(green).min(blue);
        let say = u64::from(alpha.first().copied().unwrap_or(255)) * (8 + u64::from(chroma));
        let index = colour.iter().fold(0, |index, value| index * 8 + usize::from(value / 32));
        if let Some((weight, sums)) = ranges.get_mut(index) {
            *weight += say;
            for (sum, value) in sums.iter_mut().zip(colour) {
                *sum += u64::from(*value) * say;
            }
        }
    }
    match ranges.into_iter().max_by_key(|(weight, _)| *weight) {
        Some((weight @ 1.., sums)) => sums.map(|sum| saturate(sum / weight)),
        _ => [255; 3],
    }
}

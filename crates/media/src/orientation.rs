//! Turns stored pixels the way they are displayed.

use crate::raster::{Channels, Raster};

/// Any of the eight orientations: the stored picture is mirrored, and then transposed.
#[derive(Copy, Clone, PartialEq, Eq, Default, Debug)]
pub(crate) struct Orientation {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
}

impl Orientation {
    /// From the value of the EXIF and TIFF tag. An unknown value means upright.
    pub fn from_tag(tag: u8) -> Orientation {
        Orientation {
            mirror_x: matches!(tag, 2 | 3 | 7 | 8),
            mirror_y: matches!(tag, 3 | 4 | 6 | 7),
            transpose: matches!(tag, 5..=8),
        }
    }

    pub fn from_exif(exif: Option<&[u8]>) -> Orientation {
        // Some WebP and PNG writers keep the prefix that the block has in a JPEG.
        exif.map(|exif| exif.strip_prefix(b"Exif\0\0").unwrap_or(exif))
            .and_then(image::metadata::Orientation::from_exif_chunk)
            .map(|found| Orientation::from_tag(found.to_exif()))
            .unwrap_or_default()
    }

    /// Maps a stored size to the displayed one, and back.
    pub fn turn_size(self, (width, height): (u32, u32)) -> (u32, u32) {
        if self.transpose { (height, width) } else { (width, height) }
    }

    pub fn turn(self, mut raster: Raster) -> Raster {
        match raster.channels {
            Channels::Rgb => self.turn_pixels::<3>(&mut raster),
            Channels::Rgba | Channels::Cmyk => self.turn_pixels::<4>(&mut raster),
        }
        (raster.width, raster.height) = self.turn_size(raster.size());
        raster
    }

    fn turn_pixels<const N: usize>(self, raster: &mut Raster) {
        let (width, height) = (raster.width as usize, raster.height as usize);
        let pixels = raster.data.as_chunks_mut::<N>().0;
        if self.mirror_x {
            pixels.chunks_exact_mut(width).for_each(<[_]>::reverse);
        }
        if self.mirror_y {
            let (top, bottom) = pixels.split_at_mut(height / 2 * width);
            for (a, b) in top.chunks_exact_mut(width).zip(bottom.rchunks_exact_mut(width)) {
                a.swap_with_slice(b);
            }
        }
        if self.transpose {
            raster.data = transposed(pixels, width, height).into_flattened();
        }
    }
}

fn transposed<const N: usize>(pixels: &[[u8; N]], width: usize, height: usize) -> Vec<[u8; N]> {
    // A band of rows at a time, so that reading down its columns stays in the cache.
    const BAND: usize = 32;
    let mut turned = vec![[0; N]; pixels.len()];
    for (index, band) in pixels.chunks(width * BAND).enumerate() {
        for (x, row) in turned.chunks_exact_mut(height).enumerate() {
            let column = band.iter().skip(x).step_by(width);
            row.iter_mut().skip(index * BAND).zip(column).for_each(|(to, from)| *to = *from);
        }
    }
    turned
}

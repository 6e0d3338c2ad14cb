//! Pictures made for the tests.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};
use libjpeg_turbo_rs::{Encoder, PixelFormat};

pub const RED: [u8; 3] = [200, 40, 40];
pub const GREEN: [u8; 3] = [40, 200, 40];
pub const BLUE: [u8; 3] = [40, 40, 200];
pub const YELLOW: [u8; 3] = [220, 220, 40];
pub const WHITE: [u8; 3] = [255; 3];
/// Top left, top right, bottom left, bottom right.
pub const QUARTERS: [[u8; 3]; 4] = [RED, GREEN, BLUE, YELLOW];

pub fn quarters(width: u32, height: u32) -> RgbImage {
    let row = |colours: &[[u8; 3]], rows: u32| {
        let left = colours[0].repeat((width / 2) as usize);
        [left, colours[1].repeat(width.div_ceil(2) as usize)].concat().repeat(rows as usize)
    };
    let data = [row(&QUARTERS[..2], height / 2), row(&QUARTERS[2..], height.div_ceil(2))].concat();
    RgbImage::from_raw(width, height, data).unwrap()
}

/// Red on the left. The right half is transparent, with black underneath.
pub fn half_clear(width: u32, height: u32) -> RgbaImage {
    let mut row = [200, 40, 40, 255].repeat((width / 2) as usize);
    row.resize(width as usize * 4, 0);
    RgbaImage::from_raw(width, height, row.repeat(height as usize)).unwrap()
}

pub fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn jpeg(picture: &RgbImage) -> Encoder<'_> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    Encoder::new(picture, width, height, PixelFormat::Rgb).quality(95)
}

/// An EXIF block that holds only an orientation.
pub fn exif(orientation: u8) -> Vec<u8> {
    [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]].concat()
}

/// Frames of one colour each, on a canvas that may be larger than they are.
pub fn gif(canvas: (u16, u16), frame: (u16, u16), colours: &[[u8; 3]], delay: u16) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), canvas.0, canvas.1, &[]).unwrap();
    encoder.set_repeat(gif::Repeat::Infinite).unwrap();
    for colour in colours {
        let indices = vec![0; usize::from(frame.0) * usize::from(frame.1)];
        let frame = gif::Frame::from_palette_pixels(frame.0, frame.1, indices, *colour, None);
        encoder.write_frame(&gif::Frame { delay, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// A PNG that states a size and has next to no pixels.
pub fn png_claiming(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    bytes
}

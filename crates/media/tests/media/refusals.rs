//! Bad uploads get an error that names the cause, and leave nothing behind.

use std::io::Cursor;

use image::ImageFormat;
use pinloft_media::{Error, MAX_FILE_BYTES};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tiff::{encoder::TiffEncoder, tags::Tag};

use crate::{fixtures::*, studio::*};

#[tokio::test]
async fn a_file_that_is_no_picture_is_told_what_it_is() {
    let studio = Studio::new();
    for (bytes, error) in [
        (&b""[..], Error::Empty),
        (b"\n<!DOCTYPE html><html><body><svg></svg>Sign in</body></html>", Error::WebPage),
        (b"<?xml version=\"1.0\"?><svg onload=\"alert(1)\"/>", Error::Svg),
        (b"BMW service history, 2019 to 2024", Error::UnknownFormat),
        (b"%PDF-1.7", Error::UnknownFormat),
    ] {
        let found = studio.develop(bytes).await.unwrap_err();
        assert!(found.is_input_fault());
        assert_eq!(found, error);
    }
    assert_eq!(studio.scratch_files(), 0);
}

#[tokio::test]
async fn a_tiny_file_that_claims_a_billion_pixels_is_refused_for_its_size() {
    let mut jpeg = jpeg(&quarters(8, 8)).encode().unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&40_000_u16.to_be_bytes().repeat(2));
    let mut bmp = saved(quarters(8, 8), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&40_000_u32.to_le_bytes().repeat(2));
    let mut heic = heifer::encode_rgb8(16, 16, &quarters(16, 16), &Default::default()).unwrap();
    let extent = heic.windows(4).position(|name| name == b"ispe").unwrap();
    heic[extent + 8..extent + 16].copy_from_slice(&40_000_u32.to_be_bytes().repeat(2));
    let mut tiff = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut tiff).unwrap();
    let mut page = encoder.image_directory().unwrap();
    for tag in [Tag::ImageWidth, Tag::ImageLength, Tag::RowsPerStrip] {
        page.write_tag(tag, 40_000_u32).unwrap();
    }
    for tag in [Tag::PhotometricInterpretation, Tag::StripOffsets, Tag::StripByteCounts] {
        page.write_tag(tag, 1_u16).unwrap();
    }
    page.finish().unwrap();
    let gif = gif((40_000, 40_000), (1, 1), &[RED], 0);

    let studio = Studio::new();
    for bytes in [jpeg, bmp, heic, tiff.into_inner(), gif, png_claiming(40_000, 40_000)] {
        let error = studio.develop(&bytes).await.unwrap_err();
        assert_eq!(error, Error::TooManyPixels { width: 40_000, height: 40_000 });
        assert!(error.to_string().contains("40000 × 40000"));
    }
}

#[tokio::test]
async fn an_animation_is_limited_by_its_frames_times_its_pixels() {
    let bytes = gif((4000, 4000), (1, 1), &[RED; 100], 2);
    let error = Studio::new().develop(&bytes).await.unwrap_err();
    assert_eq!(error, Error::AnimationTooLarge { frames: 100, width: 4000, height: 4000 });
}

#[tokio::test]
async fn a_file_over_the_limit_is_refused_unread() {
    let studio = Studio::new();
    let upload = studio.upload(&png_claiming(1, 1));
    upload.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_eq!(studio.darkroom.develop(upload.path()).await.unwrap_err(), Error::FileTooLarge);
}

#[tokio::test]
async fn a_clip_without_ffmpeg_is_told_what_to_install() {
    let studio = Studio::with_prelude("export PATH=\"$PWD\"");
    let error = studio.develop(b"\0\0\0\x14ftypisom\0\0\0\0isom").await.unwrap_err();
    assert_eq!(error, Error::NeedsFfmpeg);
    assert!(error.to_string().contains("install ffmpeg"));
}

#[tokio::test]
async fn a_scrambled_picture_is_developed_or_blamed() {
    let (studio, mut rng) = (Studio::new(), StdRng::seed_from_u64(3));
    let picture = quarters(48, 32);
    let formats = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp];
    let mut originals = formats.map(|format| saved(picture.clone(), format)).to_vec();
    originals.push(jpeg(&picture).encode().unwrap());
    originals.push(heifer::encode_rgb8(48, 32, &picture, &Default::default()).unwrap());
    for (round, original) in originals.iter().cycle().take(180).enumerate() {
        let mut bytes = original.clone();
        for _ in 0..3 {
            bytes[rng.random_range(12..original.len())] = rng.random();
        }
        if let Err(error) = studio.develop(&bytes).await {
            assert!(error.is_input_fault(), "round {round}: {error}");
        }
    }
    assert_eq!(studio.scratch_files(), 0);
}

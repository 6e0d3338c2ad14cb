//! Still pictures come out upright, in sRGB, at the promised sizes and with nothing but pixels.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use libjpeg_turbo_rs::{Encoder, PixelFormat};
use moxcms::ColorProfile;
use pinloft_media::{Format, Size};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tiff::encoder::{TiffEncoder, colortype};

use crate::{fixtures::*, studio::*};

#[tokio::test]
async fn each_format_is_known_by_its_bytes_and_comes_out_as_jpeg() {
    let picture = quarters(320, 240);
    let mut tiff = Cursor::new(Vec::new());
    TiffEncoder::new(&mut tiff)
        .unwrap()
        .write_image::<colortype::RGB8>(320, 240, &picture)
        .unwrap();
    let heic = heifer::encode_rgb8(320, 240, &picture, &heifer::EncodeOptions::default()).unwrap();
    let studio = Studio::new();
    for (format, bytes) in [
        (Format::Jpeg, jpeg(&picture).encode().unwrap()),
        (Format::Jpeg, jpeg(&picture).progressive(true).encode().unwrap()),
        (Format::Png, saved(picture.clone(), ImageFormat::Png)),
        (Format::Gif, saved(picture.clone(), ImageFormat::Gif)),
        (Format::WebP, saved(picture.clone(), ImageFormat::WebP)),
        (Format::Bmp, saved(picture.clone(), ImageFormat::Bmp)),
        (Format::Tiff, tiff.into_inner()),
        (Format::Heic, heic),
    ] {
        let developed = studio.develop(&bytes).await.unwrap();
        assert_eq!((developed.format, developed.width, developed.height), (format, 320, 240));
        assert_eq!((developed.animated, developed.duration_ms), (false, None));
        for made in &developed.renditions {
            assert_eq!(made.format, Format::Jpeg);
            assert_colours(&cells(&pixels(made), 2), &QUARTERS, format.mime());
        }
    }
}

#[tokio::test]
async fn pictures_of_any_shape_get_exactly_the_promised_dimensions() {
    let (studio, mut rng) = (Studio::new(), StdRng::seed_from_u64(2));
    let mut side = || (rng.random_range(1..2000_u32) >> rng.random_range(0..5)).max(1);
    let random: Vec<_> = (0..24).map(|_| (side(), side())).collect();
    let extreme = [(1, 1), (1, 5000), (5000, 1), (9000, 310), (401, 299), (151, 149)];
    for ((width, height), turn) in random.into_iter().chain(extreme).zip((1..=8).cycle()) {
        let bytes = jpeg(&quarters(width, height)).exif_data(&exif(turn)).encode().unwrap();
        let developed = studio.develop(&bytes).await.unwrap();
        for size in Size::PICTURES {
            let promised = size.dimensions(developed.width, developed.height);
            let found = pixels(rendition(&developed, size)).dimensions();
            assert_eq!(found, promised, "{size:?} of {width} × {height}");
        }
    }
}

#[tokio::test]
async fn sizes_that_come_out_identical_share_a_file() {
    let studio = Studio::new();
    let developed = studio.develop(&jpeg(&quarters(400, 300)).encode().unwrap()).await.unwrap();
    let shared = &rendition(&developed, Size::Large).sizes;
    assert_eq!(shared, &[Size::Large, Size::Medium, Size::Landscape]);
    assert_eq!(studio.scratch_files(), 3);
}

#[tokio::test]
async fn all_eight_orientations_come_out_upright() {
    let studio = Studio::new();
    for tag in 1..=8 {
        let stored = quarters(1400, 700);
        let bytes = jpeg(&stored).exif_data(&exif(tag)).encode().unwrap();
        let mut upright = image::DynamicImage::from(quarters(4, 2));
        upright.apply_orientation(image::metadata::Orientation::from_exif(tag).unwrap());

        let mut developed = studio.develop(&bytes).await.unwrap();
        assert_eq!(developed.width, upright.width() * 350);
        developed.renditions.push(studio.full_size(&bytes).await);
        for made in &developed.renditions {
            let expected = cells(&upright.to_rgba8(), 2);
            assert_colours(&cells(&pixels(made), 2), &expected, &format!("orientation {tag}"));
        }
    }
}

#[tokio::test]
async fn a_colour_profile_is_applied() {
    let picture = RgbImage::from_pixel(64, 64, [100, 180, 100].into());
    let profile = ColorProfile::new_adobe_rgb().encode().unwrap();
    let bytes = jpeg(&picture).icc_profile(&profile).encode().unwrap();
    let studio = Studio::new();
    let developed = studio.develop(&bytes).await.unwrap();
    // Worked out from the primaries and curves of the two colour spaces.
    let in_srgb = [[0, 181, 95]];
    assert_colours(&cells(&pixels(rendition(&developed, Size::Large)), 1), &in_srgb, "Adobe RGB");
    assert_colours(&[developed.colour], &in_srgb, "dominant");
}

#[tokio::test]
async fn cmyk_is_not_inverted() {
    // Full magenta and yellow, stored inverted as Photoshop does.
    for (width, height) in [(32, 32), (4800, 1200)] {
        let inks = [255, 0, 0, 255].repeat(width * height);
        let bytes = Encoder::new(&inks, width, height, PixelFormat::Cmyk).encode().unwrap();
        let developed = Studio::new().develop(&bytes).await.unwrap();
        assert_colours(&[developed.colour], &[[255, 0, 0]], "CMYK");
    }
}

#[tokio::test]
async fn the_dominant_colour_is_the_commonest_visible_one() {
    let studio = Studio::new();
    let flag = RgbImage::from_fn(90, 90, |x, _| if x < 60 { BLUE } else { YELLOW }.into());
    assert_eq!(studio.develop(&saved(flag, ImageFormat::Png)).await.unwrap().colour, BLUE);
    let logo = saved(half_clear(91, 90), ImageFormat::Png);
    assert_eq!(studio.develop(&logo).await.unwrap().colour, RED);
}

#[tokio::test]
async fn transparency_is_kept() {
    let (studio, bytes) = (Studio::new(), saved(half_clear(700, 500), ImageFormat::Png));
    let mut developed = studio.develop(&bytes).await.unwrap();
    developed.renditions.push(studio.full_size(&bytes).await);
    for made in &developed.renditions {
        let picture = pixels(made);
        assert_eq!(picture.get_pixel(picture.width() - 1, 0)[3], 0);
        assert_colours(&cells(&picture, 2), &[RED, WHITE, RED, WHITE], "over white");
        assert!(frames(made).is_empty());
        assert_only_pixels(made);
    }
}

#[tokio::test]
async fn metadata_and_trailing_bytes_reach_no_rendition() {
    let secret = b"51.5007N 0.1246W";
    let (picture, exif) = (quarters(200, 100), [&exif(1)[..], secret].concat());
    let tagged = jpeg(&picture).exif_data(&exif).xmp_data(secret).comment("51.5007N 0.1246W");
    let bytes = [&tagged.encode().unwrap()[..], secret].concat();
    let studio = Studio::new();
    let mut developed = studio.develop(&bytes).await.unwrap();
    developed.renditions.push(studio.full_size(&bytes).await);
    for made in &developed.renditions {
        assert!(!contains(made, secret));
        assert_only_pixels(made);
    }
}

#[tokio::test]
async fn a_jpeg_missing_its_last_bytes_shows_what_is_there() {
    let studio = Studio::new();
    // The wider one is decoded at a reduced size.
    for (width, progressive) in [(1600, false), (1600, true), (4800, false), (4800, true)] {
        let picture = quarters(width, 1600);
        let whole = jpeg(&picture).progressive(progressive).encode().unwrap();
        for missing in [1, 2, 100, whole.len() / 4] {
            let developed = studio.develop(&whole[..whole.len() - missing]).await.unwrap();
            let found = cells(&pixels(rendition(&developed, Size::Tile)), 2);
            assert_colours(&found[..2], &QUARTERS[..2], &format!("{missing} bytes missing"));
        }
    }
}

#[tokio::test]
async fn an_infographic_keeps_every_pixel_of_its_width() {
    let studio = Studio::new();
    let opaque = jpeg(&quarters(790, 36_861)).encode().unwrap();
    let transparent = saved(half_clear(790, 36_861), ImageFormat::Png);
    for (bytes, format) in [(opaque, Format::Jpeg), (transparent, Format::Png)] {
        let developed = studio.develop(&bytes).await.unwrap();
        let large = rendition(&developed, Size::Large);
        assert_eq!((large.format, pixels(large).dimensions()), (format, (790, 36_861)));
    }
}

#[tokio::test]
async fn a_picture_too_tall_for_jpeg_comes_out_as_png() {
    let bytes = saved(quarters(8, 65_501), ImageFormat::Png);
    let studio = Studio::new();
    let developed = studio.develop(&bytes).await.unwrap();
    let large = rendition(&developed, Size::Large);
    assert_eq!((large.format, pixels(large).dimensions()), (Format::Png, (8, 65_501)));
}

#[tokio::test]
async fn a_200_megapixel_photo_is_developed() {
    let bytes = jpeg(&quarters(16_320, 12_240)).encode().unwrap();
    let studio = Studio::new();
    let developed = studio.develop(&bytes).await.unwrap();
    assert_eq!((developed.width, developed.height), (16_320, 12_240));
    assert_colours(&cells(&pixels(rendition(&developed, Size::Tile)), 2), &QUARTERS, "200 MP");
}

#[tokio::test]
async fn a_large_jpeg_is_decoded_smaller_for_its_renditions_but_not_for_download() {
    let (studio, (width, height)) = (Studio::new(), (1301, 4803));
    // Stored on its side, with sides that do not halve evenly.
    let bytes = jpeg(&quarters(width, height)).exif_data(&exif(6)).encode().unwrap();
    let mut developed = studio.develop(&bytes).await.unwrap();
    assert_eq!((developed.width, developed.height), (height, width));
    developed.renditions.push(studio.full_size(&bytes).await);
    for made in &developed.renditions {
        let picture = pixels(made);
        assert_eq!(picture.dimensions(), made.sizes[0].dimensions(height, width));
        assert_colours(&cells(&picture, 2), &[BLUE, RED, YELLOW, GREEN], made.sizes[0].name());
    }
}

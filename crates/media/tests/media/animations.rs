//! Animations stay animated.

use std::{fs::File, io::BufReader, time::Duration};

use image_webp::{LoopCount, WebPDecoder};
use pinloft_media::{Rendition, Size};

use crate::{fixtures::*, studio::*};

fn delays_ms(rendition: &Rendition) -> Vec<u128> {
    frames(rendition).iter().map(|frame| Duration::from(frame.delay()).as_millis()).collect()
}

fn loop_count(rendition: &Rendition) -> LoopCount {
    WebPDecoder::new(BufReader::new(File::open(&rendition.file).unwrap())).unwrap().loop_count()
}

#[tokio::test]
async fn a_gif_keeps_its_frames_and_timing_in_every_uncropped_size() {
    let (studio, bytes) = (Studio::new(), gif((640, 320), (640, 320), &[RED, GREEN, BLUE], 7));
    let mut developed = studio.develop(&bytes).await.unwrap();
    assert!(developed.animated);
    developed.renditions.push(studio.full_size(&bytes).await);
    for size in [Size::Tile, Size::Medium, Size::Large, Size::Full] {
        let made = rendition(&developed, size);
        let shown: Vec<_> = frames(made).iter().flat_map(|f| cells(f.buffer(), 1)).collect();
        assert_colours(&shown, &[RED, GREEN, BLUE], size.name());
        assert_eq!(delays_ms(made), [70; 3]);
        assert_eq!(pixels(made).dimensions(), size.dimensions(640, 320));
        assert_eq!(loop_count(made), LoopCount::Forever);
        assert_only_pixels(made);
    }
    assert!(frames(rendition(&developed, Size::Square)).is_empty());
}

#[tokio::test]
async fn frames_with_no_delay_play_at_the_pace_that_browsers_give_them() {
    let studio = Studio::new();
    let developed = studio.develop(&gif((9, 9), (9, 9), &[RED, BLUE], 0)).await.unwrap();
    assert_eq!(delays_ms(rendition(&developed, Size::Tile)), [100, 100]);
}

#[tokio::test]
async fn a_gif_cut_short_keeps_its_whole_frames() {
    let bytes = gif((64, 64), (64, 64), &[RED, GREEN, BLUE], 5);
    let studio = Studio::new();
    let developed = studio.develop(&bytes[..bytes.len() - 20]).await.unwrap();
    assert_eq!(frames(rendition(&developed, Size::Tile)).len(), 2);
}

#[tokio::test]
async fn an_apng_keeps_its_transparency_and_its_number_of_plays() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 64, 64);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 3).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&half_clear(64, 64)).unwrap();
    writer.write_image_data(&image::imageops::flip_horizontal(&half_clear(64, 64))).unwrap();
    writer.finish().unwrap();

    // The rendition is an animated WebP, which makes it an upload of that kind too.
    let studio = Studio::new();
    for _ in ["APNG", "WebP"] {
        let developed = studio.develop(&bytes).await.unwrap();
        let made = rendition(&developed, Size::Tile);
        let shown: Vec<_> = frames(made).iter().flat_map(|f| cells(f.buffer(), 2)).collect();
        assert_colours(&shown, &[RED, WHITE, RED, WHITE, WHITE, RED, WHITE, RED], "frames");
        assert_eq!(loop_count(made), LoopCount::Times(3.try_into().unwrap()));
        bytes = std::fs::read(&made.file).unwrap();
    }
}

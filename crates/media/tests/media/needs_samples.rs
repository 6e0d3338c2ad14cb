//! Files as cameras, phones and editors save them, against the answers in `expected.csv`.

use std::{env, fs, path::PathBuf};

use pinloft_media::Size;

use crate::studio::*;

fn sample(name: &str) -> Vec<u8> {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples");
    let folder = env::var_os("PINLOFT_TEST_SAMPLES").map_or(beside.into(), PathBuf::from);
    let path = folder.join("images").join(name);
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn colours(hex: &str) -> Vec<[u8; 3]> {
    let colour = |hex| u32::from_str_radix(hex, 16).unwrap().to_be_bytes()[1..].try_into().unwrap();
    hex.split_whitespace().map(colour).collect()
}

#[tokio::test]
#[ignore = "needs the sample files and ffmpeg"]
async fn every_sample_has_its_size_animation_and_colours_and_no_metadata() {
    let (studio, table) = (Studio::new(), String::from_utf8(sample("expected.csv")).unwrap());
    assert!(table.lines().count() > 60);
    for row in table.lines().skip(1) {
        let [name, format, width, height, count, _, _, grid] = Vec::from_iter(row.split(','))[..]
        else {
            panic!("{row}");
        };
        let bytes = sample(name);
        let mut developed = studio.develop(&bytes).await.unwrap_or_else(|e| panic!("{name}: {e}"));
        let (width, height) = (width.parse().unwrap(), height.parse().unwrap());
        assert_eq!(developed.format.to_string().to_uppercase(), format, "{name}");
        assert_eq!((developed.width, developed.height), (width, height), "{name}");
        let is_clip = developed.format.is_clip();
        assert_eq!(developed.duration_ms.is_some(), is_clip, "{name}");
        assert_eq!(developed.animated, count != "1" && format != "TIFF" && !is_clip, "{name}");

        let mut sizes = Size::PICTURES.to_vec();
        if !is_clip {
            developed.renditions.push(studio.full_size(&bytes).await);
            sizes.push(Size::Full);
        }
        for size in sizes {
            let (made, label) = (rendition(&developed, size), format!("{name} at {}", size.name()));
            let picture = pixels(made);
            assert_eq!(picture.dimensions(), size.dimensions(width, height), "{label}");
            assert_only_pixels(made);
            if !matches!(size, Size::Square | Size::Landscape) {
                assert_eq!(frames(made).len() > 1, developed.animated, "{label}");
                if !grid.is_empty() {
                    assert_colours(&cells(&picture, 3), &colours(grid), &label);
                }
            }
        }
    }
}

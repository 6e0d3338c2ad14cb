//! The names and dimensions of renditions.

use pinloft_media::Size;
use rand::{RngExt, SeedableRng, rngs::StdRng};

#[test]
fn a_size_is_stored_and_found_by_its_name() {
    for size in Size::ALL {
        assert_eq!(Size::from_name(size.name()), Some(size));
        assert_eq!(serde_json::to_value(size).unwrap(), size.name());
    }
    assert_eq!(Size::from_name("originals"), None);
}

#[test]
fn a_photo_gets_the_sizes_in_the_names() {
    let found = Size::PICTURES.map(|size| size.dimensions(3024, 4032));
    assert_eq!(found, [(1200, 1600), (600, 800), (300, 400), (400, 300), (150, 150)]);
}

#[test]
fn a_crop_of_a_small_picture_keeps_its_shape() {
    assert_eq!(Size::Landscape.dimensions(128, 128), (128, 96));
    assert_eq!(Size::Square.dimensions(1000, 64), (64, 64));
}

#[test]
fn no_rendition_is_enlarged_or_empty() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..10_000 {
        let mut side = || (rng.random::<u32>() >> rng.random_range(0..32)).max(1);
        let (width, height) = (side(), side());
        for size in Size::ALL {
            let (w, h) = size.dimensions(width, height);
            assert!((1..=width).contains(&w) && (1..=height).contains(&h), "{width} × {height}");
        }
    }
}

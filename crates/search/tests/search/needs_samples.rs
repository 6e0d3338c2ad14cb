//! Real captions: each photo is indexed under its first and searched for by the others.

use std::path::PathBuf;

use crate::fixtures::{find, pin, put, tantivy};

fn captions() -> Vec<Vec<String>> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    let samples = std::env::var_os("PINLOFT_TEST_SAMPLES").map_or_else(beside, PathBuf::from);
    let json = std::fs::read(samples.join("photos/photos.json")).unwrap();
    let photos: Vec<serde_json::Value> = serde_json::from_slice(&json).unwrap();
    photos.iter().map(|photo| serde_json::from_value(photo["captions"].clone()).unwrap()).collect()
}

#[tokio::test]
#[ignore = "needs the samples"]
async fn photos_are_found_by_other_peoples_captions() {
    let (_folder, index) = tantivy();
    let photos = captions();
    put(&index, (0..).zip(&photos).map(|(id, captions)| pin(id, &captions[0], ""))).await;
    let (mut asked, mut first, mut in_top_five) = (0, 0, 0);
    for (id, captions) in (0..).zip(&photos) {
        assert_eq!(find(&index, &captions[0]).await.first(), Some(&id), "{}", captions[0]);
        for caption in &captions[1..] {
            let place = find(&index, caption).await.iter().position(|&found| found == id);
            asked += 1;
            first += u32::from(place == Some(0));
            in_top_five += u32::from(place.is_some_and(|place| place < 5));
        }
    }
    println!(
        "of {asked} captions, {first} find their photo first and {in_top_five} in the top five"
    );
    assert!(first * 100 >= asked * 40 && in_top_five * 100 >= asked * 65);
}

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::{Answer, text},
    server::Server,
};

/// The files in a folder in which exiftool finds a place or a camera.
fn telling(folder: &Path) -> Vec<Value> {
    let tags = ["-json", "-extractEmbedded", "-GPS*", "-Location*", "-Make", "-Model"];
    let output = Command::new("exiftool").args(tags).arg(folder).output().unwrap();
    let mut files: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    files.retain(|file| file.as_object().unwrap().len() > 1);
    files
}

/// The colours of each rendition are checked in the media crate.
#[test]
#[ignore = "needs the sample files, ffmpeg and exiftool"]
fn every_sample_pins_and_nothing_served_to_others_tells_where_it_was_taken() {
    let samples = PathBuf::from(env::var_os("PINLOFT_TEST_SAMPLES").unwrap()).join("images");
    let (server, served) = (Server::start(), TempDir::new().unwrap());
    let (ada, stranger) = (server.person("ada"), server.stranger());
    let board = ada.board("Samples", "PUBLIC");
    let table = fs::read_to_string(samples.join("expected.csv")).unwrap();
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split(',').collect();
        let (name, file) = (cells[0], fs::read(samples.join(cells[0])).unwrap());
        let media = &Answer::to(ada.upload(&board, name, file.clone())).is(201)["media"];
        let size = [cells[2], cells[3]].map(|side| side.parse::<u32>().unwrap());
        assert_eq!(json!([media["width"], media["height"]]), json!(size), "{name}");
        let address = |size| text(&media["images"]["600x"]["url"]).replace("600x", size);
        let clip = media["video_url"].is_string().then_some("video");
        for size in ["150x150", "400x300", "300x", "600x", "1200x", "full"].into_iter().chain(clip)
        {
            let answer = stranger.get(&address(size));
            answer.is(200);
            let (_, extension) = answer.header("content-type").split_once('/').unwrap();
            let path = served.path().join(format!("{name}-{size}.{extension}"));
            fs::write(path, &answer.body).unwrap();
        }
        stranger.get(&address("original")).is(404);
        assert!(ada.get(&address("original")).body == file, "{name}");
    }
    assert!(telling(&samples).len() >= 5);
    assert_eq!(telling(served.path()), [] as [Value; 0]);
}

//! Folders and zips of pictures, and the limits on them.

use pinloft_formats::Source;
use tempfile::TempDir;

use crate::reading::{self, Files, ada, among, file, refusal, zip};

pub const PICTURES: Files<'_> = &[
    ("Trip/Cakes/10.jpg", b"ten"),
    ("Trip/Cakes/2.JPG", b"two"),
    ("Trip/Cakes/Lemon/Tarts/a.png", b"tart"),
    ("Trip/Cakes/.DS_Store", b"hidden"),
    ("Trip/Phở/no ending", b"bowl"),
    ("Trip/top.webp", b"top"),
    ("__MACOSX/Trip/._top.webp", b"hidden"),
];

#[test]
fn folders_become_secret_boards_and_sections_zipped_or_not() {
    let folder = among(PICTURES, "Trip", ada()).unwrap();
    let expected = [
        "secret Cakes: 2 [File(Cakes/2.JPG)]",
        "secret Cakes: 10 [File(Cakes/10.jpg)]",
        "secret Cakes > Lemon / Tarts: a [File(Cakes/Lemon/Tarts/a.png)]",
        "secret Trip: top [File(top.webp)]",
        "secret Phở: no ending [File(Phở/no ending)]",
    ];
    assert_eq!(folder.lines(), expected);
    let zipped = file("Trip.zip", zip(PICTURES)).unwrap();
    assert_eq!(zipped.lines(), expected.map(|line| line.replace("File(", "File(Trip/")));
    assert_eq!(zipped.identities(), folder.identities());
    assert_eq!(file("Trip (1).zip", zip(PICTURES)).unwrap().lines(), zipped.lines());
    assert_eq!(zipped.bytes("Trip/Cakes/10.jpg").unwrap(), b"ten");
}

#[test]
fn another_picture_under_the_same_name_is_another_pin() {
    let twins = file("a.zip", zip(&[("Cakes/1.jpg", b"one"), ("Cakes/1.jpg", b"two")])).unwrap();
    let later = file("b.zip", zip(&[("Cakes/1.jpg", b"six")])).unwrap();
    let [one, two] = twins.identities()[..] else { panic!() };
    assert!(one != two && ![one, two].contains(&later.identities()[0]));
}

#[test]
fn an_archive_with_a_path_that_climbs_out_is_refused() {
    for path in ["../a.jpg", "b/../../a.jpg", "..\\a.jpg", "/tmp/a.jpg", "C:\\a.jpg", "../b/"] {
        let archive = zip(&[("fine.jpg", b"fine"), (path, b"")]);
        assert!(refusal(file("a.zip", archive)).contains("leads out of the archive"), "{path}");
    }
}

/// An archive of one file, whose directory gives this size for it.
fn claiming(bytes: u32) -> Vec<u8> {
    let mut archive = zip(&[("a.jpg", &[0; 5000])]);
    let record = archive.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    archive[record + 24..][..4].copy_from_slice(&bytes.to_le_bytes());
    archive
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused_and_one_that_understates_gives_no_more() {
    assert!(refusal(file("a.zip", claiming((1 << 30) + 1))).contains("past the limit: 1 GiB"));
    let (understated, mut bytes) = (file("a.zip", claiming(100)).unwrap(), Vec::new());
    let error = understated.collection.copy("a.jpg", &mut bytes, 1 << 20).unwrap_err();
    assert!(error.to_string().contains("not what the archive says") && bytes.len() <= 100);
}

#[test]
fn what_is_damaged_or_unknown_is_refused_with_its_cause() {
    let whole = zip(PICTURES);
    assert!(refusal(file("a.zip", &whole[..whole.len() / 2])).contains("damaged or incomplete"));
    for unknown in [&b"Dear diary"[..], b"", b"<html><h1>Hello</h1>", &zip(&[])] {
        assert!(refusal(file("a", unknown)).contains("nothing to import"));
    }
    assert!(refusal(among(&[], "absent", ada())).contains("absent” cannot be read"));
    let endless = format!("<DT><A HREF=\"https://example.com\">{}", "a".repeat(5 << 20));
    assert!(refusal(file("a.html", endless)).contains("longer than 4 MiB"));
}

#[test]
fn nothing_outside_a_collection_can_be_read_through_it() {
    let folder = TempDir::new().unwrap();
    let sheet = b"ID,Filename,Title,Source\n1,beside.jpg,A,\n2,../private.jpg,B,\n";
    let files: Files<'_> =
        &[("private.jpg", b"no"), ("in/beside.jpg", b"yes"), ("in/a.csv", sheet)];
    reading::write(folder.path(), files);
    let inside = folder.path().join("in");
    std::os::unix::fs::symlink("../private.jpg", inside.join("link.jpg")).unwrap();

    let read = reading::at(Source::Path(inside.clone()), ada()).unwrap();
    assert!(read.lines()[1].contains("leads out of the collection"));
    assert!(read.bytes("link.jpg").unwrap_err().to_string().contains("leads out of the folder"));
    assert_eq!(read.bytes("beside.jpg").unwrap(), b"yes");

    let upload = Source::Upload { file: inside.join("a.csv"), name: "a.csv".into() };
    let read = reading::at(upload, ada()).unwrap();
    assert!(read.bytes("beside.jpg").unwrap_err().to_string().contains("is missing"));
}

#[test]
fn a_name_that_windows_wrote_keeps_its_accents() {
    let mut archive = zip(&[("Caf~/1.jpg", b"one")]);
    while let Some(at) = archive.windows(4).position(|name| name == b"Caf~") {
        archive[at + 3] = 0x82;
    }
    assert_eq!(file("a.zip", archive).unwrap().lines(), ["secret Café: 1 [File(Café/1.jpg)]"]);
}

use pinloft_formats::{Result, Whose};

use crate::reading::{Files, Read, ada, among, date, refusal};

pub fn database(changes: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let sql =
        format!("PRAGMA page_size = 512; BEGIN; {} {changes}; END", include_str!("pinry.sql"));
    rusqlite::Connection::open(file.path()).unwrap().execute_batch(&sql).unwrap();
    std::fs::read(file.path()).unwrap()
}

fn read(changes: &str, whose: Whose) -> Result<Read> {
    let files: Files<'_> = &[
        ("data/production.db", &database(changes)),
        ("data/static/media/a/1.png", b"1"),
        ("data/static/media/a/2.png", b"2"),
        ("data/static/media/a/4.png", b"4"),
        ("data/static/media/a/thumbnail.png", b"small"),
    ];
    among(files, "data", whose)
}

#[test]
fn pinrys_private_pins_go_to_a_secret_board_and_loose_ones_to_their_own() {
    let read = read("", ada()).unwrap();
    assert_eq!(read.listed(), ["secret Gifts", "public Cakes"]);
    let mut lines = read.lines();
    lines.sort();
    assert_eq!(
        lines,
        [
            "public Cakes:  [File(static/media/a/1.png)]",
            "public Unsorted:  [Missing(“a/3.png” is not in the media folder.)]",
            "secret Cakes (secret):  [File(static/media/a/2.png)]",
            "secret Gifts:  [File(static/media/a/1.png)]",
        ]
    );
    let item = &read.items()[0].1;
    assert_eq!((&*item.description, &*item.link), ("Lemon\n\n#sour_fruit", "https://example.com/"));
    assert_eq!(date(item.created), "2020-01-01T10:00:00.5Z");
    assert_eq!(read.collection.remarks, ["Only ada’s pins were taken, not those of: bo.b."]);
}

#[test]
fn a_pinry_of_several_people_is_read_for_one_or_for_all() {
    assert!(refusal(read("", Whose::Likely("dee".into()))).contains("those of: ada, bo.b"));
    assert_eq!(read("", Whose::Exactly("bo.b".into())).unwrap().listed(), ["public Bikes"]);
    let everyone = read("", Whose::Everyone).unwrap();
    let owners = everyone.items().into_iter().map(|(shelf, _)| shelf.board.owner);
    assert_eq!(owners.filter(|owner| owner == "bo.b").count(), 2);
    let may_sign_in = everyone.collection.accounts.iter().map(|it| it.password_hash.is_some());
    assert_eq!(may_sign_in.collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn a_database_that_would_compute_its_rows_or_exhaust_memory_is_refused() {
    for changes in [
        "DROP TABLE taggit_tag; CREATE VIEW taggit_tag (id, name) AS SELECT 1, 2",
        "UPDATE core_pin SET description = zeroblob(5000000) WHERE id = 1",
        "ALTER TABLE auth_user ADD COLUMN extra AS (1 + id)",
    ] {
        assert!(refusal(read(changes, ada())).contains("cannot be read"), "{changes}");
    }
}

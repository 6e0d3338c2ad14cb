use crate::reading::{ada, among, date, file, refusal, saved_again};

pub const BULK: &str = "\
Title,Media URL,Pinterest board,Thumbnail,Description,Link,Publish date,Keywords
Phở,https://example.com/a.jpg,Food/Soups,,\"Hot, \"\"clear\"\"\nand quick\",https://example.com,2023-04-03T08:00:00,\"beef, rice\"
Bare,,Food,,,,,
";

pub const ARENA: &str = "\
ID,Filename,Title,Description,Created At,Updated At,Source
1,1_a.png,Picture,Blue,2023-03-18 23:44:12 UTC,,https://example.com/a
2,2_b.txt,Note,,,,
3,,Link,,,,https://example.com/c
";

#[test]
fn pinterests_bulk_csv_reads_the_same_after_a_spreadsheet_has_saved_it() {
    let read = file("pins.txt", BULK).unwrap();
    assert_eq!(
        read.lines(),
        [
            "secret Food > Soups: Phở [Address(https://example.com/a.jpg)]",
            "secret Food: Bare [Missing(Its Media URL is not a web address.)]",
        ]
    );
    let items = read.items();
    assert_eq!(items[0].1.description, "Hot, \"clear\"\nand quick\n\n#beef #rice");
    assert_eq!(date(items[0].1.created), "2023-04-03T08:00:00Z");

    let divided = "Title;Media URL;Pinterest board;Description;Link;Publish date;Keywords\n\
        Phở;https://example.com/a.jpg;Food/Soups;\"Hot, \"\"clear\"\"\nand quick\";https://example.com;\
        03/04/2023 08:00;beef, rice\nBare;;Food\n;;;;;;\n";
    let tabbed = divided.replace(';', "\t").replace("03/04/2023 08:00", "4/3/2023 8:00");
    for again in [BULK, divided, &tabbed].into_iter().flat_map(saved_again) {
        assert_eq!(file("pins.csv", again).unwrap().items(), items);
    }
}

#[test]
fn text_that_is_not_unicode_is_refused_and_not_garbled() {
    let sheet = b"Title,Media URL,Pinterest board\nCr\xe8me,https://example.com/a.jpg,Food\n";
    assert!(refusal(file("pins.csv", sheet)).contains("CSV UTF-8"));
}

#[test]
fn an_arena_channel_is_a_board_named_for_its_csv() {
    let read = |sheet: &[u8], path| {
        let files = [("in/moods.csv", sheet), ("in/1_a.png", b"a"), ("in/2_b.txt", b"b")];
        among(&files, path, ada()).unwrap()
    };
    let folder = read(ARENA.as_bytes(), "in");
    assert_eq!(
        folder.lines(),
        [
            "secret moods: Picture [File(1_a.png)]",
            "secret moods: Note [File(2_b.txt)]",
            "secret moods: Link [Page(https://example.com/c)]",
        ]
    );
    assert_eq!(date(folder.items()[0].1.created), "2023-03-18T23:44:12Z");
    for again in saved_again(ARENA) {
        assert_eq!(read(&again, "in/moods.csv").items(), folder.items());
    }
}

#[test]
fn a_title_or_a_separator_line_above_the_headings_changes_nothing() {
    let expected = file("pins.csv", BULK).unwrap();
    for above in ["sep=,\n", "My pins,,\n,,\n\n"] {
        let read = file("pins.csv", [above, BULK].concat()).unwrap();
        assert_eq!((read.lines(), read.identities()), (expected.lines(), expected.identities()));
    }
    let retitled = file("pins.csv", BULK.replace("Phở", "Soup")).unwrap();
    assert_eq!(retitled.identities(), expected.identities());
}

#[test]
fn one_date_that_can_be_read_only_one_way_decides_the_others() {
    for (telling, first) in [("13/04/2020", "2020-04-03"), ("04/13/2020", "2020-03-04")] {
        let sheet =
            format!("Media URL,Pinterest board,Publish date\na,A,03/04/2020\nb,A,{telling}");
        let items = file("pins.csv", sheet).unwrap().items();
        assert_eq!(date(items[0].1.created), format!("{first}T00:00:00Z"));
    }
}

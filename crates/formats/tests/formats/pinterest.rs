use pinloft_formats::pinterest_addresses;

use crate::reading::{date, file, saved_again, zip};

const HASH: &str = "aabbccddeeff00112233445566778899";

/// The older archives put commas after a pin's fields, and say `True` and `False`.
struct Layout {
    comma: &'static str,
    flags: [&'static str; 2],
}

const OLDER: Layout = Layout { comma: ",", flags: ["False", "True"] };
const NEWER: Layout = Layout { comma: " ", flags: ["No", "Yes"] };

impl Layout {
    fn boards(&self) -> String {
        let board = |(name, private, protected): (&str, usize, usize)| {
            let (private, protected) = (self.flags[private], self.flags[protected]);
            format!(
                "<a href=\"https://www.pinterest.com/ada/a/\">\n {name}\n</a>\n<br>\n\
                 Created at: 2015/11/21 05:50:14<br>Category: other<br>Description: Sweet<br>\
                 Private: {private}<br>Protected: {protected}<br>\
                 Collaborators: <a href=\"https://www.pinterest.com/bo/\">bo</a><br><br>"
            )
        };
        let boards = [("Cakes &amp; pies", 0, 0), ("Gifts", 1, 0), ("Ads", 0, 1)];
        format!("<h1>Boards</h1>{}", boards.map(board).concat())
    }

    fn pin(&self, id: u32, board: &str, title: &str, private: &str) -> String {
        let (address, comma) = (format!("https://www.pinterest.com/pin/{id}/"), self.comma);
        let link =
            "<a href=\"https://www.pinterest.com/pin/9/\">https://www.pinterest.com/pin/9/</a>";
        format!(
            "<a href=\"{address}\">{address}</a>\n<br>Title: {title}{comma}\n\
             <br>Details: One,\n<br>Board Name: Gifts\n<br>Three{comma}\n<br>Image: {HASH}{comma}\n\
             <br>Board Id: 1{comma}\n<br>Board Name: {board}{comma}\n<br>Alt Text: No data{comma}\n\
             <br>Canonical Link: {link}{comma}\n<br>Created at: 202{id}/10/13 15:37:47\n\
             <br>Alive: {}\n<br>Private: {private}",
            self.flags[usize::from(id != 6)]
        )
    }

    fn pins(&self) -> [String; 6] {
        let [no, yes] = self.flags;
        [
            self.pin(1, "Cakes &amp; pies", "Phở", no),
            self.pin(2, "Cakes &amp; pies", "No data", no),
            self.pin(3, "Cakes &amp; pies", "Private", yes),
            self.pin(4, "Cakes &amp; pies", "Unclear", "None"),
            self.pin(6, "Gifts", "Deleted", no),
            self.pin(5, "Unlisted", "Stray", no),
        ]
    }
}

pub fn older_page() -> String {
    let blank =
        "<a href=\"https://www.pinterest.comNone\">None</a><br>Title: No data,<br>Image: No data,";
    let (boards, pins) = (OLDER.boards(), OLDER.pins().join("<br><br>"));
    format!("<html><h1>Profile</h1>ada{boards}<h1>Pins</h1>{pins}{blank}<h1>Notes</h1></html>")
}

#[test]
fn both_layouts_of_pinterests_archive_give_the_same_pins() {
    let older = file("pinterest.html", older_page()).unwrap();
    assert_eq!(older.listed(), ["public Cakes & pies", "secret Gifts", "secret Ads"]);
    assert_eq!(
        older.lines().iter().map(|line| line.replace(HASH, "")).collect::<Vec<_>>(),
        [
            "public Cakes & pies:  [PinterestHash()]",
            "public Cakes & pies: Phở [PinterestHash()]",
            "secret Gifts: Deleted [Missing(It had been deleted at Pinterest.)]",
            "secret Cakes & pies (secret): Unclear [PinterestHash()]",
            "secret Cakes & pies (secret): Private [PinterestHash()]",
            "secret Unlisted: Stray [PinterestHash()]",
        ]
    );
    let (shelf, item) = &older.items()[1];
    assert_eq!(shelf.board.description, "Sweet");
    assert_eq!(item.description, "One,\nBoard Name: Gifts\nThree");
    assert_eq!((&*item.link, &*item.alt_text), ("https://www.pinterest.com/pin/9/", ""));
    assert_eq!(date(item.created), "2021-10-13T15:37:47Z");

    let page = |pins: &[String]| {
        format!(
            "<html><div>{}<br></div><div><a href=\"./2.html\">Next</a></div>",
            pins.join("<br><br>")
        )
    };
    let (pins, boards) = (NEWER.pins(), NEWER.boards());
    let newer = zip(&[
        ("2026/start_here.html", b"<html>Start here"),
        ("2026/pins/0001.html", page(&pins[..2]).as_bytes()),
        ("2026/pins/0002.html", page(&pins[2..]).as_bytes()),
        ("2026/boards/0001.html", boards.as_bytes()),
    ]);
    assert_eq!(file("a.zip", newer).unwrap().items(), older.items());
    for again in saved_again(&older_page()) {
        assert_eq!(file("pinterest.html", again).unwrap().items(), older.items());
    }
}

#[test]
fn a_picture_is_sought_at_full_size_first() {
    let addresses = pinterest_addresses("http://mirror/", HASH);
    assert_eq!(addresses[0], format!("http://mirror/originals/aa/bb/cc/{HASH}.jpg"));
    assert_eq!(addresses[9], format!("http://mirror/236x/aa/bb/cc/{HASH}.jpg"));
}

#[test]
fn a_page_that_cannot_be_read_is_reported_and_the_rest_is_read() {
    let page = older_page();
    let archive = zip(&[("pins/0001.html", page.as_bytes()), ("pins/0002.html", b"<p>Cr\xe8me")]);
    let lines = file("a.zip", archive).unwrap().lines();
    assert!(lines.len() == 7 && lines[6].contains("“pins/0002.html” cannot be read"), "{lines:?}");
}

#[test]
fn what_lies_beside_the_archive_is_read_too() {
    let page = older_page();
    let files = [("pinterest.html", page.as_bytes()), ("bulk.csv", crate::sheets::BULK.as_bytes())];
    let alone = file("pinterest.html", &page).unwrap().items().len();
    assert_eq!(file("all.zip", zip(&files)).unwrap().items().len(), alone + 2);
}

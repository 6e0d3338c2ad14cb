use crate::reading::{date, file, saved_again};

pub const BOOKMARKS: &str = r#"<!DOCTYPE NETSCAPE-Bookmark-file-1>
<TITLE>Bookmarks</TITLE>
<DL><p>
  <DT><A HREF="place:sort=8">Most visited</A>
  <DT><H3 ADD_DATE="1400000000">Phở &amp; more</H3>
  <DD>Soups
  <DL><p>
    <DT><A HREF="https://example.com/a?b=1&copy=2" ADD_DATE="1500000000" TAGS="beef,slow food">Bò</A>
    <DD>Two
lines, and <A HREF="https://example.com/aside">an aside</A>
    <DT><H3>North</H3>
    <DL><p><DT><H3>Hanoi</H3><DL><p>
      <DT><A HREF="https://example.com/c" ADD_DATE="1500000000000000">Gà</A>
      <DT><A HREF="https://example.com/c">Gà again</A>
    </DL><p></DL><p>
  </DL><p>
  <DT><H3 GUID="7" PRIVATE="0">Cakes</H3>
  <DL><p>
    <DT><A HREF="https://example.com/d" GUID="8" IMAGE="https://example.com/d.jpg" PRIVATE="0">Lemon</A>
    <DT><A HREF="https://example.com/e" GUID="9" IMAGE="https://example.com/e.jpg" PRIVATE="1">Lime</A>
"#;

#[test]
fn bookmark_folders_become_boards_and_sections() {
    let read = file("saved", BOOKMARKS).unwrap();
    assert_eq!(
        read.lines(),
        [
            "secret Bookmarks: Most visited [Missing(It is not the address of a web page.)]",
            "secret Phở & more: Bò [Page(https://example.com/a?b=1&copy=2)]",
            "secret Phở & more > North / Hanoi: Gà [Page(https://example.com/c)]",
            "secret Phở & more > North / Hanoi: Gà again [Page(https://example.com/c)]",
            "public Cakes:  [Address(https://example.com/d.jpg)]",
            "secret Cakes (secret):  [Address(https://example.com/e.jpg)]",
        ]
    );
    let items = read.items();
    assert_eq!(items[1].0.board.description, "Soups");
    assert_eq!(items[1].1.description, "Two\nlines, and an aside\n\n#beef #slow_food");
    assert_eq!([1, 2].map(|at| date(items[at].1.created)), ["2017-07-14T02:40:00Z"; 2]);
    assert_eq!(items[4].1.description, "Lemon");
    assert_ne!(read.identities()[2], read.identities()[3]);
    for again in saved_again(BOOKMARKS) {
        assert_eq!(file("saved", again).unwrap().items(), items);
    }
}

#[test]
fn a_long_flat_list_that_mentions_pinterest_is_still_bookmarks() {
    let icon = "A".repeat(50_000);
    let link = format!("<DT><A HREF=\"https://www.pinterest.com/\" ICON=\"{icon}\">Pins</A>\n");
    assert_eq!(file("saved", link.repeat(90)).unwrap().collection.count, 90);
}

#[test]
fn a_private_folder_in_a_public_one_stays_secret() {
    let page = r#"<DL><DT><H3 PRIVATE="0">Cakes</H3><DL><DT><H3 PRIVATE="1">Mine</H3>
        <DL><DT><A HREF="https://example.com/a">A</A>"#;
    let lines = file("saved", page).unwrap().lines();
    assert_eq!(lines, ["secret Cakes (secret) > Mine: A [Page(https://example.com/a)]"]);
}

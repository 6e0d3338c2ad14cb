use std::{fs, path::PathBuf};

use crate::reading::{file, saved_again};

#[test]
#[ignore = "needs the sample files"]
fn every_link_in_each_browsers_bookmarks_is_read() {
    let folder = PathBuf::from(std::env::var_os("PINLOFT_TEST_SAMPLES").unwrap()).join("bookmarks");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "html"));
    assert_eq!(paths.len(), 9);
    let mut lines = Vec::new();
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let written = text.split("<A HREF=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        let mut written: Vec<_> = written.map(|link| link.replace("&amp;", "&")).collect();
        let read = file("bookmarks", &text).unwrap();
        let items = read.items();
        let mut links: Vec<_> = items.iter().map(|(_, item)| item.link.clone()).collect();
        links.sort();
        written.sort();
        assert_eq!(links, written, "{path:?}");
        assert!(items.iter().all(|(shelf, item)| shelf.board.secret && !item.title.is_empty()));
        let dated = items.iter().filter(|(_, item)| date_is_likely(item.created)).count();
        let has_date = |line: &&str| line.contains("<A HREF") && line.contains("ADD_DATE");
        assert_eq!(dated, text.lines().filter(has_date).count(), "{path:?}");
        for again in saved_again(&text) {
            assert_eq!(file("bookmarks", again).unwrap().items(), items, "{path:?}");
        }
        lines.extend(read.lines());
    }
    for start in ["Autre Divers > doc: Wikipedia", "Dev > PHP: PHP Sadness", "Unlabeled: Free Lien"]
    {
        assert!(lines.iter().any(|line| line.starts_with(&format!("secret {start}"))), "{start}");
    }
}

fn date_is_likely(time: Option<i64>) -> bool {
    (2000..2030).contains(&(1970 + time.unwrap_or(0) / 31_557_600_000_000))
}

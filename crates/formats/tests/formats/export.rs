use std::io::Read;

use pinloft_formats::{
    Archive, Export, Outlet, Shown,
    manifest::{Board, Date, Pin},
};

use crate::reading::{file, refusal};

const TITLE: &str = "=1+1 <script>\"../x\"";

pub fn archive() -> Vec<u8> {
    let board = |(id, name): (&str, &str)| Board {
        id: id.into(),
        name: name.into(),
        secret: Some(id == "2"),
        sections: vec!["Empty".into(), "nul".into()],
        ..Board::default()
    };
    let boards = [("1", "../Cakes?"), ("2", "cakes")].map(board);
    let (scratch, outlet) = (tempfile::TempDir::new().unwrap(), Outlet::default());
    let mut export = Export::new(scratch.path(), &boards).unwrap();
    let (mut archive, mut documents) = (Archive::new(outlet.clone()), Vec::new());
    let mut add = |path: &str, bytes: &[u8]| {
        let mut file = archive.file(path, 1_700_000_000).unwrap();
        file.write(bytes).unwrap();
        file.finish().unwrap();
    };
    for board in &boards {
        let mut page = export.board(board).unwrap();
        let mut pin = Pin {
            id: format!("{}0", board.id),
            board: board.id.clone(),
            section: Some("nul".into()),
            title: TITLE.into(),
            created: Date(Some(1_700_000_000_000_001)),
            ..Pin::default()
        };
        let (path, preview) = (page.path(&pin, "heic"), page.preview_path(&pin, "jpg"));
        add(&path, board.id.as_bytes());
        add(&preview, b"preview");
        pin.files.push(path);
        page.add(&pin, &[Shown { path: preview, is_clip: false, width: 1, height: 1 }]).unwrap();
        documents.push(page.finish().unwrap());
    }
    for (path, mut file) in documents.into_iter().chain(export.finish().unwrap()) {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        add(&path, &bytes);
    }
    archive.finish().unwrap();
    outlet.take()
}

#[test]
fn an_export_reads_back_and_peoples_text_stays_text() {
    let read = file("export.zip", archive()).unwrap();
    let listed = ["public ../Cakes?", "public ../Cakes? > Empty", "public ../Cakes? > nul"];
    assert_eq!(read.listed()[..3], listed);
    let items = read.items();
    let labels: Vec<_> = items.iter().map(|(_, item)| item.label.as_str()).collect();
    let name = "_nul/=1+1 script .. x";
    let paths =
        [format!("pictures/Cakes/{name} 10.heic"), format!("pictures/cakes (2)/{name} 20.heic")];
    assert_eq!(labels, paths);
    assert_eq!(read.bytes(&paths[1]).unwrap(), b"2");
    assert_eq!((&*items[0].1.title, items[0].1.created), (TITLE, Some(1_700_000_000_000_001)));
    assert!(items[1].0.board.secret);

    let text = |name| String::from_utf8(read.bytes(name).unwrap()).unwrap();
    assert!(text("pins.csv").contains(r#","'=1+1 <script>""../x""","#));
    let page = text("boards/1.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert!(
        page.contains("src=\"../previews/10.jpg\"") && text("index.html").contains("boards/1.html")
    );
    let newer = text("manifest.json").replace("\"version\": 1", "\"version\": 2");
    assert!(refusal(file("manifest.json", newer)).contains("newer Pinloft"));
}

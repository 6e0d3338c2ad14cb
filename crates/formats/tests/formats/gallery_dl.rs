use serde_json::{Value, json};

use crate::reading::{date, file, zip};

const DAYS: [&str; 5] = ["Sun", "Mon", "Tue", "Wed", "Thu"];

pub fn pin(id: u32, number: u32) -> Value {
    json!({
        "category": "pinterest", "id": id.to_string(), "num": number, "title": "",
        "grid_title": format!("Pin {id}"), "description": " Tart ", "alt_text": null, "link": null,
        "created_at": format!("{}, 0{id} Jan 2024 10:00:00 +0000", DAYS[id as usize]),
        "board": {"name": "Cakes", "privacy": "public", "owner": {"username": "ada"}},
    })
}

#[test]
fn a_gallery_dl_download_keeps_boards_sections_and_pins_of_several_pictures() {
    let with = |mut pin: Value, field: &str, value: Value| {
        pin[field] = value;
        pin
    };
    let pins = [
        ("all/1.jpg", pin(1, 1)),
        ("cakes/1.jpg", with(pin(1, 1), "section", json!({"title": "Lemon"}))),
        ("cakes/2a.jpg", pin(2, 10)),
        ("cakes/2b.jpg", pin(2, 2)),
        ("cakes/2c.jpg", pin(2, 1)),
        ("cakes/2d.jpg", pin(2, 3)),
        ("cakes/3.jpg", with(pin(3, 1), "board", json!({"name": "Ads", "privacy": "protected"}))),
        ("cakes/4.jpg", with(pin(4, 1), "board", json!({"name": "Unclear", "privacy": null}))),
        ("cakes/5.jpg", json!({"id": 5, "board": null})),
    ];
    let sidecars = pins.clone().map(|(name, pin)| (format!("{name}.json"), pin.to_string()));
    let mut files: Vec<(&str, &[u8])> = vec![("cakes/6.jpg", b"6"), ("cakes/6.jpg.json", b"{\"id")];
    files.extend(pins.iter().map(|(name, _)| (*name, &b"picture"[..])));
    files.extend(sidecars.iter().map(|(name, pin)| (name.as_str(), pin.as_bytes())));
    let read = file("gallery-dl.zip", zip(&files)).unwrap();
    assert_eq!(
        read.lines(),
        [
            "public Cakes: Pin 2 [File(cakes/2c.jpg), File(cakes/2b.jpg), File(cakes/2d.jpg)]",
            "public Cakes: Pin 2 [File(cakes/2a.jpg)]",
            "public Cakes > Lemon: Pin 1 [File(cakes/1.jpg)]",
            "secret Ads: Pin 3 [File(cakes/3.jpg)]",
            "secret Unclear: Pin 4 [File(cakes/4.jpg)]",
            "secret cakes:  [File(cakes/5.jpg)]",
            "secret cakes: 6 [File(cakes/6.jpg)]",
            "secret cakes: 6.jpg [File(cakes/6.jpg.json)]",
        ]
    );
    let item = &read.items()[2].1;
    assert_eq!((&*item.description, &*date(item.created)), ("Tart", "2024-01-01T10:00:00Z"));
    let archive = file("pinterest.html", crate::pinterest::older_page()).unwrap();
    assert_eq!(read.identities()[2], archive.identities()[1]);
}

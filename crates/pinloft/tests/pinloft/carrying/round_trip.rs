use std::{fs, num::NonZero, path::Path};

use base64::prelude::*;
use pinloft_formats::{Collection, Options, Source, Whose};
use serde_json::{Value, json};

use super::{boards, command, folder, import, original, outline, pins, png};
use crate::{
    client::{Answer, Client, text},
    server::{Server, printed},
};

fn in_zip(zip: &Path, name: &str) -> Vec<u8> {
    let (scratch, whose) = (zip.parent().unwrap().into(), Whose::Likely(String::new()));
    let options = Options { scratch, whose, pictures_per_pin: NonZero::<usize>::MAX };
    let (read, mut bytes) = (Collection::read(&Source::Path(zip.into()), &options), Vec::new());
    read.unwrap().copy(name, &mut bytes, 1 << 30).unwrap();
    bytes
}

fn manifest(zip: &Path) -> Value {
    serde_json::from_slice(&in_zip(zip, "manifest.json")).unwrap()
}

/// All that the manifest says, apart from what names things on one site.
fn contents(zip: &Path) -> Value {
    let mut manifest = manifest(zip);
    for list in ["boards", "pins"] {
        for record in manifest[list].as_array_mut().unwrap() {
            record["files"] = record["files"].as_array().map(Vec::len).into();
            record
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !["id", "origin", "board", "author"].contains(&&**key));
        }
    }
    manifest
}

fn collect(ada: &Client) {
    let cakes = json!({"name": "Cakes / Phở?", "description": "Two\nlines"});
    let cakes = text(&ada.post("/v5/boards", cakes).is(201)["id"]);
    let [gifts, _] =
        [("Gifts", "SECRET"), ("Empty", "PUBLIC")].map(|(name, is)| ada.board(name, is));
    let section =
        |name| ada.post(&format!("/v5/boards/{cakes}/sections"), json!({"name": name})).is(201);
    let [_, sour, sweet] = ["Unused", "Sour", "Sweet"].map(section);
    let [a, b, c] = ["=A", "B", "<C>"].map(|title| ada.pin(&cakes, title));
    let words = json!({
        "description": "Zest,\n\"lots\"", "alt_text": "Yellow", "link": "https://example.com/?a=1&b",
        "board_section_id": sweet["id"],
    });
    ada.patch(&format!("/v5/pins/{a}"), words).is(200);
    ada.patch(&format!("/v5/pins/{b}"), json!({"board_section_id": sour["id"]})).is(200);
    assert!(ada.post(&format!("/v5/pins/{c}/reorder"), json!({})).status < 300);
    assert!(ada.post(&format!("/v5/boards/{cakes}/reorder"), json!({})).status < 300);
    let slide = |seed| {
        let (data, title) = (BASE64_STANDARD.encode(png(seed)), format!("Side {seed}"));
        json!({"content_type": "image/png", "data": data, "title": title})
    };
    let slides = json!({"source_type": "multiple_image_base64", "items": ([1, 2, 3].map(slide)), "index": 1});
    ada.post("/v5/pins", json!({"board_id": gifts, "title": "Watch", "media_source": slides}))
        .is(201);
    ada.delete(&format!("/v5/pins/{}", ada.pin(&gifts, "Deleted"))).is(204);
}

#[test]
fn an_account_that_is_exported_and_imported_into_an_empty_site_is_the_same() {
    let (mut old, new, files) = (Server::start(), Server::start(), folder(&[]));
    let (ada, moved) = (old.person("ada"), new.person("ada"));
    collect(&ada);
    let expected =
        ["PUBLIC Cakes / Phở?: <C>, Sour/B, Sweet/=A", "PUBLIC Empty: ", "SECRET Gifts: Watch"];
    assert_eq!(outline(&ada), expected);
    let uploads = |person: &Client| -> Vec<_> {
        let all = pins(person, &boards(person)[0]).into_iter();
        all.map(|pin| (original(person, &pin), pin["created_at"].clone())).collect()
    };
    let before = uploads(&ada);
    let export = |server: &Server, name: &str| {
        let mut command = command(server, files.path(), &format!("export {name} --user ada"));
        assert!(printed(command.output().unwrap()).ends_with("Boards: 3. Pins: 4."));
        files.path().join(name)
    };
    old.kill();
    let first = export(&old, "old.zip");

    assert_eq!(import(&new, &files, "old.zip --user ada"), "4 added, 0 already here, 0 failed.");
    assert_eq!((outline(&moved), uploads(&moved)), (expected.map(String::from).into(), before));
    let second = export(&new, "new.zip");
    assert_eq!(contents(&second), contents(&first));
    assert_eq!(manifest(&first)["boards"][0]["sections"], json!(["Unused", "Sour", "Sweet"]));
    let carousel = &manifest(&second)["pins"][3];
    assert_eq!(
        (&carousel["front"], &carousel["captions"][2]["title"]),
        (&json!(1), &json!("Side 3"))
    );
    let files_of = carousel["files"].as_array().unwrap().iter();
    assert!(files_of.map(|file| in_zip(&second, &text(file))).eq([1, 2, 3].map(png)));
    for server in [&old, &new] {
        assert_eq!(
            import(server, &files, "old.zip --user ada"),
            "0 added, 4 already here, 0 failed."
        );
    }
}

#[test]
fn a_download_has_clean_copies_of_other_peoples_pictures_and_only_what_is_ones_own_to_take() {
    let (server, files) = (Server::start(), folder(&[]));
    let [ada, bo] = ["ada", "bo"].map(|name| server.person(name).signed_in(name));
    let shared = bo.board("Shared", "SECRET");
    let upload = [png(1), b"where I live".into()].concat();
    Answer::to(bo.upload(&shared, "His", upload.clone())).is(201);
    let download = |person: &Client, address: &str| {
        let (answer, zip) = (person.get(address), files.path().join("download.zip"));
        assert_eq!((answer.status, answer.header("content-type")), (200, "application/zip"));
        fs::write(&zip, answer.body).unwrap();
        let pin = |pin: &Value| (text(&pin["title"]), in_zip(&zip, &text(&pin["files"][0])));
        manifest(&zip)["pins"].as_array().unwrap().iter().map(pin).collect::<Vec<_>>()
    };
    let board = format!("/board/{shared}/export");
    ada.get(&board).is(404);
    bo.put(&format!("/v5/boards/{shared}/members/ada")).is(204);
    ada.post(&format!("/v5/boards/{shared}/join"), json!({})).is(200);
    Answer::to(ada.upload(&shared, "Hers", png(2))).is(201);

    assert_eq!(download(&ada, "/settings/export.zip"), [("Hers".into(), png(2))]);
    let [_, (title, copy)] = &download(&ada, &board)[..] else { panic!() };
    assert!(title == "His" && !copy.windows(5).any(|word| word == b"where"));
    assert_eq!(download(&bo, "/settings/export.zip")[1], ("His".into(), upload));
}

#[test]
fn a_board_that_has_changed_since_shows_no_secret_pin_to_anyone() {
    let (server, files) = (Server::start(), folder(&[("Cakes/a.png", png(1))]));
    let ada = server.person("ada");
    let board = ada.board("Open", "PUBLIC");
    let pin = ada.pin(&board, "Lemon");
    let zip = folder(&[]);
    printed(command(&server, zip.path(), "export old.zip --user ada").output().unwrap());
    ada.patch(&format!("/v5/boards/{board}"), json!({"name": "Shut", "privacy": "SECRET"})).is(200);
    ada.delete(&format!("/v5/pins/{pin}")).is(204);
    import(&server, &zip, "old.zip --user ada");
    assert_eq!(outline(&ada), ["SECRET Shut: Lemon"]);

    import(&server, &files, ". --user ada");
    let cakes = boards(&ada).into_iter().find(|board| board["name"] == "Cakes").unwrap();
    let path = format!("/v5/boards/{}", text(&cakes["id"]));
    assert!(ada.post(&format!("{path}/guest_link"), json!({})).status < 300);
    import(&server, &folder(&[("Cakes/b.png", png(2))]), ". --user ada");
    assert_eq!(ada.each(&format!("{path}/pins"), "title"), ["a"]);
    assert!(outline(&ada).contains(&"SECRET Cakes (secret): b".into()));
}

#[test]
fn another_sites_ids_and_dates_are_not_taken_for_ones_own() {
    let (server, files) = (Server::start(), folder(&[("a.png", png(1))]));
    let ada = server.person("ada");
    ada.pin(&ada.board("Cakes", "SECRET"), "Mine");
    printed(command(&server, files.path(), "export own.zip --user ada").output().unwrap());
    let mut other = manifest(&files.path().join("own.zip"));
    other["boards"][0]["origin"] = json!("elsewhere");
    other["boards"][0]["sections"] = json!(["Unused"]);
    (other["pins"][0]["title"], other["pins"][0]["files"]) = (json!("Theirs"), json!(["a.png"]));
    let files = folder(&[("a.png", png(1)), ("manifest.json", other.to_string().into())]);
    assert_eq!(import(&server, &files, ". --user ada"), "1 added, 0 already here, 0 failed.");
    let sections = format!("/v5/boards/{}/sections", text(&boards(&ada)[0]["id"]));
    assert_eq!(ada.each(&sections, "name"), ["Unused"]);
}

use reqwest::Method;
use serde_json::json;

use super::{boards, command, folder, import, original, outline, pins, png, zip};
use crate::{
    client::{Client, text},
    server::{Server, eventually, refusal},
};

#[test]
fn a_folder_is_imported_once_with_a_server_or_without_and_failures_are_named() {
    let mut server = Server::start();
    let ada = server.person("ada");
    ada.pin(&ada.board("Cakes", "PUBLIC"), "Mine");
    let files = folder(&[
        ("in/Bikes/10.png", png(1)),
        ("in/Bikes/2.png", png(2)),
        ("in/Bikes/Old/3.png", png(3)),
        ("in/Bikes/broken.png", b"Not a picture".into()),
        ("in/Cakes/Lemon.png", png(4)),
    ]);
    let report = import(&server, &files, "in --user ada");
    assert!(report.starts_with("Failed: Bikes/broken.png: The file is not a picture"), "{report}");
    assert!(report.ends_with("4 added, 0 already here, 1 failed."), "{report}");
    eventually(|| ada.each("/v5/search/pins?query=lemon", "title") == ["Lemon"]);

    server.kill();
    std::fs::write(files.path().join("in/Bikes/broken.png"), png(5)).unwrap();
    assert_eq!(import(&server, &files, "in --user ada"), "1 added, 4 already here, 0 failed.");
    server.start_again();
    let ada = Client { token: ada.token, ..server.stranger() };
    let expected = [
        "SECRET Bikes: 2, 10, broken, Old/3",
        "SECRET Cakes (secret): Lemon",
        "PUBLIC Cakes: Mine",
    ];
    assert_eq!(outline(&ada), expected);

    let bikes = &boards(&ada)[0];
    assert_eq!(original(&ada, &pins(&ada, bikes)[0]), png(2));
    let bikes = format!("/v5/boards/{}", text(&bikes["id"]));
    ada.patch(&bikes, json!({"name": "Cycles"})).is(200);
    assert_eq!(import(&server, &files, "in --user ada"), "0 added, 5 already here, 0 failed.");
    ada.delete(&bikes).is(204);
    assert_eq!(import(&server, &files, "in --user ada"), "4 added, 1 already here, 0 failed.");
    assert_eq!(outline(&ada), expected);
}

#[test]
fn a_gallery_dl_download_keeps_dates_and_long_text_and_is_news_to_no_follower() {
    let server = Server::start();
    let [ada, bo] = ["ada", "bo"].map(|name| server.person(name));
    bo.post("/v5/user_account/following/ada", json!({})).is(200);
    let mine = ada.board("Mine", "PUBLIC");
    ada.pin(&mine, "Before");
    eventually(|| bo.each("/v5/feed", "title") == ["Before"]);

    let long = format!("@bo {}", "ở".repeat(900));
    let sidecar = |id: u32, privacy: &str, link: &str| {
        let pin = json!({
            "id": id.to_string(), "title": format!("Pin {id}"), "description": long, "link": link,
            "created_at": format!("{id} Jan 2020 10:00:00 +0000"), "section": {"title": "Sour"},
            "board": {"name": privacy, "privacy": privacy},
        });
        pin.to_string().into_bytes()
    };
    let archive = zip(&[
        ("1.png", png(1)),
        ("1.png.json", sidecar(1, "public", "https://example.com/a")),
        ("2.png", png(2)),
        ("2.png.json", sidecar(2, "public", "javascript:alert(1)")),
        ("3.png", png(3)),
        ("3.png.json", sidecar(3, "protected", "")),
    ]);
    let files = folder(&[("download", archive)]);
    assert_eq!(
        import(&server, &files, "download --user ada"),
        "3 added, 0 already here, 0 failed."
    );
    assert_eq!(
        outline(&ada)[..2],
        ["PUBLIC public: Sour/Pin 2, Sour/Pin 1", "SECRET protected: Sour/Pin 3"]
    );
    let [second, first] = &pins(&ada, &boards(&ada)[0])[..] else { panic!() };
    assert!(text(&first["created_at"]).starts_with("2020-01-01T10:00:00"));
    assert_eq!(
        (text(&first["description"]), text(&first["link"])),
        (long, "https://example.com/a".into())
    );
    assert!(
        second["link"].is_null() && text(&second["description"]).ends_with("\njavascript:alert(1)")
    );
    let edit = json!({"title": "Renamed", "description": first["description"]});
    ada.patch(&format!("/v5/pins/{}", text(&first["id"])), edit).is(200);

    ada.pin(&mine, "After");
    eventually(|| bo.each("/v5/feed", "title").contains(&"After".into()));
    assert!(!bo.each("/v5/feed", "title").contains(&"Pin 2".into()));
    assert_eq!(bo.get("/v5/notifications/unread").is(200)["unread_count"], 0);
}

#[test]
fn an_admin_brings_over_everyone_from_pinry_with_their_passwords() {
    let server = Server::start();
    let ada = server.person("ada");
    let names = [1, 2, 3, 4].map(|number| (format!("static/media/a/{number}.png"), png(number)));
    let files = folder(&names.each_ref().map(|(name, bytes)| (name.as_str(), bytes.clone())));
    let database = rusqlite::Connection::open(files.path().join("production.db")).unwrap();
    database.execute_batch(include_str!("../../../../formats/tests/formats/pinry.sql")).unwrap();

    assert_eq!(
        import(&server, &files, ". --user ada --everyone"),
        "bo.b is named bo_b here.\ncy cannot sign in until their password is reset.\n\
         6 added, 0 already here, 0 failed."
    );
    assert_eq!(
        import(&server, &files, ". --user ada --everyone"),
        "0 added, 6 already here, 0 failed."
    );
    let mut hers = outline(&ada);
    hers.sort();
    assert_eq!(
        hers,
        ["PUBLIC Cakes: ", "PUBLIC Unsorted: ", "SECRET Cakes (secret): ", "SECRET Gifts: "]
    );
    let his = server.stranger().signed_in("bo_b").get("/bo_b/").text();
    assert!(his.contains("Bikes") && his.contains("Unsorted (secret)"));
    for form in [
        [("login", "bo_b"), ("password", "wrong horse")],
        [("login", "cy"), ("password", "correct horse")],
    ] {
        let answer =
            server.stranger().request(Method::POST, "/sign-in").form(&form).send().unwrap();
        assert!(answer.status().is_client_error());
    }
}

#[test]
fn an_archive_that_climbs_out_or_unpacks_past_the_limit_adds_nothing() {
    let server = Server::start();
    let ada = server.person("ada");
    let mut climbing = zip(&[("Cakes/1.png", png(1)), ("xx/2.png", png(2))]);
    let mut swelling = climbing.clone();
    while let Some(at) = climbing.windows(3).position(|name| name == b"xx/") {
        climbing[at..at + 2].copy_from_slice(b"..");
    }
    let record = swelling.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    swelling[record + 24..][..4].copy_from_slice(&(2_u32 << 30).to_le_bytes());
    let files = folder(&[("climbing.zip", climbing), ("swelling.zip", swelling)]);
    for (file, cause) in [
        ("climbing.zip", "leads out of the archive"),
        ("swelling.zip", "unpacks past the limit"),
        ("absent.zip", "absent.zip” cannot be read"),
    ] {
        let mut command = command(&server, files.path(), &format!("import {file} --user ada"));
        assert!(refusal(command.output().unwrap()).contains(cause), "{file}");
    }
    assert!(boards(&ada).is_empty() && server.scratch_files().is_empty());
}

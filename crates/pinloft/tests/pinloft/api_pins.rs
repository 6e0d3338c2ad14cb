use std::{
    io::{Read, Write},
    net::TcpStream,
};

use base64::prelude::*;
use serde_json::json;

use crate::{
    client::{Answer, picture, text},
    server::{Server, eventually},
};

#[test]
fn a_pin_is_made_from_base64_however_it_was_written() {
    let server = Server::start();
    let ada = server.person("ada");
    let board = ada.board("Cakes", "PUBLIC");
    let file = picture(1, 700, 350);
    let plain = BASE64_STANDARD.encode(&file);
    let lines: Vec<_> = plain.as_bytes().chunks(76).map(String::from_utf8_lossy).collect();
    let post = |data: &str| {
        let source =
            json!({"source_type": "image_base64", "content_type": "image/jpeg", "data": data});
        let link = "https://example.com/a";
        ada.post(
            "/v5/pins",
            json!({"board_id": board, "link": link, "title": null, "media_source": source}),
        )
    };
    for data in [
        plain.clone(),
        lines.join("\r\n"),
        BASE64_STANDARD_NO_PAD.encode(&file),
        format!("data:image/png;base64,{plain}"),
    ] {
        let pin = post(&data).is(201);
        assert_eq!((&pin["title"], &pin["is_owner"]), (&json!(null), &json!(true)));
        let sizes = ["150x150", "400x300", "600x", "1200x"].map(|size| {
            let image = &pin["media"]["images"][size];
            ada.get(&text(&image["url"])).is(200);
            json!([image["width"], image["height"]])
        });
        assert_eq!(json!(sizes), json!([[150, 150], [400, 300], [600, 300], [700, 350]]));
    }
    post("not base64!").refuses(400, "not base64");
    post("").refuses(400, "empty");
}

#[test]
fn a_refused_upload_leaves_nothing_behind() {
    let server = Server::start();
    let ada = server.person("ada");
    let board = ada.board("Cakes", "PUBLIC");
    Answer::to(ada.upload(&board, "", b"<!doctype html><p>".into())).refuses(400, "web page");
    Answer::to(ada.upload(&board, &"x".repeat(101), picture(1, 8, 8))).refuses(400, "title");
    Answer::to(ada.upload("1", "", picture(1, 8, 8))).refuses(404, "Board not found");
    Answer::to(ada.upload("", "", picture(1, 8, 8))).refuses(400, "board_id");
    assert!(server.picture_files().is_empty());
    assert!(server.scratch_files().is_empty());
}

#[test]
fn pins_are_edited_ordered_and_moved() {
    let server = Server::start();
    let ada = server.person("ada");
    let (board, other) = (ada.board("Cakes", "PUBLIC"), ada.board("Pies", "PUBLIC"));
    let [a, b, c] = ["a", "b", "c"].map(|title| ada.pin(&board, title));
    let titles = |board: &str| ada.each(&format!("/v5/boards/{board}/pins"), "title");
    ada.post(&format!("/v5/pins/{c}/reorder"), json!({"after_id": b})).is(204);
    assert_eq!(titles(&board), ["b", "c", "a"]);
    ada.post("/v5/pins/move", json!({"pin_ids": [a, b], "board_id": other})).is(204);
    assert_eq!((titles(&board), titles(&other).concat()), (vec!["c".into()], "ab".into()));

    let path = format!("/v5/pins/{c}");
    ada.patch(&path, json!({"title": "x", "link": "javascript:alert(1)"})).refuses(400, "http");
    assert_eq!(ada.patch(&path, json!({"alt_text": "A cake"})).is(200)["title"], "c");
    let pin = ada.patch(&path, json!({"title": null})).is(200);
    assert_eq!((&pin["title"], &pin["alt_text"]), (&json!(null), &json!("A cake")));
    assert_eq!(ada.get("/v5/user_account").is(200)["pin_count"], 3);
}

#[test]
fn emptying_the_trash_removes_only_files_that_nothing_else_uses() {
    let server = Server::start();
    let ada = server.person("ada");
    let board = ada.board("Cakes", "PUBLIC");
    let copied = ada.pin(&board, "copied");
    let kept = server.picture_files();
    let copy = ada.post(&format!("/v5/pins/{copied}/save"), json!({"board_id": board})).is(201);
    let both = json!({"pin_ids": [copied, ada.pin(&board, "alone")]});
    ada.post("/v5/pins/delete", both.clone()).is(204);
    ada.post("/v5/pins/restore", both.clone()).is(204);
    assert_eq!(ada.all("/v5/pins").len(), 3);
    ada.post("/v5/pins/delete", both.clone()).is(204);
    ada.delete("/v5/trash").is(204);
    ada.post("/v5/pins/restore", both).refuses(404, "Pin not found");
    eventually(|| server.picture_files() == kept);
    ada.get(&text(&copy["media"]["images"]["600x"]["url"])).is(200);
}

#[test]
fn an_upload_that_is_too_large_is_refused_before_it_is_sent() {
    let server = Server::start();
    let token = server.person("ada").token.unwrap();
    for (kind, limit) in [("application/json", "128 MiB"), ("multipart/form-data", "512 MiB")] {
        let mut stream = TcpStream::connect(server.url.replace("http://", "")).unwrap();
        let head = format!(
            "POST /v5/pins HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n\
             Connection: close\r\nContent-Type: {kind}\r\nContent-Length: 999999999\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 400") && answer.contains(limit), "{answer}");
    }
}

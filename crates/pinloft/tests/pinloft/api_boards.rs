use serde_json::json;

use crate::{client::text, server::Server};

#[test]
fn a_board_is_made_changed_listed_and_brought_back() {
    let server = Server::start();
    let ada = server.person("ada");
    let new = json!({"name": "Phở bò", "description": null, "privacy": "SECRET"});
    let board = ada.post("/v5/boards", new).is(201);
    assert_eq!((&board["owner"]["username"], &board["pin_count"]), (&json!("ada"), &json!(0)));
    let (soup, cakes) = (text(&board["id"]), ada.board("Cakes", "PUBLIC"));
    ada.post("/v5/boards", json!({"name": "CAKES"})).refuses(409, "already a board named");
    assert_eq!(ada.each("/v5/boards?privacy=SECRET", "name"), ["Phở bò"]);

    ada.post(&format!("/v5/boards/{cakes}/reorder"), json!({"after_id": soup})).is(204);
    assert_eq!(ada.each("/v5/boards", "name"), ["Phở bò", "Cakes"]);
    let path = format!("/v5/boards/{soup}");
    let changed = ada.patch(&path, json!({"description": "Hot", "is_archived": true})).is(200);
    assert_eq!((&changed["privacy"], &changed["description"]), (&json!("SECRET"), &json!("Hot")));
    assert_eq!(ada.each("/v5/boards?is_archived=False", "name"), ["Cakes"]);

    let pin = ada.pin(&soup, "Broth");
    ada.delete(&path).is(204);
    assert_eq!(ada.get(&path).is(404), json!({"code": 40, "message": "Board not found."}));
    assert_eq!(ada.all("/v5/trash")[0]["board"]["name"], "Phở bò");
    let restored = ada.post(&format!("{path}/restore"), json!({})).is(200);
    assert!(text(&restored["media"]["image_cover_url"]).ends_with(&pin));
    assert_eq!(
        ada.post(&format!("{path}/merge"), json!({"into_id": cakes})).is(200)["pin_count"],
        1
    );
}

#[test]
fn what_pinterest_would_hide_is_made_secret() {
    let server = Server::start();
    let ada = server.person("ada");
    for new in
        [json!({"name": "a", "privacy": "PROTECTED"}), json!({"name": "b", "is_ads_only": true})]
    {
        assert_eq!(ada.post("/v5/boards", new).is(201)["privacy"], "SECRET");
    }
    ada.post("/v5/boards", json!({"name": "c", "privacy": "private"})).refuses(400, "privacy");
}

#[test]
fn sections_hold_pins_and_give_them_back() {
    let server = Server::start();
    let ada = server.person("ada");
    let board = ada.board("Kitchen", "PUBLIC");
    let sections = format!("/v5/boards/{board}/sections");
    let [pans, pots] = ["Pans", "Pots"]
        .map(|name| text(&ada.post(&sections, json!({"name": name})).is(201)["id"]));
    ada.post(&format!("{sections}/{pots}/reorder"), json!({})).is(204);
    ada.patch(&format!("{sections}/{pans}"), json!({"name": "Woks"})).is(200);
    assert_eq!(ada.each(&sections, "name"), ["Pots", "Woks"]);

    let pin = format!("/v5/pins/{}", ada.pin(&board, "Wok"));
    ada.patch(&pin, json!({"board_section_id": pans})).is(200);
    assert_eq!(ada.patch(&pin, json!({"board_id": board})).is(200)["board_section_id"], pans);
    ada.post(&format!("{sections}/{pans}/merge"), json!({"into_id": pots})).is(204);
    assert_eq!(ada.each(&format!("{sections}/{pots}/pins"), "title"), ["Wok"]);
    ada.delete(&format!("{sections}/{pots}")).is(204);
    assert!(ada.get(&pin).is(200)["board_section_id"].is_null());
}

#[test]
fn a_bad_request_is_told_its_cause() {
    let server = Server::start();
    let ada = server.person("ada");
    server.stranger().get("/v5/boards").refuses(401, "Authentication failed");
    ada.get("/v5/boards?page_size=251").refuses(400, "1 to 250");
    ada.get("/v5/boards?page_size=x").refuses(400, "page_size");
    ada.get("/v5/boards?bookmark=x").refuses(400, "bookmark");
    ada.get("/v5/boards/1e3").refuses(400, "digits");
    ada.get("/v5/boards/99999999999999999999999").refuses(404, "Board not found");
    ada.post("/v5/boards", json!({})).refuses(400, "name");
    ada.post("/v5/boards", json!({"name": "x".repeat(181)})).refuses(400, "limit is 180");
    ada.post("/v5/boards", json!({"name": "\u{200b} "})).refuses(400, "cannot be empty");
    ada.patch("/v5/user_account", json!({"email": "a@b.c"})).refuses(400, "JSON is wrong: email");
    ada.get("/v5/ad_accounts").refuses(404, "no such operation");
    ada.put("/v5/boards").refuses(405, "no such operation");
}

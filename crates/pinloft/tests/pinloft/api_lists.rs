use std::{thread::sleep, time::Duration};

use serde_json::json;

use crate::{
    client::text,
    server::{Server, eventually},
};

#[test]
fn pins_are_listed_by_pinterests_filters() {
    let server = Server::start();
    let ada = server.person("ada");
    let (open, secret) = (ada.board("Cakes", "PUBLIC"), ada.board("Diary", "SECRET"));
    let parent = ada.pin(&open, "own");
    ada.pin(&secret, "private");
    let repin = json!({"board_id": open, "board_section_id": "", "parent_pin_id": parent, "title": "repin"});
    assert_eq!(ada.post("/v5/pins", repin).is(201)["parent_pin_id"], parent);
    for (query, titles) in [
        ("pin_filter=exclude_native", "repin"),
        ("pin_filter=exclude_repins", "private own"),
        ("pin_filter=has_been_promoted", ""),
        ("pin_type=PRIVATE", "private"),
        ("creative_types=VIDEO&creative_types=REGULAR", "repin private own"),
        ("creative_types=CAROUSEL", ""),
    ] {
        assert_eq!(ada.each(&format!("/v5/pins?{query}"), "title").join(" "), titles, "{query}");
    }
    ada.get("/v5/pins?creative_types=CAKE").refuses(400, "CAKE");
    let pins = ada.all(&format!("/v5/boards/{open}/pins?pin_metrics=True"));
    assert_eq!(pins[1]["pin_metrics"]["lifetime_metrics"]["save"], 1);
}

#[test]
fn a_board_says_when_its_pins_last_changed() {
    let server = Server::start();
    let ada = server.person("ada");
    let (from, to) = (ada.board("Cakes", "PUBLIC"), ada.board("Pies", "PUBLIC"));
    let modified =
        |id: &str| text(&ada.get(&format!("/v5/boards/{id}")).is(200)["board_pins_modified_at"]);
    let made = modified(&from);
    // Times are given to the second.
    sleep(Duration::from_secs(1));
    let pin = ada.pin(&from, "Lemon");
    let added = modified(&from);
    assert!(added > made);
    sleep(Duration::from_secs(1));
    ada.patch(&format!("/v5/pins/{pin}"), json!({"board_id": to, "board_section_id": ""})).is(200);
    eventually(|| modified(&from) > added && modified(&to) > added);
}

#[test]
fn following_includes_what_it_implies_unless_asked_not_to() {
    let server = Server::start();
    let [ada, bo, cy, di] = ["ada", "bo", "cy", "di"].map(|name| server.person(name));
    let [left_out, ..] = ["B1", "B2", "B3", "B4"].map(|name| bo.board(name, "PUBLIC"));
    bo.board("Diary", "SECRET");
    ada.post("/v5/user_account/following/bo", json!({})).is(200);
    ada.delete(&format!("/v5/boards/{left_out}/follow")).is(204);
    for (owner, name) in [(&cy, "C1"), (&cy, "C2"), (&di, "D1")] {
        ada.put(&format!("/v5/boards/{}/follow", owner.board(name, "PUBLIC"))).is(204);
    }
    let listed = |path: &str, field| ada.each(&format!("/v5/user_account/following{path}"), field);
    assert_eq!(listed("/boards", "name"), ["D1", "C2", "C1", "B4", "B3", "B2"]);
    assert_eq!(listed("/boards?explicit_following=true", "name"), ["D1", "C2", "C1"]);
    assert_eq!(listed("?explicit_following=true", "username"), ["bo"]);
    let mut people = listed("", "username");
    people[1..].sort();
    assert_eq!(people, ["bo", "cy", "di"]);
}

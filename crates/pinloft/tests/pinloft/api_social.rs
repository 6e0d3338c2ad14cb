use serde_json::json;

use crate::{
    client::text,
    server::{Server, eventually},
};

#[test]
fn two_people_follow_repin_like_and_comment() {
    let server = Server::start();
    let (ada, bo) = (server.person("ada"), server.person("bo"));
    let (cakes, pies) = (ada.board("Cakes", "PUBLIC"), ada.board("Pies", "PUBLIC"));
    let (lemon, _) = (ada.pin(&cakes, "Lemon cake #citrus"), ada.pin(&pies, "Plum pie"));
    assert_eq!(bo.get("/v5/feed").is(200)["source"], "explore");
    assert_eq!(bo.post("/v5/user_account/following/ADA", json!({})).is(200)["username"], "ada");
    assert_eq!(bo.each("/v5/feed", "title"), ["Plum pie", "Lemon cake #citrus"]);
    bo.delete(&format!("/v5/boards/{pies}/follow")).is(204);
    assert_eq!(bo.each("/v5/feed", "id"), [lemon.as_str()]);
    assert_eq!(ada.each("/v5/user_account/followers", "username"), ["bo"]);

    let pin = format!("/v5/pins/{lemon}");
    let repin = bo.post(&format!("{pin}/save"), json!({"board_id": bo.board("Mine", "PUBLIC")}));
    assert_eq!(repin.is(201)["parent_pin_id"], lemon);
    assert_eq!(bo.each(&format!("{pin}/already_saved"), "id"), [text(&repin.is(201)["id"])]);
    bo.put(&format!("{pin}/like")).is(204);
    assert_eq!(bo.each("/v5/user_account/likes", "id"), [lemon.as_str()]);
    let comments = format!("{pin}/comments");
    let comment = text(&bo.post(&comments, json!({"text": "Yum"})).is(201)["id"]);
    ada.post(&comments, json!({"text": "Thanks @bo", "parent_comment_id": comment})).is(201);
    assert_eq!(bo.each(&format!("/v5/comments/{comment}/replies"), "text"), ["Thanks @bo"]);
    ada.patch(&format!("/v5/comments/{comment}"), json!({"text": "No"})).refuses(403, "author");
    let counts = &ada.get(&format!("{pin}?pin_metrics=true")).is(200)["pin_metrics"];
    assert_eq!(counts["lifetime_metrics"], json!({"save": 1, "reaction": 1, "comment": 2}));

    assert_eq!(ada.each("/v5/notifications", "type"), ["comment", "like", "repin", "follow"]);
    assert_eq!(bo.each("/v5/notifications", "type"), ["mention"]);
    assert_eq!(ada.get("/v5/notifications/unread").is(200)["unread_count"], 4);
    ada.post("/v5/notifications/read", json!({})).is(204);
    assert_eq!(ada.get("/v5/notifications/unread").is(200)["unread_count"], 0);

    ada.put("/v5/user_account/blocks/bo").is(204);
    bo.get(&pin).refuses(404, "Pin not found");
    assert!(ada.all("/v5/notifications").is_empty() && ada.all(&comments).is_empty());
    ada.delete("/v5/user_account/blocks/bo").is(204);
    assert_eq!(bo.get("/v5/users/ada").is(200)["follower_count"], 0);
}

#[test]
fn a_removed_members_pins_stay_and_their_access_ends() {
    let server = Server::start();
    let (ada, bo) = (server.person("ada"), server.person("bo"));
    let id = ada.board("Party", "SECRET");
    let board = format!("/v5/boards/{id}");
    ada.put(&format!("{board}/members/bo")).is(204);
    assert_eq!(bo.each("/v5/user_account/invitations", "name"), ["Party"]);
    bo.get(&board).is(404);
    assert_eq!(bo.post(&format!("{board}/join"), json!({})).is(200)["collaborator_count"], 1);
    let (hers, his) = (ada.pin(&id, "Hats"), bo.pin(&id, "Bunting"));
    bo.delete(&format!("/v5/pins/{hers}")).is(403);
    ada.delete(&format!("{board}/members/bo")).is(204);
    bo.get(&format!("/v5/pins/{his}")).is(404);
    assert_eq!(ada.each(&format!("{board}/pins"), "title"), ["Bunting", "Hats"]);
}

#[test]
fn search_covers_ones_own_or_everything() {
    let server = Server::start();
    let (ada, bo) = (server.person("ada"), server.person("bo"));
    ada.pin(&ada.board("Soups", "PUBLIC"), "Phở bò #noodles");
    bo.pin(&bo.board("Dinner", "SECRET"), "Pho at home");
    eventually(|| bo.all("/v5/search/partner/pins?term=pho").len() == 2);
    assert_eq!(bo.each("/v5/search/pins?query=pho", "title"), ["Pho at home"]);
    assert_eq!(ada.each("/v5/search/partner/pins?term=%22pho(", "title"), ["Phở bò #noodles"]);
    assert_eq!(bo.each("/v5/search/partner/boards?term=soup", "name"), ["Soups"]);
    assert_eq!(bo.each("/v5/search/boards", "name"), ["Dinner"]);
    assert_eq!(bo.each("/v5/search/users?query=ada", "username"), ["ada"]);
    assert_eq!(bo.each("/v5/search/hashtags?query=noo", "name"), ["noodles"]);
    assert_eq!(bo.get("/v5/search/suggestions?query=hom").is(200)["phrases"], json!(["home"]));
}

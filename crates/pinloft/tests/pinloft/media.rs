use reqwest::Method;
use serde_json::json;

use crate::{
    client::{Answer, Client, picture, text},
    server::Server,
};

#[test]
fn only_the_uploader_gets_the_original_and_only_public_pictures_may_be_shared() {
    let server = Server::start();
    let (ada, bo) = (server.person("ada"), server.person("bo"));
    let (board, file) = (ada.board("Cakes", "PUBLIC"), picture(1, 40, 30));
    let pin = Answer::to(ada.upload(&board, "", file.clone())).is(201);
    let address = text(&pin["media"]["images"]["600x"]["url"]);
    let original = address.replace("600x", "original");
    let public = server.stranger().get(&address);
    assert_eq!(public.header("cache-control"), "public, max-age=60, s-maxage=55");
    assert_eq!(ada.get(&original).body, file);
    assert!(ada.get(&original).header("cache-control").starts_with("private"));
    bo.get(&original).is(404);

    let save = format!("/v5/pins/{}/save", text(&pin["id"]));
    let repin = bo.post(&save, json!({"board_id": bo.board("Mine", "SECRET")})).is(201);
    let copy = text(&repin["media"]["images"]["600x"]["url"]);
    bo.get(&copy.replace("600x", "original")).is(404);
    let download = bo.get(&format!("{}&download", copy.replace("600x", "full")));
    assert!(download.header("content-disposition").starts_with("attachment"));
    assert!(download.header("cache-control").starts_with("private"));

    let revalidate = |person: &Client| {
        let request = person.request(Method::GET, &address);
        Answer::to(request.header("if-none-match", public.header("etag")))
    };
    revalidate(&bo).is(304);
    ada.patch(&format!("/v5/boards/{board}"), json!({"privacy": "SECRET"})).is(200);
    revalidate(&bo).is(404);
    // A 304 would let a shared cache go on serving its public copy.
    revalidate(&ada).is(200);
}

#[test]
fn any_range_of_a_file_can_be_asked_for() {
    let server = Server::start();
    let ada = server.person("ada");
    let pin = Answer::to(ada.upload(&ada.board("Cakes", "PUBLIC"), "", picture(1, 40, 30))).is(201);
    let address = text(&pin["media"]["images"]["600x"]["url"]);
    let whole = ada.get(&address).body;
    let part = |range: &str| Answer::to(ada.request(Method::GET, &address).header("range", range));
    let end = whole.len();
    for (range, bytes) in [("0-1", 0..2), ("5-", 5..end), ("-4", end - 4..end), ("9-99999", 9..end)]
    {
        let answer = part(&format!("bytes={range}"));
        let content_range = format!("bytes {}-{}/{end}", bytes.start, bytes.end - 1);
        assert_eq!((answer.status, answer.header("content-range")), (206, content_range.as_str()));
        assert_eq!(answer.body, whole[bytes]);
    }
    part(&format!("bytes={end}-")).is(416);
    assert_eq!(part("lines=1").body, whole);
}

#[test]
fn a_profile_picture_is_served_only_as_its_square() {
    let server = Server::start();
    let ada = server.person("ada");
    let set = ada.request(Method::PUT, "/v5/user_account/profile_image").body(picture(1, 40, 30));
    let address = text(&Answer::to(set).is(200)["profile_image"]);
    server.stranger().get(&address).is(200);
    server.stranger().get(&address.replace("150x150", "600x")).is(404);
    ada.delete("/v5/user_account/profile_image").is(200);
    server.stranger().get(&address).is(404);
}

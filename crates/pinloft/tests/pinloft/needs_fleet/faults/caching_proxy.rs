//! What nginx, standing in for a CDN, may keep and may say.

use std::{
    fs,
    time::{Duration, Instant},
};

use reqwest::Method;
use serde_json::json;
use xtask::{fleet::Tenant, workspace::files_below};

use crate::{
    client::{Answer, Client, picture, text},
    needs_fleet::stage::{open, person},
    server::eventually,
};

#[test]
#[ignore = "needs a fleet"]
fn a_board_made_secret_is_gone_within_a_minute_and_a_secret_picture_is_never_stored() {
    let tenant = Tenant::new().unwrap();
    let site = open(&tenant);
    let (ada, stranger) = (person(&tenant, &site, "ada"), Client::new(&site.url()));
    let browser = Client { token: None, ..ada.clone().signed_in("ada") };
    let (public, secret) = (ada.board("Open", "PUBLIC"), ada.board("Shut", "SECRET"));
    let [shown, hidden] = [(&public, 1), (&secret, 2)].map(|(board, seed)| {
        let pin = Answer::to(ada.upload(board, "", picture(seed, 300, 200))).is(201);
        text(&pin["media"]["images"]["600x"]["url"])
    });
    let is_stored = |bytes: &[u8]| {
        let files = files_below(site.cache.berth.folder.path().into());
        files.iter().any(|file| fs::read(file).unwrap_or_default().ends_with(bytes))
    };

    let sizes = ["150x150", "600x", "full", "original"].map(|size| hidden.replace("600x", size));
    for address in sizes.iter().chain([&shown.replace("600x", "original")]) {
        for owner in [&ada, &browser, &ada] {
            let answer = owner.get(address);
            assert_eq!((answer.status, answer.header("x-cache")), (200, "MISS"));
            assert!(!is_stored(&answer.body));
            stranger.get(address).is(404);
        }
    }
    let part = Answer::to(ada.request(Method::GET, &hidden).header("range", "bytes=0-9"));
    assert_eq!((part.status, part.body.len()), (206, 10));

    // The worst case: the board is made secret just after its picture was stored.
    let fetched = stranger.get(&shown);
    eventually(|| is_stored(&fetched.body));
    assert_eq!(stranger.get(&shown).header("x-cache"), "HIT");
    stranger.get("/ada/open/").is(200);
    ada.patch(&format!("/v5/boards/{public}"), json!({"privacy": "SECRET"})).is(200);
    let (made_secret, mut last_served) = (Instant::now(), Duration::ZERO);
    stranger.get("/ada/open/").is(404);
    eventually(|| {
        let (asked, status) = (made_secret.elapsed(), stranger.get(&shown).status);
        last_served = if status == 200 { asked } else { last_served };
        status == 404
    });
    println!("last served {last_served:?} after the board was made secret");
    assert!(last_served < Duration::from_mins(1));
    ada.get(&shown).is(200);
    stranger.get(&shown).is(404);
}

#[test]
#[ignore = "needs a fleet"]
fn the_clients_own_address_comes_through_both_proxies_whatever_it_claims() {
    let tenant = Tenant::new().unwrap();
    let site = open(&tenant);
    person(&tenant, &site, "ada");
    let guess = |from: [u8; 4], claim: u8| {
        let from = std::net::IpAddr::from(from);
        let http = reqwest::blocking::Client::builder().no_proxy().local_address(from);
        let request = http.build().unwrap().post(format!("{}/sign-in", site.url()));
        let request = request.header("x-forwarded-for", format!("192.0.2.{claim}"));
        Answer::to(request.form(&[("login", "ada"), ("password", "wrong")])).status
    };
    (0..10).for_each(|claim| assert_eq!(guess([127, 0, 0, 2], claim), 401));
    assert_eq!(guess([127, 0, 0, 2], 10), 429);
    assert_eq!(guess([127, 0, 0, 3], 10), 401);
}

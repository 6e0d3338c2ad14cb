//! The second pair down. The first holds the directory and shard 0.

use std::time::{Duration, Instant};

use serde_json::json;
use xtask::fleet::{Tenant, memcached, mysql};

use crate::{
    client::{Answer, Client, text},
    needs_fleet::stage::{init, open, person},
    server::eventually,
};

fn name(person: &Client) -> String {
    text(&person.get("/v5/user_account").is(200)["username"])
}

#[test]
#[ignore = "needs a fleet"]
fn people_on_the_living_pair_keep_working_and_the_rest_answers_503() {
    let mut tenant = Tenant::new().unwrap();
    let mut hosts = mysql::start(&tenant.etc, 4).unwrap();
    let caches = [memcached::start(&tenant.etc).unwrap()];
    tenant.use_pairs(&hosts).unwrap();
    tenant.use_nodes("memcached", &caches).unwrap();
    let site = open(&tenant);
    // People are placed at random, so enough are made to find each a place.
    let mut people = (0..).map(|number| person(&tenant, &site, &format!("person{number}")));
    let [ada, bo, far] = [0, 0, 1].map(|on| people.find(|person| person.shard() == on).unwrap());
    let (far_name, ada_name) = (name(&far), name(&ada));
    let [own, near_board, far_board] = [&ada, &bo, &far].map(|one| one.board("Cakes", "PUBLIC"));
    let (near_pin, far_pin) = (bo.pin(&near_board, "Near cake"), far.pin(&far_board, "Far cake"));
    let far_path = format!("/v5/pins/{far_pin}");
    let far_picture = text(&ada.get(&far_path).is(200)["media"]["images"]["600x"]["url"]);
    for (other, pin) in [(&bo, &near_pin), (&far, &far_pin)] {
        ada.post(&format!("/v5/user_account/following/{}", name(other)), json!({})).is(200);
        ada.put(&format!("/v5/pins/{pin}/like")).is(204);
    }
    far.post(&format!("/v5/user_account/following/{ada_name}"), json!({})).is(200);
    let lists = [
        "/v5/feed",
        "/v5/user_account/likes",
        "/v5/user_account/following",
        "/v5/search/partner/pins?term=cake",
    ];
    let extent = |list| {
        let page = ada.get(list).is(200);
        (page["items"].as_array().unwrap().len(), page["incomplete"] == true)
    };
    eventually(|| lists.map(extent) == [(2, false); 4]);

    hosts[2..].iter_mut().for_each(|host| host.kill().unwrap());
    memcached::empty(&tenant.etc, &caches[0]).unwrap();
    assert_eq!(lists.map(extent), [(1, true); 4]);
    let mut slowest = Duration::ZERO;
    let mut refused = |what: &str, ask: &dyn Fn() -> Answer| {
        let started = Instant::now();
        assert_eq!(ask().status, 503, "{what}");
        slowest = slowest.max(started.elapsed());
    };
    for path in [
        &far_path,
        &far_picture,
        &format!("/v5/boards/{far_board}"),
        &format!("/v5/boards/{far_board}/pins"),
        &format!("/v5/users/{far_name}"),
        &format!("/pin/{far_pin}/"),
        &format!("/{far_name}/"),
        &format!("/{far_name}/cakes/"),
    ] {
        refused(path, &|| ada.get(path));
    }
    refused("a repin", &|| ada.post(&format!("{far_path}/save"), json!({"board_id": own})));
    refused("a token", &|| far.get("/v5/user_account"));
    println!("the slowest 503 took {slowest:?}");
    assert!(slowest < Duration::from_secs(5));

    let meanwhile = ada.pin(&own, "Meanwhile");
    ada.post(&format!("/v5/pins/{near_pin}/save"), json!({"board_id": own})).is(201);
    let browser = Client { token: None, ..ada.clone().signed_in(&ada_name) };
    for page in ["/", &format!("/{ada_name}/"), &format!("/{ada_name}/cakes/"), "/search?q=cake"] {
        browser.get(page).is(200);
    }
    eventually(|| ada.each("/v5/search/pins?query=meanwhile", "id") == [meanwhile.as_str()]);

    hosts[2..].iter_mut().for_each(|host| host.restart().unwrap());
    init(&tenant);
    eventually(|| far.get(&far_path).status == 200);
    eventually(|| far.each("/v5/feed", "id").contains(&meanwhile));
    eventually(|| extent("/v5/user_account/likes") == (2, false));
    far.pin(&far_board, "Back");
}

//! Memcached, Redis and Solr hold only what can be derived.

use std::{collections::BTreeSet, sync::Mutex};

use reqwest::Method;
use serde_json::json;
use xtask::{
    fleet::{Tenant, memcached, redis, solr},
    server::Server,
};

use crate::{
    client::{Answer, Client, text},
    needs_fleet::stage::{Load, at, open, person},
    server::{PASSWORD, eventually},
};

/// Ada pins and Bo browses, and no request may fail. Afterwards every pin is everywhere.
fn survives(tenant: &Tenant, harm: impl FnOnce(&Load)) {
    let mut site = open(tenant);
    let [ada, bo] = ["ada", "bo"].map(|name| person(tenant, &site, name));
    let (bo, stranger) = (bo.signed_in("bo"), Client::new(&site.url()));
    let board = ada.board("Cakes", "PUBLIC");
    bo.post("/v5/user_account/following/ada", json!({})).is(200);
    let pinned = Mutex::new(BTreeSet::new());
    let round = |_| {
        let mut pinned = pinned.lock().unwrap();
        let pin = ada.pin(&board, &format!("Lemon {}", pinned.len()));
        let seen = bo.get(&format!("/v5/pins/{pin}")).is(200);
        bo.get(&text(&seen["media"]["images"]["600x"]["url"])).is(200);
        assert_eq!(bo.get(&format!("/v5/boards/{board}/pins")).is(200)["items"][0]["id"], pin);
        bo.put(&format!("/v5/pins/{pin}/like")).is(204);
        for page in ["/v5/feed", "/", "/ada/", "/ada/cakes/", &format!("/pin/{pin}/")] {
            bo.get(page).is(200);
        }
        stranger.get("/").is(200);
        pinned.insert(pin);
    };
    let pins = Load::run(1, round, |load| {
        load.goes_on_for(5);
        harm(load);
    });

    let pinned = pinned.into_inner().unwrap();
    let search = "/v5/search/partner/pins?term=lemon";
    for list in [&format!("/v5/boards/{board}/pins"), "/v5/user_account/likes", "/v5/feed", search]
    {
        eventually(|| {
            bo.get(list).status == 200 && BTreeSet::from_iter(bo.each(list, "id")) == pinned
        });
    }
    eventually(|| ada.get("/v5/user_account").is(200)["pin_count"] == pins);
    println!("{pins} pins, each in its board, the likes, the feed and search");
    for process in site.all() {
        process.check().unwrap();
        for server in ["mysql", "memcached", "redis", "solr", "s3"] {
            assert!(!process.log().contains(&tenant.etc.password(server).unwrap()));
        }
    }
}

/// Each is emptied while it runs, then one is killed, then all, and they come back empty.
fn lose(nodes: &mut [Server], load: &Load, empty: impl Fn(&Server)) {
    nodes.iter().for_each(empty);
    load.goes_on_for(5);
    for node in nodes.iter_mut() {
        node.kill().unwrap();
        load.goes_on_for(5);
    }
    nodes.iter_mut().for_each(|node| node.restart().unwrap());
    load.goes_on_for(5);
}

#[test]
#[ignore = "needs a fleet"]
fn pinning_and_browsing_go_on_while_memcached_is_emptied_and_killed() {
    let mut tenant = Tenant::new().unwrap();
    let mut nodes = [(); 2].map(|()| memcached::start(&tenant.etc).unwrap());
    tenant.use_nodes("memcached", &nodes).unwrap();
    let empty = |node: &Server| memcached::empty(&tenant.etc, node).unwrap();
    survives(&tenant, |load| lose(&mut nodes, load, empty));
}

#[test]
#[ignore = "needs a fleet"]
fn feeds_catch_up_after_redis_is_emptied_and_killed() {
    let mut tenant = Tenant::new().unwrap();
    let mut nodes = [(); 2].map(|()| redis::start(&tenant.etc).unwrap());
    tenant.use_nodes("redis", &nodes).unwrap();
    let empty = |node: &Server| redis::empty(&tenant.etc, node).unwrap();
    survives(&tenant, |load| lose(&mut nodes, load, empty));
}

#[test]
#[ignore = "needs a fleet"]
fn search_catches_up_after_solr_is_killed_and_emptied() {
    let mut tenant = Tenant::new().unwrap();
    let mut node = solr::start(&tenant.etc).unwrap();
    tenant.set("/solr", "urls", json!([format!("https://{}/solr", node.berth.address)])).unwrap();
    survives(&tenant, |load| {
        node.kill().unwrap();
        load.goes_on_for(5);
        node.restart().unwrap();
        eventually(|| tenant.collections().is_ok_and(|names| !names.is_empty()));
        load.goes_on_for(5);
        eventually(|| tenant.delete_collections().is_ok());
        load.goes_on_for(5);
    });
}

#[test]
#[ignore = "needs a fleet"]
fn without_redis_each_process_still_limits_guessing() {
    let mut tenant = Tenant::new().unwrap();
    let mut nodes = [redis::start(&tenant.etc).unwrap()];
    tenant.use_nodes("redis", &nodes).unwrap();
    let site = open(&tenant);
    let [ada, _] = ["ada", "bo"].map(|name| person(&tenant, &site, name));
    let ways = site.web.each_ref().map(|web| at(web, &ada));
    let guess = |way: usize, login, password| {
        let form = [("login", login), ("password", password)];
        Answer::to(ways[way % 2].request(Method::POST, "/sign-in").form(&form)).status
    };

    // With Redis, the processes share one allowance.
    (0..10).for_each(|way| assert_eq!(guess(way, "ada", "wrong"), 401));
    assert_eq!([0, 1].map(|way| guess(way, "ada", PASSWORD)), [429; 2]);

    nodes[0].kill().unwrap();
    for way in [0, 1] {
        assert_eq!(guess(way, "bo", PASSWORD), 303);
        (0..10).for_each(|_| assert_eq!(guess(way, "bo", "wrong"), 401));
        assert_eq!(guess(way, "bo", PASSWORD), 429);
    }
}

use serde_json::json;
use xtask::fleet::{Tenant, proxies};

use crate::{
    needs_fleet::stage::{open, person},
    server::eventually,
};

#[test]
#[ignore = "needs a fleet"]
fn a_pair_is_reached_through_a_proxy_and_again_after_the_proxy_restarts() {
    let mut tenant = Tenant::new().unwrap();
    let mut proxy = proxies::mysql(&tenant.etc, tenant.host(1, "primary").unwrap()).unwrap();
    tenant.set("/mysql", "pairs", json!([{"primary": proxy.berth.address}])).unwrap();
    let site = open(&tenant);
    let [ada, bo] = ["ada", "bo"].map(|name| person(&tenant, &site, name));
    let board = ada.board("Cakes", "PUBLIC");
    bo.post("/v5/user_account/following/ada", json!({})).is(200);
    ada.pin(&board, "Lemon");

    proxy.kill().unwrap();
    let edit = || ada.patch(&format!("/v5/boards/{board}"), json!({"name": "Pies"})).status;
    assert_eq!(edit(), 503);
    proxy.restart().unwrap();
    eventually(|| [(); 4].map(|()| edit()) == [200; 4]);
    ada.pin(&board, "Plum");
    eventually(|| bo.each("/v5/feed", "title") == ["Plum", "Lemon"]);
    eventually(|| bo.each("/v5/search/partner/boards?term=pies", "id") == [board.as_str()]);
}

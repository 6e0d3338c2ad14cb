use serde_json::json;
use xtask::fleet::Tenant;

use crate::{
    needs_fleet::stage::{Load, at, open, person},
    server::eventually,
};

#[test]
#[ignore = "needs a fleet"]
fn web_processes_are_replaced_in_turn_behind_haproxy_with_no_failed_request() {
    let tenant = Tenant::new().unwrap();
    let mut site = open(&tenant);
    let ada = person(&tenant, &site, "ada");
    let path = format!("/v5/boards/{}", ada.board("Cakes", "PUBLIC"));
    let round = |lane| match lane {
        0 => _ = ada.patch(&path, json!({"description": "Sweet"})).is(200),
        _ => _ = ada.get(&path).is(200),
    };
    let requests = Load::run(4, round, |load| {
        for (index, name) in ["web1", "web2"].into_iter().enumerate() {
            let web = &mut site.web[index];
            load.goes_on_for(100);
            let direct = at(web, &ada);
            web.signal("TERM").unwrap();
            eventually(|| direct.get("/readyz").status == 503);
            assert!(web.wait().unwrap().success());
            load.goes_on_for(100);
            web.restart().unwrap();
            eventually(|| site.balancer.log().contains(&format!("web/{name} is UP")));
        }
    });
    println!("{requests} requests, and none failed");
}

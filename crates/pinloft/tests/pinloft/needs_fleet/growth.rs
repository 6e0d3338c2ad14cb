//! More pairs, shards and nodes for a running site.

use serde_json::{Value, json};
use xtask::fleet::{Tenant, memcached, mysql, redis};

use crate::{
    client::text,
    needs_fleet::stage::{Load, at, fleet, init, open, person, sql},
    server::{eventually, printed, refusal},
};

#[test]
#[ignore = "needs a fleet"]
fn a_new_pair_takes_moved_and_new_shards_and_no_id_comes_twice() {
    let mut tenant = Tenant::new().unwrap();
    let hosts = mysql::start(&tenant.etc, 4).unwrap();
    tenant.use_pairs(&hosts[..2]).unwrap();
    let [old, _, new, spare] = [0, 1, 2, 3].map(|host| hosts[host].berth.address);
    let site = open(&tenant);
    let fleet = |words: String| fleet(&tenant, &words).output().unwrap();
    let ada = person(&tenant, &site, "ada");
    let board = ada.board("Cakes", "PUBLIC");
    let [kept, last] = ["Kept", "Gone"].map(|title| ada.pin(&board, title));
    ada.delete(&format!("/v5/pins/{last}")).is(204);
    ada.delete("/v5/trash").is(204);
    let database = format!("{}db{:05}", tenant.prefix, ada.shard());
    eventually(|| sql(&tenant, old, &format!("SELECT COUNT(*) FROM {database}.pins")) == "1");

    assert!(refusal(fleet(format!("move 0 --to {new}"))).contains("not a host of this fleet"));
    assert!(
        refusal(fleet(format!("add-pair {new} localhost:{}", old.port())))
            .contains("already in use")
    );
    (0..2).for_each(|_| drop(printed(fleet(format!("add-pair {new} {spare}")))));
    assert!(refusal(fleet(format!("move 1-2 --to {new}"))).contains("has shards 0 to 1"));
    (0..2).for_each(|_| drop(printed(fleet(format!("move 0-1 --to {spare}")))));
    assert_eq!(sql(&tenant, old, &format!("SHOW DATABASES LIKE '{}db0%'", tenant.prefix)), "");
    // The standby must know of the highest id too.
    printed(fleet(format!("failover {spare}")));
    let next = ada.pin(&board, "Next");
    assert!(next.parse::<u64>().unwrap() > last.parse().unwrap());
    assert_eq!(ada.each("/v5/pins", "id"), [next, kept]);

    assert!(refusal(fleet(format!("open-shards 1 --on {old}"))).contains("has 2 shards"));
    (0..2).for_each(|_| drop(printed(fleet(format!("open-shards 6 --on {old}")))));
    let mut people = (0..).map(|number| person(&tenant, &site, &format!("person{number}")));
    let newcomer = people.find(|person| person.shard() >= 2).unwrap();
    let pin = newcomer.pin(&newcomer.board("Pies", "PUBLIC"), "Plum");
    assert!(pin.parse::<u64>().unwrap() % (1 << 38) > 100);
    eventually(|| ada.each("/v5/search/partner/pins?term=plum", "id") == [pin.as_str()]);

    let status: Value = serde_json::from_str(&printed(fleet("status --json".into()))).unwrap();
    assert_eq!(
        [0, 1].map(|pair| &status["pairs"][pair]["ranges"]),
        [&json!([[2, 5]]), &json!([[0, 1]])]
    );
    assert!(status["pairs"][1]["load"]["bytes"].as_u64() > Some(0));
    let table = printed(fleet("status".into()));
    assert!(
        table.contains("directory, 2-5") && table.contains(&format!("{new}  standby")),
        "{table}"
    );
    assert!(refusal(fleet(format!("remove-pair {new}"))).contains("move its shards"));
    printed(fleet(format!("move 0-1 --to {old}")));
    let page = ada.clone().signed_in("ada").get("/settings/fleet");
    assert!(page.text().contains(&spare.to_string()) && page.text().contains("db00005"));
    printed(fleet(format!("remove-pair {new}")));
    assert!(!printed(fleet("status".into())).contains(&spare.to_string()));
    assert_eq!(ada.all("/v5/pins").len(), 2);
}

#[test]
#[ignore = "needs a fleet"]
fn nothing_is_read_stale_while_memcached_and_redis_nodes_come_and_go() {
    let mut tenant = Tenant::new().unwrap();
    let caches = [(); 2].map(|()| memcached::start(&tenant.etc).unwrap());
    let queues = [(); 2].map(|()| redis::start(&tenant.etc).unwrap());
    let use_nodes = |tenant: &mut Tenant, nodes: std::ops::Range<usize>| {
        tenant.use_nodes("memcached", &caches[nodes.clone()]).unwrap();
        tenant.use_nodes("redis", &queues[nodes]).unwrap();
    };
    use_nodes(&mut tenant, 0..1);
    let site = open(&tenant);
    let people = ["ada", "bo", "cy"].map(|name| person(&tenant, &site, name));
    let [ada, readers @ ..] = people.map(|person| site.web.each_ref().map(|web| at(web, &person)));
    let pin = ada[0].pin(&ada[0].board("Cakes", "PUBLIC"), "Lemon");
    let round = |lane: usize| {
        for (writes, reads) in [(0, 1), (1, 0)] {
            let Some(reader) = readers.get(lane) else {
                let (path, title) = (format!("/v5/pins/{pin}"), rand::random::<u64>().to_string());
                ada[writes].patch(&path, json!({"title": title})).is(200);
                assert_eq!(text(&ada[reads].get(&path).is(200)["title"]), title);
                continue;
            };
            reader[writes].post("/v5/user_account/following/ada", json!({})).is(200);
            assert_eq!(reader[reads].each("/v5/feed", "id"), [pin.as_str()]);
            reader[writes].delete("/v5/user_account/following/ada").is(204);
            assert_eq!(reader[reads].each("/v5/feed", "id"), [""; 0]);
        }
    };
    Load::run(3, round, |load| {
        for nodes in [0..2, 1..2, 0..1] {
            use_nodes(&mut tenant, nodes);
            init(&tenant);
            std::thread::sleep(std::time::Duration::from_secs(6));
            load.goes_on_for(20);
        }
    });
}

//! A primary without its standby acknowledges nothing, and is not swamped by those who try.

use std::time::{Duration, Instant};

use serde_json::json;
use xtask::fleet::{Tenant, mysql};

use crate::{
    needs_fleet::stage::{init, open, person, sql},
    server::eventually,
};

#[test]
#[ignore = "needs a fleet"]
fn writes_are_refused_at_once_until_init_brings_the_standby_back() {
    let mut tenant = Tenant::new().unwrap();
    let mut hosts = mysql::start(&tenant.etc, 4).unwrap();
    tenant.use_pairs(&hosts).unwrap();
    let site = open(&tenant);
    let mut people = (0..).map(|number| person(&tenant, &site, &format!("person{number}")));
    let ada = people.find(|person| person.shard() == 1).unwrap();
    let pin = format!("/v5/pins/{}", ada.pin(&ada.board("Cakes", "PUBLIC"), "Lemon"));
    let primary = hosts[2].berth.address;
    let edit = || ada.patch("/v5/user_account", json!({"about": format!("{:?}", Instant::now())}));
    let stuck = || {
        let commits = "SELECT COUNT(*) FROM performance_schema.processlist WHERE info = 'COMMIT'";
        sql(&tenant, primary, commits)
    };

    hosts[3].kill().unwrap();
    ada.post("/v5/boards", json!({"name": "Unacknowledged"})).is(503);
    std::thread::sleep(Duration::from_secs(1));
    let before = stuck();
    (0..40).for_each(|_| assert_eq!(edit().status, 503));
    assert_eq!(stuck(), before);
    ada.get(&pin).is(200);

    hosts[3].restart().unwrap();
    init(&tenant);
    eventually(|| edit().status == 200);
}

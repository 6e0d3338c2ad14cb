use std::{fs, sync::atomic::Ordering::SeqCst, thread::sleep, time::Duration};

use serde_json::json;
use tempfile::TempDir;
use xtask::fleet::Tenant;

use super::{
    back_up_under_load,
    embedded::{finishes_within, lengthening},
    ids_are_new,
    scene::{Scene, at, run, serve},
};
use crate::{
    needs_fleet::stage::{self, Load},
    server::{self, Server, printed, refusal},
};

#[test]
#[ignore = "needs a fleet"]
fn a_backup_restores_on_a_fleet_however_often_that_is_killed_and_then_on_another() {
    let (server, backup) = (Server::embedded(), TempDir::new().unwrap());
    let scene = Scene::new(&server, 16);
    let saved = back_up_under_load(&server, &scene, backup.path());
    let (first, second) = (Tenant::new().unwrap(), Tenant::new().unwrap());
    for time in lengthening(700) {
        let restore = ["restore", backup.path().to_str().unwrap()];
        if finishes_within(first.folder(), &restore, time) || first.files().unwrap().len() > 3 {
            break;
        }
    }
    // Killed while it built the index, it must still be closed.
    if !server::run(first.folder(), &["token", "create", "bo"], "").status.success() {
        assert!(
            refusal(server::run(first.folder(), &["fleet", "init"], "")).contains("not finished")
        );
        printed(run(first.folder(), "restore", backup.path()));
    }
    assert!(refusal(run(first.folder(), "restore", backup.path())).contains("already hold a site"));
    let _worker = stage::pinloft(&first).worker().unwrap();
    let fleet = scene.is_copied(&server, first.folder(), saved.clone());

    // The restored site is the same site, so its backups go on in the same folder.
    assert!(printed(run(first.folder(), "backup", backup.path())).contains(" 0 new picture"));
    printed(run(second.folder(), "restore", backup.path()));
    let _worker = stage::pinloft(&second).worker().unwrap();
    let copy = scene.is_copied(&server, second.folder(), saved);
    ids_are_new(&scene, &at(&scene.ada, &fleet.url).board("Lost", "PUBLIC"), &copy);
}

#[test]
#[ignore = "needs a fleet"]
fn a_site_is_adopted_under_load_and_then_takes_no_writes() {
    let (mut server, tenant) = (Server::embedded(), Tenant::new().unwrap());
    let (scene, bulk) = (Scene::new(&server, 16), server.person("bulk"));
    // Enough rows on one shard for several pages, which the load then changes here and there.
    let board = bulk.board("Bulk", "PUBLIC");
    let (source, save) = (bulk.pin(&board, "Bulk"), json!({"board_id": board}));
    let repin = || bulk.post(&format!("/v5/pins/{source}/save"), save.clone());
    let pins: Vec<_> = (0..600).map(|_| crate::client::text(&repin().is(201)["id"])).collect();
    let round = |lane| {
        if lane == 0 {
            scene.save_next();
        } else {
            let deleted =
                bulk.delete(&format!("/v5/pins/{}", pins[rand::random_range(..pins.len())]));
            for answer in [deleted, bulk.delete("/v5/trash"), repin()] {
                assert!(matches!(answer.status, 201 | 204 | 404 | 503), "{}", answer.text());
            }
        }
        sleep(Duration::from_millis(100));
    };
    let before = scene.answers_at(&server.url);
    let adopt = ["fleet", "adopt", "--data", server.dir().to_str().unwrap()];
    Load::run(2, round, |load| {
        load.goes_on_for(4);
        finishes_within(tenant.folder(), &adopt, Duration::from_secs(5));
        println!("{}", printed(server::run(tenant.folder(), &adopt, "")));
    });
    assert!(!scene.save_next());
    assert!(printed(server::run(tenant.folder(), &adopt, "")).contains("already moved"));

    let (_worker, fleet) = (stage::pinloft(&tenant).worker().unwrap(), serve(tenant.folder()));
    let load = scene.load_at(&fleet.url);
    assert_eq!(load.len(), scene.saved.load(SeqCst));
    assert!(load == scene.load_at(&server.url));
    assert_eq!(scene.answers_at(&fleet.url), before);
    let listed = format!("/v5/boards/{board}/pins");
    assert_eq!(at(&bulk, &fleet.url).each(&listed, "id"), bulk.each(&listed, "id"));
    super::is_sound(tenant.folder());
    at(&scene.ada, &fleet.url).pin(&scene.cakes, "On the fleet");

    server.kill();
    assert!(refusal(server.run(&["serve"], "")).contains("has moved to a fleet"));
    fs::remove_file(server.dir().join("shards/read-only")).unwrap();
    server.start_again();
    assert_eq!(scene.answers_at(&server.url), before);
}

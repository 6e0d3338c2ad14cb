//! Backing up, restoring, adopting and checking, with the API's answers compared with the source's.

mod embedded;
mod needs_fleet;
mod needs_root;
mod scene;

use std::{ops::RangeInclusive, path::Path, sync::atomic::Ordering::SeqCst};

use tempfile::TempDir;
use xtask::fleet::on_the_fleet;

use self::scene::{Scene, at, is_sound, run};
use crate::{
    needs_fleet::stage::{Load, SHARDS},
    server::{Server, printed},
};

/// Says how many of the load's pins the backup may hold.
fn back_up_under_load(server: &Server, scene: &Scene, folder: &Path) -> RangeInclusive<usize> {
    let mut saved = 0..=0;
    let round = |lane| match lane {
        0 => assert!(scene.save_next()),
        // These contend for one row.
        _ => drop(scene.ada.put("/v5/user_account/blocks/busy0").is(204)),
    };
    Load::run(4, round, |_| {
        let before = scene.saved.load(SeqCst) + 3;
        crate::server::eventually(|| scene.saved.load(SeqCst) >= before);
        println!("{}", printed(run(server.dir(), "backup", folder)));
        saved = before..=scene.saved.load(SeqCst) + 1;
        is_sound(server.dir());
    });
    saved
}

/// No id of a board made after the backup is handed out again.
fn ids_are_new(scene: &Scene, lost: &str, copy: &Server) {
    let new = at(&scene.ada, &copy.url).board("New", "PUBLIC");
    assert!(new.parse::<i64>().unwrap() > lost.parse::<i64>().unwrap() + 1_000_000, "{new}");
}

#[test]
fn a_backup_taken_under_load_restores_the_site_as_it_was_at_one_moment() {
    let (server, backup, data) =
        (Server::start(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let scene = Scene::new(&server, if on_the_fleet() { SHARDS.into() } else { 16 });
    let saved = back_up_under_load(&server, &scene, backup.path());
    printed(run(data.path(), "restore", backup.path()));
    let copy = scene.is_copied(&server, data.path(), saved);
    ids_are_new(&scene, &scene.ada.board("Lost", "PUBLIC"), &copy);
}

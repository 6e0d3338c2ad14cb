//! Interruptions, mistakes and damage.

use std::{fs, path::Path, process::Stdio, thread::sleep, time::Duration};

use tempfile::TempDir;
use xtask::workspace::files_below;

use super::scene::{at, is_sound, run, serve};
use crate::server::{self, Server, eventually, printed, refusal};

/// Says whether the command finished before it could be killed.
pub fn finishes_within(place: &Path, args: &[&str], time: Duration) -> bool {
    let mut command = server::pinloft(place).args(args).stderr(Stdio::null()).spawn().unwrap();
    sleep(time);
    command.kill().unwrap();
    command.wait().unwrap().success()
}

/// Each a third longer than the last.
pub fn lengthening(first: u64) -> impl Iterator<Item = Duration> {
    let times =
        std::iter::successors(Some(Duration::from_millis(first)), |&time| Some(time * 4 / 3));
    times.inspect(|&time| assert!(time < Duration::from_mins(2), "it never finished"))
}

#[test]
fn a_killed_backup_spoils_nothing_and_a_killed_restore_serves_nothing() {
    let (server, backup, data) =
        (Server::embedded(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let (ada, folder) = (server.person("ada"), backup.path().to_str().unwrap());
    let cakes = ada.board("Cakes", "PUBLIC");
    ada.pin(&cakes, "Lemon");
    printed(run(server.dir(), "backup", backup.path()));
    ada.pin(&cakes, "Fig");
    for time in lengthening(15) {
        if finishes_within(server.dir(), &["backup", folder], time) {
            break;
        }
        let (kept, manifest) = pinloft_store::backup::Backup::to_read(backup.path()).unwrap();
        kept.verify(&manifest).unwrap();
    }
    for time in lengthening(15) {
        finishes_within(data.path(), &["restore", folder], time);
        if data.path().join("format").exists() {
            break;
        }
        if data.path().join("restoring").exists() {
            assert!(refusal(server::run(data.path(), &["serve"], "")).contains("run it again"));
        }
    }
    is_sound(data.path());
    let copy = serve(data.path());
    assert_eq!(at(&ada, &copy.url).each("/v5/pins", "title"), ["Fig", "Lemon"]);
}

#[test]
fn a_later_backup_adds_new_pictures_and_drops_deleted_ones() {
    let (mut server, backup) = (Server::embedded(), TempDir::new().unwrap());
    let ada = server.person("ada");
    let cakes = ada.board("Cakes", "PUBLIC");
    let (lemon, _) = (ada.pin(&cakes, "Lemon"), ada.pin(&cakes, "Fig"));
    let each = server.picture_files().len() / 2;
    let back_up = |server: &Server| printed(run(server.dir(), "backup", backup.path()));
    assert!(back_up(&server).contains(&format!(" {} new picture", 2 * each)));
    ada.pin(&cakes, "Plum");
    ada.delete(&format!("/v5/pins/{lemon}")).is(204);
    ada.delete("/v5/trash").is(204);
    assert!(back_up(&server).contains(&format!(" {each} new picture")));
    server.kill();
    eventually(|| {
        assert!(back_up(&server).contains(" 0 new picture"));
        files_below(backup.path().join("pictures")).len() == 2 * each
    });
}

#[test]
fn the_wrong_place_and_a_damaged_backup_are_refused() {
    let [backup, data, other] = [(); 3].map(|()| TempDir::new().unwrap());
    let (backup, data, other) = (backup.path(), data.path(), other.path());
    assert!(refusal(run(data, "backup", backup)).contains("there is no site"));
    assert!(refusal(run(data, "restore", backup)).contains("no finished backup"));
    for site in [data, other] {
        printed(server::add_user(site, "ada"));
    }
    assert!(refusal(run(data, "backup", other)).contains("other things than a backup"));
    printed(run(data, "backup", backup));
    assert!(refusal(run(other, "backup", backup)).contains("another site's backup"));
    assert!(refusal(run(other, "restore", backup)).contains("already holds a site"));
    assert!(refusal(server::run(backup, &["serve"], "")).contains("holds no site"));
    let shard =
        files_below(backup.into()).into_iter().find(|it| it.ends_with("db00003.sqlite")).unwrap();
    let mut bytes = fs::read(&shard).unwrap();
    bytes[9000] ^= 1;
    fs::write(&shard, bytes).unwrap();
    assert!(
        refusal(run(&data.join("new"), "restore", backup))
            .contains("db00003.sqlite: it has changed")
    );
    assert!(!data.join("new").exists());
}

#[test]
fn check_fails_until_what_was_lost_is_repaired() {
    let server = Server::embedded();
    let ada = server.person("ada");
    ada.pin(&ada.board("Cakes", "PUBLIC"), "Lemon");
    let rendition = server.picture_files().into_iter().find(|it| !it.contains("original")).unwrap();
    fs::write(&rendition, "cut").unwrap();
    eventually(|| !server.run(&["check"], "").status.success());
    let backup = TempDir::new().unwrap();
    assert!(printed(run(server.dir(), "backup", backup.path())).contains("lack a file: 1."));
    let repaired = printed(server.run(&["check", "--repair"], ""));
    assert!(repaired.contains("has 3 bytes") && repaired.ends_with("1 repaired, 0 still faulty."));
    is_sound(server.dir());
}

//! A disk that really fills: a small file system of the test's own.

use std::{fs, io, process::Command};

use serde_json::json;
use tempfile::TempDir;
use xtask::workspace::output;

use super::scene::{at, is_sound, run, serve};
use crate::{
    client::{Answer, picture, text},
    server::{self, eventually, printed, refusal},
};

struct Disk(TempDir);

impl Disk {
    fn new() -> Self {
        let disk = Self(TempDir::new().unwrap());
        let options = ["-t", "tmpfs", "-o", "size=48m", "tmpfs"];
        output(Command::new("mount").args(options).arg(disk.0.path())).unwrap();
        disk
    }

    fn leave_free(&self, bytes: u64) {
        let mut filler = fs::File::create(self.0.path().join("filler")).unwrap();
        io::copy(&mut io::repeat(1), &mut filler).unwrap_err();
        filler.set_len(filler.metadata().unwrap().len().saturating_sub(bytes)).unwrap();
    }

    fn clear(&self) {
        fs::remove_file(self.0.path().join("filler")).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(self.0.path()).status();
    }
}

#[test]
#[ignore = "needs root, to mount a file system"]
fn a_full_disk_refuses_writes_plainly_loses_nothing_and_is_got_over() {
    let disk = Disk::new();
    let data = disk.0.path().join("data");
    let mut server = serve(&data);
    let (ada, bo) =
        (server::person(&data, &server.url, "ada"), server::person(&data, &server.url, "bo"));
    let (cakes, pies) = (ada.board("Cakes", "PUBLIC"), bo.board("Pies", "PUBLIC"));
    let first = ada.pin(&cakes, "tart");
    let (mut saved, mut refused) = (vec![first.clone()], 0);
    // So that the disk runs out at every step of an upload and of a repin.
    for (seed, free) in (0..).zip((0..400_000).step_by(12_288)) {
        disk.leave_free(free);
        let upload = Answer::to(ada.upload(&cakes, "tart", picture(seed, 700, 500)));
        for answer in
            [upload, bo.post(&format!("/v5/pins/{first}/save"), json!({"board_id": pies}))]
        {
            if answer.status == 201 {
                saved.push(text(&answer.is(201)["id"]));
            } else {
                answer.refuses(507, "disk is full");
                refused += 1;
            }
        }
        bo.get(&format!("/v5/pins/{first}")).is(200);
    }
    assert!(refused > 5 && saved.len() > 5, "{refused} refused, {} saved", saved.len());

    disk.clear();
    saved.push(ada.pin(&cakes, "tart"));
    saved.sort();
    let has_all = |url: &str, path: &str| {
        let mut ids = [&ada, &bo].map(|it| at(it, url).each(path, "id")).concat();
        ids.sort();
        ids == saved
    };
    eventually(|| has_all(&server.url, "/v5/pins"));
    eventually(|| {
        at(&ada, &server.url).all("/v5/search/pins?query=tart").len() == ada.all("/v5/pins").len()
    });
    is_sound(&data);

    disk.leave_free(0);
    server.kill();
    disk.clear();
    let server = serve(&data);
    assert!(has_all(&server.url, "/v5/pins"));
    is_sound(&data);
}

#[test]
#[ignore = "needs root, to mount a file system"]
fn a_backup_that_does_not_fit_leaves_the_last_one() {
    let (disk, data, copy) = (Disk::new(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let backup = disk.0.path().join("backup");
    printed(server::add_user(data.path(), "ada"));
    printed(run(data.path(), "backup", &backup));
    disk.leave_free(200_000);
    assert!(refusal(run(data.path(), "backup", &backup)).contains("disk is full"));
    printed(run(copy.path(), "restore", &backup));
    printed(server::run(copy.path(), &["token", "create", "ada"], ""));
}

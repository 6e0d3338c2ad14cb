//! Importing and exporting. Whatever an import downloads comes from a [`Website`] of the test's own.
//!
//! [`Website`]: xtask::website::Website

mod crashes;
mod downloads;
mod from_files;
mod from_the_site;
mod round_trip;

use std::{fs, path::Path, process::Command};

use pinloft_formats::{Archive, Outlet};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    client::{Client, picture, text},
    server::{Server, pinloft},
};

type Files<'a> = &'a [(&'a str, Vec<u8>)];

fn png(seed: u32) -> Vec<u8> {
    picture(seed, 8, 6)
}

fn folder(files: Files<'_>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn zip(files: Files<'_>) -> Vec<u8> {
    let outlet = Outlet::default();
    let mut archive = Archive::new(outlet.clone());
    for (name, bytes) in files {
        let mut file = archive.file(name, 1_600_000_000).unwrap();
        file.write(bytes).unwrap();
        file.finish().unwrap();
    }
    archive.finish().unwrap();
    outlet.take()
}

/// Run from `folder`, which is not where the server runs.
fn command(server: &Server, folder: &Path, words: &str) -> Command {
    let mut command = pinloft(server.dir());
    command.current_dir(folder).args(words.split(' '));
    command
}

/// The report, of which the command's exit status must tell the truth.
#[track_caller]
fn import(server: &Server, folder: &TempDir, words: &str) -> String {
    let output = command(server, folder.path(), &format!("import {words}")).output().unwrap();
    let report = String::from_utf8(output.stdout.clone()).unwrap();
    assert!(report.ends_with(" failed.\n"), "{output:?}");
    assert_eq!(output.status.success(), report.ends_with(" 0 failed.\n"), "{output:?}");
    report.trim_end().into()
}

fn words(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn boards(person: &Client) -> Vec<Value> {
    person.all("/v5/boards")
}

fn pins(person: &Client, board: &Value) -> Vec<Value> {
    person.all(&format!("/v5/boards/{}/pins", text(&board["id"])))
}

/// A line for each board, in order: its privacy, its name, and its pins' sections and titles.
fn outline(person: &Client) -> Vec<String> {
    let line = |board: &Value| {
        let sections = person.all(&format!("/v5/boards/{}/sections", text(&board["id"])));
        let pin = |pin: &Value| {
            let section = sections.iter().find(|section| section["id"] == pin["board_section_id"]);
            let section = section.map(|section| format!("{}/", words(&section["name"])));
            format!("{}{}", section.unwrap_or_default(), words(&pin["title"]))
        };
        let pins: Vec<_> = pins(person, board).iter().map(pin).collect();
        format!("{} {}: {}", words(&board["privacy"]), words(&board["name"]), pins.join(", "))
    };
    boards(person).iter().map(line).collect()
}

/// The uploaded file of one of the person's own pins.
fn original(person: &Client, pin: &Value) -> Vec<u8> {
    let address = text(&pin["media"]["images"]["600x"]["url"]).replace("/600x", "/original");
    let answer = person.get(&address);
    answer.is(200);
    answer.body
}

//! What only a data directory promises.

use std::fs;

use tempfile::TempDir;

use crate::server::{Server, add_user, printed, refusal, run};

#[test]
fn a_command_reaches_a_server_whose_directory_has_a_long_path() {
    let dir = TempDir::new().unwrap();
    let data = dir.path().join("long".repeat(50));
    let _server = Server::embedded_with(|command| command.env("PINLOFT_DATA", &data));
    assert_eq!(printed(add_user(&data, "ada")), "Added ada.");
}

#[test]
fn a_mistyped_directory_is_not_made_into_a_site() {
    let dir = TempDir::new().unwrap();
    let data = dir.path().join("dtaa");
    assert!(refusal(run(&data, &["token", "create", "ada"], "")).contains("there is no site in"));
    assert!(!data.exists());
}

#[test]
fn a_second_server_and_a_newer_format_are_refused() {
    let mut server = Server::embedded();
    assert!(refusal(server.run(&["serve"], "")).contains("in use by another Pinloft"));
    server.stranger().get("/healthz").is(200);
    server.kill();
    fs::write(server.dir().join("format"), "99").unwrap();
    assert!(refusal(server.run(&["serve"], "")).contains("install a newer Pinloft"));
}

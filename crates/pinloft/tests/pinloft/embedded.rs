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

#[test]
fn metrics_are_served_on_their_own_port_and_nowhere_else() {
    let address = xtask::server::free_address().unwrap().to_string();
    let server = Server::embedded_with(|command| command.env("PINLOFT_METRICS_LISTEN", &address));
    server.stranger().get("/metrics").is(404);
    server.stranger().get("/v5/boards").is(401);
    let metrics = crate::client::Client::new(&format!("http://{address}")).get("/metrics").text();
    let refused = r#"pinloft_request_seconds_count{area="api",access="read",outcome="refused"} 1"#;
    assert!(
        metrics.contains(refused) && metrics.contains("pinloft_cache_lookups_total"),
        "{metrics}"
    );
}

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    process::Command,
};

use tempfile::TempDir;

use crate::{
    client::Client,
    server::{Server, add_user, eventually, printed, refusal, run},
};

#[test]
fn commands_work_with_a_server_and_without_one() {
    let mut server = Server::start();
    let ada = server.person("ada");
    ada.pin(&ada.board("Cakes", "PUBLIC"), "Lemon");
    assert_eq!(printed(server.run(&["reindex"], "")), "Indexed 3 pins, boards and people.");
    assert!(refusal(add_user(server.dir.path(), "ADA")).contains("“ADA” is taken"));
    let reset = ["user", "reset-password", "ada", "--password-stdin"];
    assert!(refusal(server.run(&reset, "short")).contains("8 to 1000 characters"));

    server.kill();
    let token = server.person("bo").token;
    assert!(refusal(server.run(&["token", "create", "cy"], "")).contains("not found"));
    fs::remove_dir_all(server.dir.path().join("search-index")).unwrap();
    server.start_again();
    let bo = Client { token, ..server.stranger() };
    eventually(|| bo.each("/v5/search/partner/pins?term=lemon", "title") == ["Lemon"]);
}

#[test]
fn a_command_reaches_a_server_whose_directory_has_a_long_path() {
    let dir = TempDir::new().unwrap();
    let data = dir.path().join("long".repeat(50));
    let _server = Server::start_with(|command| command.env("PINLOFT_DATA", &data));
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
    let mut server = Server::start();
    assert!(refusal(server.run(&["serve"], "")).contains("in use by another Pinloft"));
    server.stranger().get("/healthz").is(200);
    server.kill();
    fs::write(server.dir.path().join("format"), "99").unwrap();
    assert!(refusal(server.run(&["serve"], "")).contains("install a newer Pinloft"));
}

#[test]
fn sigterm_lets_a_request_under_way_finish() {
    let mut server = Server::start();
    let token = server.person("ada").token.unwrap();
    let address = server.url.replace("http://", "");
    let (mut stream, body) = (TcpStream::connect(&address).unwrap(), r#"{"name": "Late"}"#);
    let head = format!(
        "POST /v5/boards HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n\
         Expect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes()).unwrap();
    let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "HTTP/1.1 100 Continue");
    let kill = format!("kill -TERM {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    eventually(|| TcpStream::connect(&address).is_err());
    stream.write_all(body.as_bytes()).unwrap();
    assert_eq!(lines.nth(1).unwrap(), "HTTP/1.1 201 Created");
    assert!(server.process.wait().unwrap().success());
}

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    process::Command,
};

use crate::{
    client::Client,
    server::{Server, add_user, eventually, printed, refusal},
};

#[test]
fn commands_work_with_a_server_and_without_one() {
    let mut server = Server::start();
    let ada = server.person("ada");
    ada.pin(&ada.board("Cakes", "PUBLIC"), "Lemon");
    assert_eq!(printed(server.run(&["reindex"], "")), "Indexed 3 pins, boards and people.");
    assert!(refusal(add_user(server.dir(), "ADA")).contains("“ADA” is taken"));
    let reset = ["user", "reset-password", "ada", "--password-stdin"];
    assert!(refusal(server.run(&reset, "short")).contains("8 to 1000 characters"));

    server.kill();
    let token = server.person("bo").token;
    assert!(refusal(server.run(&["token", "create", "cy"], "")).contains("not found"));
    server.lose_search_index();
    server.start_again();
    let bo = Client { token, ..server.stranger() };
    eventually(|| bo.each("/v5/search/partner/pins?term=lemon", "title") == ["Lemon"]);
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

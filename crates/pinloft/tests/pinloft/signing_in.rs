use std::io::{BufRead, Read};

use reqwest::Method;

use crate::{
    client::{Answer, Client},
    server::{PASSWORD, Server, printed},
};

fn attempt(client: &Client, password: &str, header: (&str, &str)) -> Answer {
    let form = [("login", "ada@example.com"), ("password", password)];
    Answer::to(client.request(Method::POST, "/sign-in").form(&form).header(header.0, header.1))
}

#[test]
fn the_set_up_link_makes_one_admin_and_is_not_printed_again() {
    let mut server = Server::start();
    let link = server.stdout.by_ref().lines().nth(1).unwrap().unwrap();
    let join = |address: &str, name: &str| {
        let email = format!("{name}@example.com");
        let form = [("username", name), ("email", &email), ("password", PASSWORD)];
        Answer::to(server.stranger().request(Method::POST, address).form(&form))
    };
    join("/join", "eve").is(403);
    let ada = Client { cookie: Some(join(&link, "ada").cookie()), ..server.stranger() };
    ada.get("/settings/site").is(200);
    join(&link, "eve").is(403);
    assert!(!server.stranger().get("/ada/").text().contains("ada@example.com"));

    server.kill();
    server.start_again();
    server.stranger().get("/healthz").is(200);
    server.kill();
    assert_eq!(server.stdout.by_ref().lines().count(), 0);
}

#[test]
fn a_request_from_another_site_is_refused_and_a_cookie_is_no_token() {
    let server = Server::start();
    let ada = Client { token: None, ..server.person("ada").signed_in("ada") };
    for (name, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://other.example"),
        ("origin", "null"),
    ] {
        for (_, path) in pinloft_web::all_routes().iter().filter(|(method, _)| method == "POST") {
            let answer = Answer::to(ada.request(Method::POST, path).header(name, value));
            let refusal = match path.strip_prefix("/v5/") {
                // Only the key in its address opens it.
                Some("media_uploads/{key}") => 404,
                Some(_) => 401,
                None => 403,
            };
            assert_eq!(answer.status, refusal, "{path}");
        }
    }
    let page = ada.get("/settings/");
    assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    assert_eq!(page.header("cache-control"), "private, no-cache");
}

#[test]
fn the_cookie_is_secure_whenever_the_browser_is_on_https() {
    let server = Server::start();
    let ada = server.person("ada");
    let cookie = |origin: String| {
        attempt(&ada, PASSWORD, ("origin", &origin)).header("set-cookie").to_owned()
    };
    assert!(cookie(server.url.clone()).ends_with("HttpOnly; SameSite=Lax"));
    assert!(cookie(server.url.replace("http:", "https:")).ends_with("; Secure"));
}

#[test]
fn guessing_is_limited_whatever_address_the_guesser_claims() {
    let server = Server::start();
    let ada = server.person("ada");
    let guess = |n, password| attempt(&ada, password, ("x-forwarded-for", &format!("192.0.2.{n}")));
    (0..10).for_each(|n| assert_eq!(guess(n, "wrong").status, 401));
    let refused = guess(10, PASSWORD);
    assert_eq!((refused.status, refused.header("retry-after").is_empty()), (429, false));
}

#[test]
fn resetting_a_password_ends_sign_ins_on_the_running_server() {
    let server = Server::start();
    let ada = server.person("ada").signed_in("ada");
    ada.get("/settings/").is(200);
    printed(server.run(&["user", "reset-password", "ada", "--password-stdin"], "a new password"));
    ada.get("/settings/").is(401);
    attempt(&ada, PASSWORD, ("accept", "*/*")).is(401);
    attempt(&ada, "a new password", ("accept", "*/*")).is(303);
}

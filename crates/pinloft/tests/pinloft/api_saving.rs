use base64::prelude::*;
use reqwest::Method;
use serde_json::{Value, json};
use xtask::website::{Reply, Website};

use crate::{
    client::{Answer, Client, picture, text},
    server::{Server, eventually},
};

const PAGE: &str = "<title>Lemon \"cake\" <b></title><img src=small width=100 alt='A slice'>\
    <img src=/large width=900><img src=/gone.jpg width=70>";

/// A blog whose pictures are served only to its own page.
fn blog() -> Website {
    Website::start(|asked| match asked.path.as_str() {
        "/cake" => Reply::ok(PAGE),
        "/gone.jpg" => Reply::status(404),
        "/drawing" => Reply::ok("<svg onload='alert(1)'/>").with("Content-Type", "image/svg+xml"),
        _ if !asked.header("referer").ends_with("/cake") => Reply::status(403),
        "/small" => Reply::ok(picture(1, 100, 80)).with("Content-Type", "text/html"),
        _ => Reply::ok(picture(2, 300, 80)).with("Set-Cookie", "theirs=1"),
    })
}

fn pin(ada: &Client, board: &str, link: &str, source: Value) -> Answer {
    ada.post("/v5/pins", json!({"board_id": board, "link": link, "media_source": source}))
}

#[test]
fn a_pages_pictures_are_listed_and_pinned_by_their_address() {
    let (server, blog) = (Server::start(), blog());
    let ada = server.person("ada");
    let (board, at) = (ada.board("Cakes", "PUBLIC"), |path: &str| format!("{}{path}", blog.url));
    let page = ada.get(&format!("/v5/page_images?url={}", at("/cake"))).is(200);
    assert_eq!(page["title"], "Lemon \"cake\" <b>");
    assert_eq!(page["items"][1], json!({"url": at("/small"), "alt_text": "A slice"}));

    let link = text(&page["link"]);
    let from =
        |url: String| pin(&ada, &board, &link, json!({"source_type": "image_url", "url": url}));
    assert_eq!(from(text(&page["items"][0]["url"])).is(201)["media"]["width"], 300);
    from(at(&format!("/{}", "a".repeat(2000)))).is(201);
    from(at("/gone.jpg")).refuses(400, "404");
    from(at("/cake")).refuses(400, "web page");
    from(at("/drawing")).refuses(400, "SVG");
    from("cake".into()).refuses(400, "not a web address");
    assert_eq!(ada.all("/v5/pins").len(), 2);
    assert!(server.scratch_files().is_empty());
}

#[test]
fn a_site_fetches_from_no_private_address_and_through_no_proxy_unless_told() {
    let (blog, proxy) = (blog(), Website::start(|_| Reply::ok(PAGE)));
    let address = format!("/v5/page_images?url={}/cake", blog.url);
    let guarded = Server::embedded_with(|serve| serve.env_remove("PINLOFT_ALLOW_FETCH"));
    guarded.person("ada").get(&address).refuses(400, "--allow-fetch");
    assert_eq!(blog.connections(), 0);
    let proxied = Server::embedded_with(|serve| {
        serve.env("http_proxy", &proxy.url).env_remove("no_proxy").env_remove("NO_PROXY")
    });
    proxied.person("ada").get(&address).is(200);
    assert_eq!((blog.connections(), proxy.connections()), (1, 0));
}

#[test]
fn a_page_of_nothing_but_parse_errors_takes_little_memory() {
    let site =
        Website::start(|_| Reply::ok(format!("{:80}{}<img src=a>", "", "\0".repeat(2 << 20))));
    let server = Server::embedded();
    let peak_kb = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse::<u64>().unwrap()
    };
    let (ada, before) = (server.person("ada"), peak_kb());
    assert_eq!(ada.all(&format!("/v5/page_images?url={}", site.url)).len(), 1);
    assert!(peak_kb() < before + 64 * 1024);
}

#[test]
fn a_preview_is_for_members_and_is_never_anything_but_a_picture() {
    let (server, blog) = (Server::start(), blog());
    let ada = server.person("ada").signed_in("ada");
    let preview = |path| format!("/save/preview?url={0}{path}&page={0}/cake", blog.url);
    server.stranger().get(&preview("/small")).is(401);
    server.stranger().get(&format!("/save?url={}/cake", blog.url)).is(401);
    assert_eq!(blog.connections(), 0);
    let shown = ada.get(&preview("/small"));
    assert_eq!((shown.header("content-type"), &shown.body), ("image/png", &picture(1, 100, 80)));
    assert_eq!(ada.get(&preview("/large")).header("set-cookie"), "");
    for path in ["/cake", "/drawing"] {
        let refused = ada.get(&preview(path));
        refused.is(400);
        assert!(!refused.text().contains("alert(1)") && !refused.text().contains("Lemon"));
    }
}

#[test]
fn the_form_saves_what_it_can_and_makes_no_board_for_nothing() {
    let (server, blog) = (Server::start(), blog());
    let ada = server.person("ada").signed_in("ada");
    let save = |pictures: &[&str]| {
        let mut form = vec![("to", "new".to_owned()), ("name", "Cakes".into())];
        form.push(("page", format!("{}/cake", blog.url)));
        form.extend(pictures.iter().map(|path| ("picture", format!("{}{path}", blog.url))));
        Answer::to(ada.request(Method::POST, "/save").form(&form))
    };
    assert!(save(&["/gone.jpg"]).text().contains("404 (Not Found)"));
    assert!(ada.all("/v5/boards").is_empty());
    let saved = save(&["/large Whole", "/gone.jpg", "/small A slice"]);
    assert!(saved.cookie().contains("could%20not%20be%20saved"));
    assert_eq!(ada.each("/v5/pins", "alt_text"), ["Whole", "A slice"]);
}

#[test]
fn a_carousel_keeps_every_picture_for_as_long_as_a_pin_shows_it() {
    let server = Server::start();
    let (ada, bo, stranger) = (server.person("ada"), server.person("bo"), server.stranger());
    let (board, his) = (ada.board("Cakes", "PUBLIC"), bo.board("Mine", "SECRET"));
    let item = |n: u32| json!({"data": BASE64_STANDARD.encode(picture(n, 8 + n, 8)), "title": n.to_string()});
    let make = |count: u32, index: u32| {
        let items: Vec<_> = (0..count).map(item).collect();
        pin(
            &ada,
            &board,
            "",
            json!({"source_type": "multiple_image_base64", "items": items, "index": index}),
        )
    };
    make(1, 0).refuses(400, "from 2 to 20");
    make(2, 2).refuses(400, "cover");
    let first = make(3, 1).is(201);
    assert_eq!(
        (&first["creative_type"], &first["media"]["width"]),
        (&json!("CAROUSEL"), &json!(9))
    );
    let path = format!("/v5/pins/{}", text(&first["id"]));
    ada.patch(&path, json!({"carousel_slots": [{}]})).refuses(400, "3 carousel slots");
    ada.patch(&path, json!({"carousel_slots": [{}, {}, {"title": "Last"}]})).is(200);

    let copy = bo.post(&format!("{path}/save"), json!({"board_id": his})).is(201);
    assert_eq!(
        (&copy["media"]["items"][2]["title"], &copy["media"]["width"]),
        (&json!("Last"), &json!(9))
    );
    ada.delete(&path).is(204);
    ada.delete("/v5/trash").is(204);
    for item in copy["media"]["items"].as_array().unwrap() {
        let url = text(&item["images"]["600x"]["url"]);
        bo.get(&url).is(200);
        stranger.get(&url).is(404);
    }
    bo.delete(&format!("/v5/boards/{his}")).is(204);
    bo.delete("/v5/trash").is(204);
    eventually(|| server.picture_files().is_empty());
}

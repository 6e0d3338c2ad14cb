use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread::sleep,
    time::{Duration, Instant},
};

use xtask::website::{Reply, Website};

use super::{boards, folder, import, original, outline, pins, png};
use crate::server::Server;

pub const ALLOWED: &str = "--user ada --allow-fetch 127.0.0.1";

/// Pinterest's bulk CSV, of pins that are titled with their paths.
pub fn sheet(web: &Website, paths: impl IntoIterator<Item = impl std::fmt::Display>) -> Vec<u8> {
    let rows = paths.into_iter().map(|path| format!("{path},{}/{path},Saved\n", web.url));
    format!("Title,Media URL,Pinterest board\n{}", rows.collect::<String>()).into()
}

#[test]
fn what_failed_is_named_and_falls_into_its_place_when_it_is_retried() {
    let server = Server::start();
    let ada = server.person("ada");
    let is_mended = Arc::new(AtomicBool::new(false));
    let mended = is_mended.clone();
    let web = Website::start(move |asked| match asked.path.as_str() {
        "/b" if !mended.load(SeqCst) => Reply::status(404),
        "/c" if !mended.load(SeqCst) => {
            Reply::ok("<html>Sign in").with("Content-Type", "text/html")
        }
        _ => Reply::ok(png(1)),
    });
    let files = folder(&[("pins.csv", sheet(&web, ["a", "b", "c", "d"]))]);
    let report = import(&server, &files, "pins.csv --user ada --allow-fetch 127.0.0.2");
    assert!(report.contains("not on the public internet") && web.connections() == 0, "{report}");

    let report = import(&server, &files, &format!("pins.csv {ALLOWED}"));
    let lines: Vec<_> = report.lines().collect();
    assert!(lines[0].starts_with("Failed: Row 3, http") && lines[0].contains("404"), "{report}");
    assert!(lines[1].contains("a web page, not a picture"), "{report}");
    is_mended.store(true, SeqCst);
    let before = web.connections();
    let report = import(&server, &files, &format!("pins.csv {ALLOWED}"));
    assert_eq!((&*report, web.connections() - before), ("2 added, 2 already here, 0 failed.", 2));
    assert_eq!(outline(&ada), ["SECRET Saved: a, b, c, d"]);
}

#[test]
fn a_host_gets_a_few_requests_at_once_and_the_pause_that_it_asks_for() {
    let server = Server::start();
    server.person("ada");
    let state = Arc::new((AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(Vec::new())));
    let shared = state.clone();
    let web = Website::start(move |asked| {
        let (open, most, times) = &*shared;
        if asked.path == "/busy" {
            let mut times = times.lock().unwrap();
            times.push(Instant::now());
            return if times.len() > 1 {
                Reply::ok(png(1))
            } else {
                Reply::status(429).with("Retry-After", "1")
            };
        }
        if asked.path.starts_with("/shut") {
            return Reply::status(503).with("Retry-After", "3600");
        }
        most.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        // The first are kept until several are open, so that a slow machine shows the same.
        crate::server::eventually(|| most.load(SeqCst) > 1);
        sleep(Duration::from_millis(300));
        open.fetch_sub(1, SeqCst);
        Reply::ok(png(2))
    });
    let files = folder(&[
        ("a.csv", sheet(&web, (0..8).map(|number| number.to_string()).chain(["busy".into()]))),
        ("b.csv", sheet(&web, (0..20).map(|number| format!("shut{number}")))),
    ]);
    let report = import(&server, &files, &format!("a.csv {ALLOWED}"));
    assert_eq!(report, "9 added, 0 already here, 0 failed.");
    let times = state.2.lock().unwrap().clone();
    assert!(state.1.load(SeqCst) <= 4 && times[1] - times[0] >= Duration::from_secs(1));

    let before = web.connections();
    assert_eq!(
        import(&server, &files, &format!("b.csv {ALLOWED}")).matches("answered 503").count(),
        20
    );
    assert!(web.connections() - before <= 4);
}

#[test]
fn pinterests_archive_gets_the_best_picture_on_offer_and_a_bookmark_its_pages() {
    let server = Server::start();
    let ada = server.person("ada");
    let html = |body: &str| Reply::ok(body).with("Content-Type", "text/html");
    let web = Website::start(move |asked| match asked.path.as_str() {
        "/originals/aa/bb/cc/aabbcc01.png" => Reply::ok(png(1)),
        "/736x/aa/bb/cc/aabbcc01.jpg" | "/736x/aa/bb/cc/aabbcc02.jpg" => Reply::ok(png(2)),
        "/recipe" => html("<html><meta property='og:image' content='/cake'>"),
        "/essay" => html("<html><p>Only words"),
        "/cake" if asked.header("referer").ends_with("/recipe") => Reply::ok(png(3)),
        _ => Reply::status(403),
    });
    let pin = |number: u32| {
        format!(
            "<a href=\"https://www.pinterest.com/pin/{number}/\">Pin</a><br>Title: Pin {number}<br>\
             Image: aabbcc0{number}<br>Board Name: Cakes<br>Created at: 202{number}/01/01 10:00:00<br>\
             Private: No<br><br>"
        )
    };
    let board = "<a href=\"https://www.pinterest.com/ada/cakes/\">Cakes</a><br>\
                 Created at: 2019/01/01 10:00:00<br>Private: No<br>";
    let link = |path: &str| format!("<DT><A HREF=\"{}/{path}\">{path}</A>", web.url);
    let files = folder(&[
        ("archive/boards/0001.html", board.into()),
        ("archive/pins/0001.html", (pin(1) + &pin(2)).into()),
        ("bookmarks.html", (link("recipe") + &link("essay")).into()),
    ]);
    let report = import(&server, &files, &format!("archive {ALLOWED} --image-host {}", web.url));
    assert_eq!(report, "2 added, 0 already here, 0 failed.");
    let report = import(&server, &files, &format!("bookmarks.html {ALLOWED}"));
    assert!(report.contains("/essay: The page has no picture"), "{report}");
    assert_eq!(outline(&ada), ["SECRET Bookmarks: recipe", "PUBLIC Cakes: Pin 2, Pin 1"]);
    let all = boards(&ada).into_iter().flat_map(|board| pins(&ada, &board));
    assert_eq!(all.map(|pin| original(&ada, &pin)).collect::<Vec<_>>(), [3, 2, 1].map(png));
}

use std::{
    io::Write,
    time::{Duration, SystemTime},
};

use flate2::{Compression, write::GzEncoder};
use pinloft_fetch::Error;
use xtask::website::{Reply, Website};

use crate::{PICTURE, download, fetcher};

fn gzipped(bytes: &[u8]) -> Reply {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    Reply::ok(packer.finish().unwrap()).with("Content-Encoding", "gzip")
}

#[tokio::test]
async fn a_picture_arrives_however_its_server_behaves() {
    let long = format!("/{}", "a".repeat(2000));
    let site = Website::start(|asked| match asked.path.as_str() {
        "/mislabelled" => Reply::ok(PICTURE).with("Content-Type", "text/html"),
        "/packed" => gzipped(PICTURE),
        "/moved" => Reply::redirect("café 1"),
        "/caf%C3%A9%201" => Reply::ok(PICTURE),
        "/cookie" if asked.header("cookie") == "seen=1" => Reply::ok(PICTURE),
        "/cookie" => Reply::redirect("/cookie").with("Set-Cookie", "seen=1; Path=/"),
        "/wants-page" if asked.header("referer") == "https://blog.example/cake" => {
            Reply::ok(PICTURE)
        }
        "/wants-no-page" if asked.header("referer").is_empty() => Reply::ok(PICTURE),
        "/sloppy" => Reply::ok(PICTURE).with("Bad Name", "1"),
        path if path.len() > 2000 => Reply::ok(PICTURE),
        _ => Reply::status(403),
    });
    let paths = "/mislabelled /packed /moved /cookie /wants-page /wants-no-page /sloppy";
    let fetcher = fetcher();
    for path in paths.split(' ').chain([long.as_str()]) {
        let url = format!("{}{path}", site.url);
        let got = download(&fetcher, &url, Some("https://blog.example/cake#top")).await;
        assert_eq!(got.expect(path), PICTURE, "{path}");
    }
    let url = format!("{}/mislabelled", site.url);
    assert_eq!(fetcher.page(&url).await.unwrap().pictures[0].url.as_str(), url);
}

#[tokio::test]
async fn each_failure_names_its_cause() {
    let site = Website::start(|asked| match asked.path.as_str() {
        "/private.jpg" => Reply::redirect("/sign-in"),
        "/sign-in" => Reply::ok("<form>").with("Content-Type", "image/jpeg"),
        "/loop" => Reply::redirect("/loop"),
        "/elsewhere" => Reply::redirect("mailto:ada@example.com"),
        "/large" => Reply::ok(vec![0; 2 << 20]),
        "/bomb" => gzipped(&vec![0; 2 << 20]),
        "/damaged" => Reply::ok(PICTURE).with("Content-Encoding", "gzip"),
        "/cut" => Reply { promised: Some(1000), ..Reply::ok([0; 100]) },
        _ => Reply::status(404),
    });
    let fetcher = fetcher();
    for (path, cause, is_passing) in [
        ("/gone.jpg", "404 (Not Found)", false),
        ("/private.jpg", "sign in", false),
        ("/loop", "more than 20 times", false),
        ("/elsewhere", "not a web address", false),
        ("/large", "1 MiB", false),
        ("/bomb", "1 MiB", false),
        ("/damaged", "damaged", true),
        ("/cut", "could not be read", true),
    ] {
        let error = download(&fetcher, &format!("{}{path}", site.url), None).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{path}: {error}");
        assert_eq!(error.is_passing(), is_passing, "{path}");
    }
}

#[tokio::test]
async fn retry_after_is_read_as_seconds_or_as_a_date() {
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(600));
    for given in ["600".into(), date] {
        let site = Website::start(move |_| Reply::status(429).with("Retry-After", &given));
        let error = download(&fetcher(), &site.url, None).await.unwrap_err();
        let Error::Status { status: 429, retry_after: Some(wait) } = error else {
            panic!("{error}")
        };
        assert!((400..=600).contains(&wait.as_secs()));
    }
}

#[tokio::test]
async fn a_server_that_stalls_is_given_up() {
    let site = Website::start(|_| {
        std::thread::sleep(Duration::from_secs(15));
        Reply::ok(PICTURE)
    });
    let fetcher = fetcher().with_patience(Duration::from_millis(100));
    assert!(matches!(download(&fetcher, &site.url, None).await, Err(Error::TimedOut)));
    assert!(matches!(fetcher.page(&site.url).await, Err(Error::TimedOut)));
}

#[tokio::test]
async fn a_page_is_read_where_it_has_moved_to() {
    let site = Website::start(|asked| match asked.path.as_str() {
        "/short" => Reply::ok("<meta http-equiv=Refresh content=\"0; URL='/old'\">"),
        "/old" => Reply::redirect("/blog/cake"),
        "/blog/cake" => gzipped(b"<title>Caf\xe9</title><img src=a.jpg>")
            .with("Content-Type", "text/html; charset=ISO-8859-1"),
        _ => gzipped(&vec![b' '; 9 << 20]),
    });
    let page = fetcher().page(&format!("{}/short", site.url)).await.unwrap();
    assert_eq!((page.url.path(), page.title.as_str()), ("/blog/cake", "Café"));
    assert_eq!(page.pictures[0].url.path(), "/blog/a.jpg");
    assert!(matches!(fetcher().page(&site.url).await, Err(Error::TooLarge(_))));
}

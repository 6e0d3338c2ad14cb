use pinloft_fetch::{Error, Fetcher};
use xtask::website::{Reply, Website};

use crate::{PICTURE, download, fetcher};

#[tokio::test]
async fn loopback_is_not_dialled_under_any_name_until_it_is_allowed() {
    let site = Website::start(|_| Reply::ok(PICTURE));
    for host in ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        let url = site.url.replace("127.0.0.1", host);
        let refusal = download(&Fetcher::default(), &url, None).await.unwrap_err();
        assert!(matches!(refusal, Error::NotPublic(_)), "{host}: {refusal:?}");
        assert!(matches!(Fetcher::default().page(&url).await, Err(Error::NotPublic(_))), "{host}");
    }
    assert_eq!(site.connections(), 0);
    let by_name = site.url.replace("127.0.0.1", "localhost");
    assert_eq!(download(&fetcher(), &by_name, None).await.unwrap(), PICTURE);
}

#[tokio::test]
async fn a_redirect_or_a_refresh_is_checked_like_the_first_address() {
    let inner = Website::start(|_| Reply::ok(PICTURE));
    let port = inner.url.rsplit(':').next().unwrap().to_owned();
    let outer = Website::on("127.0.0.2", move |asked| match asked.path.split_once('?').unwrap() {
        ("/redirect", host) => Reply::redirect(&format!("http://{host}:{port}/")),
        (_, host) => {
            Reply::ok(format!("<meta http-equiv=refresh content='0;url=//{host}:{port}'>"))
        }
    });
    let fetcher = Fetcher::new(vec!["127.0.0.2/32".parse().unwrap()]);
    for path in ["redirect?127.0.0.1", "redirect?localhost", "refresh?127.0.0.1"] {
        let refusal = fetcher.page(&format!("{}/{path}", outer.url)).await.unwrap_err();
        assert!(matches!(refusal, Error::NotPublic(_)), "{path}: {refusal:?}");
    }
    assert_eq!(inner.connections(), 0);
}

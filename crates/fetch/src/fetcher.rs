//! Reading a picture, or finding the pictures of a page.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
    time::Duration,
};

use ipnet::IpNet;
use reqwest::Client;
use tokio::{
    fs::File,
    io::AsyncWriteExt,
    sync::Semaphore,
    task::spawn_blocking,
    time::{Instant, timeout_at},
};
use url::Url;

use crate::{
    Body, Error, Page,
    address::{as_referer, web_address},
    guard::Guard,
    request::{self, Request},
};

const PAGE_TIME: Duration = Duration::from_secs(30);
const PICTURE_TIME: Duration = Duration::from_mins(5);
const LARGEST_PAGE: u64 = 8 << 20;
/// A page is read in memory.
const PAGES_AT_ONCE: usize = 16;
const MOST_REFRESHES: usize = 3;
/// Naming no newer format gets the original from servers that would convert it.
const PICTURES: &str = "image/*,video/*;q=0.9,*/*;q=0.8";
const PAGES: &str = "text/html,application/xhtml+xml,*/*;q=0.8";

#[derive(Clone)]
pub struct Fetcher {
    guard: Guard,
    /// Made at its first use, since loading the certificates would slow every start.
    client: Arc<OnceLock<Result<Client, Error>>>,
    pages: Arc<Semaphore>,
    patience: Option<Duration>,
}

impl Default for Fetcher {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Fetcher {
    /// It reaches the public addresses and those in `allowed`.
    pub fn new(allowed: Vec<IpNet>) -> Self {
        let pages = Arc::new(Semaphore::new(PAGES_AT_ONCE));
        Self { guard: Guard(allowed.into()), client: Arc::default(), pages, patience: None }
    }

    /// For reading many pages without keeping this one's callers waiting.
    #[must_use]
    pub fn with_own_turns(&self) -> Self {
        Self { pages: Arc::new(Semaphore::new(PAGES_AT_ONCE)), ..self.clone() }
    }

    /// Gives up on anything after this long, instead of after a time that suits it.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience: Some(patience), ..self }
    }

    /// Starts reading a picture or clip. `referer` is the page that shows it.
    pub async fn picture(
        &self,
        url: &str,
        referer: Option<&str>,
        most_bytes: u64,
    ) -> Result<Body, Error> {
        let (url, referer) = (web_address(url)?, referer.and_then(as_referer));
        let deadline = Instant::now() + self.patience.unwrap_or(PICTURE_TIME);
        let request = |referer| Request { url: url.clone(), accept: PICTURES, referer };
        let body = match self.open(request(referer.as_ref()), most_bytes, deadline).await {
            // A host that refuses other sites' pages may still serve a direct visit.
            Err(Error::Status { status: 403, .. }) if referer.is_some() => {
                self.open(request(None), most_bytes, deadline).await
            }
            opened => opened,
        }?;
        // The darkroom has its own words for these two.
        let is_page =
            body.is_text() && !body.head().is_empty() && !body.content_type().contains("svg");
        if is_page { Err(Error::NotAPicture) } else { Ok(body) }
    }

    /// Writes a picture or clip over `file`.
    pub async fn download(
        &self,
        url: &str,
        referer: Option<&str>,
        file: &Path,
        most_bytes: u64,
    ) -> Result<(), Error> {
        let mut body = self.picture(url, referer, most_bytes).await?;
        let mut file = File::create(file).await?;
        while let Some(chunk) = body.chunk().await? {
            file.write_all(&chunk).await?;
        }
        Ok(file.flush().await?)
    }

    /// A picture's own address gives a page of that one picture.
    pub async fn page(&self, url: &str) -> Result<Page, Error> {
        let mut url = web_address(url)?;
        let _turn = self.pages.acquire().await;
        let deadline = Instant::now() + self.patience.unwrap_or(PAGE_TIME);
        let mut refreshes = 0..MOST_REFRESHES;
        loop {
            let page = self.read_page(url, deadline).await?;
            match &page.moved_to {
                Some(next) if page.pictures.is_empty() && refreshes.next().is_some() => {
                    url = next.clone();
                }
                _ => return Ok(page),
            }
        }
    }

    async fn read_page(&self, url: Url, deadline: Instant) -> Result<Page, Error> {
        let request = Request { url: url.clone(), accept: PAGES, referer: None };
        let mut body = self.open(request, u64::MAX, deadline).await?;
        if !body.is_text() {
            // As given, since where it redirects to may be signed for a short time.
            return Ok(Page::of_picture(url));
        }
        let mut html = Vec::new();
        while let Some(chunk) = body.chunk().await? {
            html.extend_from_slice(&chunk);
            if html.len() as u64 > LARGEST_PAGE {
                return Err(Error::TooLarge(LARGEST_PAGE));
            }
        }
        let (url, content_type) = (body.url().clone(), body.content_type());
        let read = spawn_blocking(move || Page::read(url, &content_type, &html)).await;
        Ok(read.map_err(std::io::Error::other)?)
    }

    async fn open(
        &self,
        request: Request<'_>,
        most: u64,
        deadline: Instant,
    ) -> Result<Body, Error> {
        let client = self.client.get_or_init(|| request::client(self.guard.clone())).clone()?;
        let response = timeout_at(deadline, request.send(&client, &self.guard)).await;
        Body::open(response.map_err(|_| Error::TimedOut)??, most, deadline).await
    }
}

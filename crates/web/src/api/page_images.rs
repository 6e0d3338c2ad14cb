//! Finding the pictures of a web page.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    Api, Reply,
    request::{Caller, Query},
    shapes::{Page, ok, unless_empty},
};

pub fn routes() -> Api {
    Api::new().routes(routes!(list_page_images))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Address {
    /// Of a page, or of a picture.
    url: String,
}

#[derive(Serialize, ToSchema)]
struct PageImages<'a> {
    title: Option<&'a str>,
    description: Option<&'a str>,
    /// The page's address after any redirects. As a pin's `link`, it is sent as the `Referer`.
    link: &'a str,
    #[serde(flatten)]
    images: Page<PageImage<'a>>,
}

#[derive(Serialize, ToSchema)]
struct PageImage<'a> {
    url: &'a str,
    alt_text: Option<&'a str>,
}

/// List a web page's pictures, best first
#[utoipa::path(get, path = "/v5/page_images", params(Address),
    responses((status = OK, body = PageImages)))]
async fn list_page_images(caller: Caller, Query(Address { url }): Query<Address>) -> Reply {
    let page = caller.web_page(&url).await?;
    let pictures = page.pictures.iter();
    let images = pictures
        .map(|found| PageImage { url: found.url.as_str(), alt_text: unless_empty(&found.alt) });
    ok(&PageImages {
        title: unless_empty(&page.title),
        description: unless_empty(&page.description),
        link: page.url.as_str(),
        images: Page::new(&caller, images, None),
    })
}

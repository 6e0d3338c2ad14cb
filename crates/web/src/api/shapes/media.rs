//! A pin's picture, clip or carousel.

use pinloft_domain::{Picture, PinKind, PinView, Size, Slide};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Text, Url, unless_empty, url};
use crate::{Origin, media::Address};

#[derive(Serialize, ToSchema)]
pub struct PinMedia<'a> {
    /// `image`, `video` or `multiple_images`.
    media_type: &'a str,
    /// Of a carousel, its cover.
    images: Images<'a>,
    /// A carousel's pictures.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<CarouselItem<'a>>,
    /// Of the whole picture or clip.
    width: u32,
    height: u32,
    /// In milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<u32>,
    #[schema(value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    video_url: Option<Text<Url<'a>>>,
    #[schema(value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    cover_image_url: Option<Text<Url<'a>>>,
}

#[derive(Serialize, ToSchema)]
struct Images<'a> {
    #[serde(rename = "150x150")]
    square: Image<'a>,
    #[serde(rename = "400x300")]
    landscape: Image<'a>,
    #[serde(rename = "600x")]
    medium: Image<'a>,
    #[serde(rename = "1200x")]
    large: Image<'a>,
}

#[derive(Serialize, ToSchema)]
struct Image<'a> {
    width: u32,
    height: u32,
    /// Unless the pin is public, fetch it with the same token.
    #[schema(value_type = String)]
    url: Text<Url<'a>>,
}

#[derive(Serialize, ToSchema)]
struct CarouselItem<'a> {
    /// Always `image`.
    item_type: &'a str,
    title: Option<&'a str>,
    description: Option<&'a str>,
    link: Option<&'a str>,
    images: Images<'a>,
}

impl<'a> Images<'a> {
    fn new(origin: &'a Origin, pin: &PinView, picture: &Picture) -> Self {
        let image = |size| {
            let (width, height) = picture.dimensions(size);
            Image { width, height, url: url(origin, Address::of(pin, size).showing(picture)) }
        };
        Self {
            square: image(Size::Square),
            landscape: image(Size::Landscape),
            medium: image(Size::Medium),
            large: image(Size::Large),
        }
    }
}

impl<'a> PinMedia<'a> {
    pub fn new(origin: &'a Origin, pin: &'a PinView) -> Self {
        let item = |Slide { picture, text }: &'a Slide| CarouselItem {
            item_type: "image",
            title: unless_empty(&text.title),
            description: unless_empty(&text.description),
            link: unless_empty(&text.link),
            images: Images::new(origin, pin, picture),
        };
        let (duration, address) =
            (pin.picture.duration_ms, |size| url(origin, Address::of(pin, size)));
        Self {
            media_type: match pin.kind() {
                PinKind::Picture => "image",
                PinKind::Clip => "video",
                PinKind::Carousel => "multiple_images",
            },
            images: Images::new(origin, pin, &pin.picture),
            items: pin.slides.iter().map(item).collect(),
            width: pin.picture.width,
            height: pin.picture.height,
            duration,
            video_url: duration.map(|_| address(Size::Video)),
            cover_image_url: duration.map(|_| address(Size::Large)),
        }
    }
}

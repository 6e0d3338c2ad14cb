//! A picture file's address: `/media/{image}/{size}?pin={id}`, or `?user={id}` for an avatar.

use std::fmt::{self, Display};

use axum::http::Uri;
use pinloft_domain::{Id, Image, Person, Picture, PictureUse, PinView, Size, Variant};

const ORIGINAL: &str = "original";

#[derive(Copy, Clone)]
pub struct Address {
    pub image: Id<Image>,
    pub variant: Variant,
    pub used_as: PictureUse,
    /// The browser is to save it rather than show it.
    pub download: bool,
}

impl Address {
    pub fn of(pin: &PinView, size: Size) -> Self {
        Self { download: false, ..Self::download(pin, Variant::Rendition(size)) }
    }

    pub fn download(pin: &PinView, variant: Variant) -> Self {
        Self { image: pin.picture.image, variant, used_as: PictureUse::Pin(pin.id), download: true }
    }

    /// The same for another of a carousel's pictures.
    pub fn showing(self, picture: &Picture) -> Self {
        Self { image: picture.image, ..self }
    }

    pub fn avatar(person: &Person) -> Option<Self> {
        Some(Self {
            image: person.avatar.as_ref()?.image,
            variant: Variant::Rendition(Size::Square),
            used_as: PictureUse::Avatar(person.id()),
            download: false,
        })
    }

    pub(super) fn parse(uri: &Uri) -> Option<Self> {
        let (image, size) = uri.path().strip_prefix("/media/")?.split_once('/')?;
        let variant = match size {
            ORIGINAL => Variant::Original,
            size => Variant::Rendition(Size::from_name(size)?),
        };
        let mut query = uri.query()?.split('&');
        let download = query.clone().any(|pair| pair == "download");
        let used_as = query.find_map(|pair| match pair.split_once('=')? {
            ("pin", id) => id.parse().ok().map(PictureUse::Pin),
            ("user", id) => id.parse().ok().map(PictureUse::Avatar),
            _ => None,
        })?;
        Some(Self { image: image.parse().ok()?, variant, used_as, download })
    }
}

/// A page holds hundreds of these, so the pieces are written without a format string.
impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("/media/")?;
        self.image.fmt(f)?;
        f.write_str("/")?;
        f.write_str(match self.variant {
            Variant::Original => ORIGINAL,
            Variant::Rendition(size) => size.name(),
        })?;
        let (key, id) = match self.used_as {
            PictureUse::Pin(id) => ("?pin=", id.any()),
            PictureUse::Avatar(id) => ("?user=", id.any()),
        };
        f.write_str(key)?;
        id.fmt(f)?;
        if self.download { f.write_str("&download") } else { Ok(()) }
    }
}

//! A picture as a page offers it: its best version, and how much the page makes of it.

use url::Url;

use super::{
    markup::{Tag, tidy},
    srcset::{self, Measure},
};

/// Anything narrower or lower is an icon, a rule or a tracker.
const SMALLEST: u32 = 64;
/// The width that a picture is taken to have if the page gives none.
const USUAL: u32 = 400;
/// Where lazy loaders keep the real address, best first, while `src` holds a stand-in.
#[rustfmt::skip]
const LAZY: [&str; 7] = [
    "data-pin-media", "data-orig-file", "data-original", "data-src", "data-lazy-src", "data-lazy",
    "data-echo",
];

#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Margin,
    Background,
    Body,
    /// By a tag or by linked data, as a picture of the page's subject.
    Named,
    /// By Open Graph, as the picture to share.
    Shared,
}

pub struct Offer {
    pub link: String,
    pub alt: String,
    standing: Standing,
    area: u64,
}

/// One of the files that an element chooses among.
pub struct Version {
    link: String,
    width: u32,
}

impl Version {
    /// The first, unless the second is wider.
    pub fn better(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        [second, first].into_iter().flatten().max_by_key(|version| version.width)
    }

    pub fn of_source(tag: &Tag) -> Option<Self> {
        let unreadable =
            ["svg", "jxl", "jp2"].iter().any(|kind| tag.keyword("type").contains(kind));
        Self::in_srcset(tag).filter(|_| !unreadable)
    }

    fn in_srcset(tag: &Tag) -> Option<Self> {
        let shown = tag.pixels("width").unwrap_or(USUAL);
        let widest = |name| {
            let list = tag.get(name)?;
            let real = srcset::candidates(&list).filter(|(link, _)| !is_inline(link));
            let widths = real.map(|(link, measure)| match measure {
                Measure::Width(width) => (link, width),
                Measure::Percent(percent) => (link, shown.saturating_mul(percent) / 100),
            });
            let (link, width) = widths.max_by_key(|&(_, width)| width)?;
            Some(Self { link: link.into(), width })
        };
        ["data-srcset", "data-lazy-srcset", "srcset"].into_iter().find_map(widest)
    }
}

impl Offer {
    pub fn new(link: String, standing: Standing) -> Self {
        Self { link, alt: String::new(), standing, area: 0 }
    }

    pub fn rank(&self) -> (Standing, u64) {
        (self.standing, self.area)
    }

    pub fn of_image(tag: &Tag, source: Option<Version>, standing: Standing) -> Option<Self> {
        let real = |name| tag.get(name).filter(|link| !is_inline(link));
        let lazy = LAZY.into_iter().find_map(real);
        // A lazy picture's size may be that of its stand-in.
        let side = |name| tag.pixels(name).filter(|&side| side > 1 || lazy.is_none());
        let (width, height) = (side("width"), side("height"));
        let is_hidden =
            lazy.is_none() && tag.keyword("style").replace(' ', "").contains("display:none");
        if is_hidden || [width, height].into_iter().flatten().any(|side| side < SMALLEST) {
            return None;
        }
        let listed = Version::better(Version::in_srcset(tag), source);
        // Beside a list, `src` is for old browsers, and wins only if it is said to be wider.
        let plain_width = width.unwrap_or(if listed.is_some() { 0 } else { USUAL });
        let plain = lazy.or_else(|| real("src")).map(|link| Version { link, width: plain_width });
        let best = Version::better(listed, plain)?;
        let (wide, high) = width.zip(height).unwrap_or((4, 3));
        let area = u64::from(best.width).pow(2).saturating_mul(high.into()) / u64::from(wide);
        let alt = tidy(&tag.get("alt").unwrap_or_default());
        Some(Self { link: best.link, alt, standing, area })
    }

    pub fn of_background(tag: &Tag) -> Option<Self> {
        let style = tag.get("style").unwrap_or_default();
        let styled = style.split_once("background").and_then(|(_, rest)| rest.split_once("url("));
        let styled = styled.and_then(|(_, rest)| Some(rest.split_once(')')?.0));
        let link =
            tag.get("data-bg").or(styled.map(|link| link.trim_matches([' ', '"', '\'']).into()));
        // The attribute also names themes, and `url(#a)` a part of the page.
        Some(Self::new(link.filter(|link| link.contains(['.', '/']))?, Standing::Background))
    }
}

fn is_inline(link: &str) -> bool {
    link.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// Icons, spacers and trackers that give no size, by their names. Whole names, so that
/// `iconic-pixel-art.png` stays.
pub fn is_furniture(url: &Url) -> bool {
    const NAMES: &str = "1x1 apple-touch-icon beacon blank favicon icon loader loading pixel \
        placeholder spacer spinner sprite sprites tr track tracker tracking transparent";
    const FOLDERS: [&str; 4] = ["/emoji/", "/favicons/", "/icons/", "/sprites/"];
    const HOSTS: &str = "doubleclick.net google-analytics.com gravatar.com mc.yandex.ru \
        pixel.wp.com quantserve.com scorecardresearch.com";
    let path = url.path().to_ascii_lowercase();
    let file = path.rsplit('/').next().unwrap_or_default();
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let host = url.host_str().unwrap_or_default();
    let is_under =
        |name| host.strip_suffix(name).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'));
    matches!(extension, "svg" | "ico")
        || NAMES.split(' ').any(|name| name == stem)
        || FOLDERS.iter().any(|folder| path.contains(folder))
        || HOSTS.split(' ').any(is_under)
}

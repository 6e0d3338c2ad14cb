use pinloft_fetch::{MOST_PICTURES, Page, web_address};

pub const RECIPE: &str = r##"<!doctype html><html><head><meta charset="utf-8">
<title>Lemon cake | A blog</title>
<link rel="icon" href="/i.png">
<meta name="twitter:image" content="/card.jpg">
<meta property="og:title" content="Lemon &amp; thyme
  cake">
<meta name="description" content="Crème fraîche on top.">
<meta property="og:image" content="http://cdn.example/hero?w=1200&amp;h=630">
<meta property="og:image:secure_url" content="https://cdn.example/hero?w=1200&h=630">
<script type="application/ld+json">{"@graph": [
  {"@type": "Person", "image": "/author.jpg"},
  {"@type": ["Recipe"], "image": [{"@type": "ImageObject", "url": "/square.jpg"}, "/wide.jpg"]}]}</script>
<script>document.write("<img src=/scripted.jpg>")</script>
</head><body>
<nav><img src="/banner.jpg" width="2000" height="500"></nav>
<img src="/share.png" width="24" height="24"><img src="/logo.svg"><img src="/img/spacer.gif">
<noscript><img src="/count?id=1" style="display: none"></noscript>
<img src="small.jpg" width="200" height="150" alt=" A  slice ">
<img src="s.jpg" srcset="c,w_400/crumb.jpg 400w, c,w_1600/crumb.jpg 1600w">
<img src="data:image/gif;base64,R0lG" data-src="lazy.jpg" width="1" height="1">
<noscript><img src="lazy.jpg" alt="Batter"><img src="iconic-pixel-art.png" width=100 height=100></noscript>
<picture><source type="image/jxl" srcset="tin.jxl 3000w"><source srcset="tin.webp 900w"><img src="tin.jpg"></picture>
<div style="color: red; background-image: url('table.jpg')"></div><div data-bg="dark"></div>
<!-- <img src="commented.jpg"> --><img src=""><img src="javascript:void(0)">
</body></html>"##;

pub fn read(html: impl AsRef<[u8]>) -> Page {
    Page::read(web_address("https://blog.example/cakes/lemon").unwrap(), "text/html", html.as_ref())
}

fn links(page: &Page) -> Vec<&str> {
    let links = page.pictures.iter().map(|picture| picture.url.as_str());
    links.map(|link| link.trim_start_matches("https://blog.example")).collect()
}

#[test]
fn a_page_gives_its_words_and_its_pictures_best_first() {
    let page = read(RECIPE);
    assert_eq!((&*page.title, &*page.description), ("Lemon & thyme cake", "Crème fraîche on top."));
    let best_first = "http://cdn.example/hero?w=1200&h=630 /card.jpg /square.jpg /wide.jpg \
        /cakes/c,w_1600/crumb.jpg /cakes/tin.webp /cakes/lazy.jpg /cakes/small.jpg \
        /cakes/iconic-pixel-art.png /cakes/table.jpg /banner.jpg";
    assert_eq!(links(&page).join(" "), best_first);
    assert_eq!([&page.pictures[6].alt, &page.pictures[7].alt], ["Batter", "A slice"]);
}

#[test]
fn addresses_are_resolved_against_the_first_base() {
    let page = read(
        "<img src=a.jpg src=z.jpg></p src=y.jpg><BASE HREF=/b/><base href=/c/><IMG SRC=' ../d e.jpg#f '>\
         <img src=//cdn.example/g><svg><title/></svg><img src='?h&copy=1'>",
    );
    assert_eq!(links(&page), ["/b/a.jpg", "/d%20e.jpg", "https://cdn.example/g", "/b/?h&copy=1"]);
}

#[test]
fn a_page_reads_the_same_however_it_was_saved() {
    let utf_16 = format!("\u{feff}{RECIPE}");
    let utf_16: Vec<_> = utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let declared = "http-equiv=Content-Type content='text/html; charset=windows-1252'";
    let western = RECIPE.replace("charset=\"utf-8\"", declared);
    let western = encoding_rs::WINDOWS_1252.encode(&western).0.into_owned();
    let windows = format!("\u{feff}{}", RECIPE.replace('\n', "\r\n")).into_bytes();
    let mislabelled = RECIPE.replace("utf-8", "utf-16").into_bytes();
    for saved in [utf_16, western, windows, mislabelled] {
        assert_eq!(read(saved), read(RECIPE));
    }
    assert_eq!(
        read(b"<meta charset=shift_jis><title>\x83\x50\x81\x5b\x83\x4c</title>").title,
        "ケーキ"
    );
}

#[test]
fn words_come_from_linked_data_or_the_title_and_never_from_a_drawing() {
    let data =
        r#"<script type="application/ld+json">{"name": "Tart", "description": "Sharp"}</script>"#;
    let page = read(format!("<title>Shop</title>{data}"));
    assert_eq!((&*page.title, &*page.description), ("Tart", "Sharp"));
    assert_eq!(read("<svg><title>Menu</title></svg><title>a <b> c</title>").title, "a <b> c");
}

#[test]
fn a_crowded_page_gives_its_largest_pictures() {
    let image = |width| format!("<div><img src={width}.jpg width={width}>");
    let page = read((100..1100).map(image).collect::<String>());
    assert_eq!((links(&page)[0], page.pictures.len()), ("/cakes/1099.jpg", MOST_PICTURES));
}

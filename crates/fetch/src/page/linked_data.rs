//! JSON-LD, in which recipes, products and articles describe themselves.

use serde_json::Value;

use super::{
    offer::{Offer, Standing},
    scan::Scan,
};

/// Parsed JSON takes many times its length in memory.
const LONGEST: usize = 512 * 1024;
/// What a page describes besides its subject.
#[rustfmt::skip]
const BYSTANDERS: [&str; 7] = [
    "BreadcrumbList", "Comment", "NewsMediaOrganization", "Organization", "Person", "Review", "WebSite",
];

pub fn read(json: &[u8], scan: &mut Scan) {
    if json.len() <= LONGEST
        && let Ok(data) = serde_json::from_slice(json)
    {
        subject(&data, scan);
    }
}

/// Any value may be given once or as a list.
fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn field<'a>(node: &'a Value, name: &str) -> &'a [Value] {
    node.get(name).map_or(&[], each)
}

fn texts<'a>(node: &'a Value, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    field(node, name).iter().filter_map(Value::as_str)
}

fn subject(data: &Value, scan: &mut Scan) {
    for node in each(data) {
        if texts(node, "@type").any(|kind| BYSTANDERS.contains(&kind)) {
            continue;
        }
        let is_picture = texts(node, "@type").any(|kind| kind == "ImageObject");
        let pictures = ["image", "thumbnailUrl"].into_iter().flat_map(|name| field(node, name));
        for picture in pictures.chain(is_picture.then_some(node)) {
            let given = texts(picture, "contentUrl").chain(texts(picture, "url")).next();
            let link = picture.as_str().or(given);
            scan.offer(link.map(|link| Offer::new(link.into(), Standing::Named)));
        }
        texts(node, "headline")
            .chain(texts(node, "name"))
            .for_each(|text| scan.note("ld:title", text));
        texts(node, "description").for_each(|text| scan.note("ld:description", text));
        for inner in ["@graph", "mainEntity"].into_iter().filter_map(|name| node.get(name)) {
            subject(inner, scan);
        }
    }
}

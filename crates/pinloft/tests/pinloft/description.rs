use std::{env, fs, path::Path};

use serde_json::Value;

use crate::server::Server;

fn references(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(fields) => {
            fields.values().flat_map(references).chain(value["$ref"].as_str()).collect()
        }
        _ => Vec::new(),
    }
}

/// A change to the API shows in review as a change to this file.
#[test]
fn the_published_description_is_what_the_handlers_give() {
    let served = Server::start().stranger().get("/v5/openapi.json").is(200);
    for reference in references(&served) {
        assert!(served.pointer(reference.trim_start_matches('#')).is_some(), "{reference}");
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/openapi.json");
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(&path, format!("{served:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(served == published, "the API has changed; run this test with UPDATE_OPENAPI=1");
}

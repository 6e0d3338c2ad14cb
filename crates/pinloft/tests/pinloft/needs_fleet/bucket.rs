use reqwest::Method;
use serde_json::Value;
use xtask::fleet::Tenant;

use crate::{
    client::{Answer, picture, text},
    server::{Server, eventually},
};

#[test]
#[ignore = "needs a fleet"]
fn an_embedded_site_keeps_its_pictures_in_a_private_bucket() {
    let mut tenant = Tenant::new().unwrap();
    for table in ["mysql", "memcached", "redis", "solr"] {
        tenant.set("", table, Value::Null).unwrap();
    }
    let server = Server::embedded_with(|command| command.env("PINLOFT_CONFIG", tenant.config()));
    let (ada, file) = (server.person("ada"), picture(1, 40, 30));
    let pin = Answer::to(ada.upload(&ada.board("Cakes", "PUBLIC"), "", file.clone())).is(201);
    let original = text(&pin["media"]["images"]["600x"]["url"]).replace("600x", "original");
    assert_eq!(ada.get(&original).body, file);
    let part = Answer::to(ada.request(Method::GET, &original).header("range", "bytes=5-9"));
    assert_eq!(part.body, file[5..10]);
    assert_eq!(server.picture_files(), [] as [String; 0]);

    let authority = std::fs::read(tenant.etc.path().join("ca.pem")).unwrap();
    let authority = reqwest::Certificate::from_pem(&authority).unwrap();
    let anyone = reqwest::blocking::Client::builder().no_proxy().tls_certs_only([authority]);
    let (endpoint, stored) = (tenant.text("/s3/endpoint").unwrap(), tenant.files().unwrap());
    Answer::to(anyone.build().unwrap().get(format!("{endpoint}/pictures/{}", stored[0]))).is(403);

    ada.delete(&format!("/v5/pins/{}", text(&pin["id"]))).is(204);
    ada.delete("/v5/trash").is(204);
    eventually(|| tenant.files().unwrap().is_empty());
}

use reqwest::{Method, blocking::multipart};

use super::{outline, png, zip};
use crate::{
    client::{Answer, Client},
    server::{Server, eventually},
};

const PAGE: &str = "/settings/import";

fn upload(person: &Client, file: Vec<u8>) -> Answer {
    let file = multipart::Part::bytes(file).file_name("Trip.zip");
    Answer::to(
        person.request(Method::POST, PAGE).multipart(multipart::Form::new().part("file", file)),
    )
}

fn act(person: &Client, action: &str) -> Answer {
    Answer::to(person.request(Method::POST, &format!("{PAGE}/{action}")))
}

fn ended(person: &Client) -> String {
    eventually(|| !person.get(PAGE).text().contains("data-importing"));
    person.get(PAGE).text()
}

fn is_kept(server: &Server) -> bool {
    server.picture_files().iter().any(|file| file.contains("imports/"))
}

#[test]
fn an_upload_is_imported_across_a_restart_and_its_failures_are_listed_and_retried() {
    let mut server = Server::start();
    let ada = server.person("ada").signed_in("ada");
    let rows = "ID,Filename,Title,Source\n1,1.png,One,\n2,2.png,Two,\n".to_owned();
    let missing: String = (3..63).map(|number| format!("{number},<{number}>.png,,\n")).collect();
    let files = [("Cakes.csv", (rows + &missing).into()), ("1.png", png(1)), ("2.png", png(2))];
    upload(&ada, zip(&files)).is(303);
    server.kill();
    server.start_again();

    let ada = Client { url: server.url.clone(), ..ada };
    let page = ended(&ada);
    assert!(page.contains("Of 62 pins") && page.contains("60 failed"), "{page}");
    assert!(
        page.contains("“&#60;3&#62;.png” is missing") && page.matches("is missing").count() == 50
    );
    assert_eq!(ada.get(&format!("{PAGE}?page=1")).text().matches("is missing").count(), 10);
    assert!(!server.person("bo").signed_in("bo").get(PAGE).text().contains("Trip.zip"));

    act(&ada, "retry").is(303);
    assert!(ended(&ada).contains("0 added, 2 already here, 60 failed"));
    assert_eq!(outline(&ada), ["SECRET Cakes: One, Two"]);
    assert!(is_kept(&server));
    act(&ada, "discard").is(303);
    eventually(|| !is_kept(&server));
    act(&ada, "retry").is(400);
}

#[test]
fn an_upload_is_not_kept_once_it_is_imported_or_refused() {
    let server = Server::start();
    let ada = server.person("ada").signed_in("ada");
    upload(&ada, b"Dear diary".into()).is(303);
    assert!(ended(&ada).contains("There is nothing to import in it."));
    upload(&ada, zip(&[("Trip/1.png", png(1))])).is(303);
    assert!(ended(&ada).contains("Everything is here."));
    assert_eq!(outline(&ada), ["SECRET Trip: 1"]);
    eventually(|| !is_kept(&server) && server.scratch_files().is_empty());
}

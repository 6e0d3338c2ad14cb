//! Reading `routes.txt`, and making its requests.

use std::{collections::BTreeSet, io::Read};

use reqwest::{
    Method,
    blocking::multipart::{Form, Part},
};

use super::scene::Things;
use crate::client::{Answer, Client, picture};

pub struct Row {
    pub line: &'static str,
    pub kind: &'static str,
    pub method: Method,
    pub path: &'static str,
    query: &'static str,
    body: &'static str,
}

pub fn rows() -> impl Iterator<Item = Row> {
    let lines = include_str!("routes.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let mut words = line.split(' ').peekable();
        let [kind, method, path] = [(); 3].map(|()| words.next().unwrap());
        assert!(["names", "shows", "omits", "apart"].contains(&kind), "{line}");
        let query = words.next_if(|word| word.starts_with('?')).unwrap_or_default();
        let body = words.next().unwrap_or_default();
        Row { line, kind, method: method.parse().unwrap(), path, query, body }
    })
}

impl Row {
    pub fn sizes(&self) -> &'static [&'static str] {
        let all = &["150x150", "400x300", "300x", "600x", "1200x", "full", "video", "original"];
        if self.path.contains("{size}") { all } else { &[""] }
    }

    pub fn send(&self, asker: &Client, things: &Things) -> Answer {
        let address = things.fill(&format!("{}{}", self.path, self.query));
        let request = asker.request(self.method.clone(), &address);
        Answer::to(match things.fill(self.body).strip_prefix("picture&to=") {
            Some(to) => {
                let file = Part::bytes(picture(1, 8, 8)).file_name("a.png");
                let (form, mut body) = (Form::new().text("to", to.to_owned()), Vec::new());
                let kind = format!("multipart/form-data; boundary={}", form.boundary());
                // In one piece, since a refusal may come before the rest would be read.
                form.part("file", file).into_reader().read_to_end(&mut body).unwrap();
                request.header("content-type", kind).body(body)
            }
            None => request.body(things.fill(self.body)),
        })
    }

    /// All of the answer but its date, and whether the connection stays open.
    pub fn ask(&self, asker: &Client, things: &Things) -> String {
        let mut answer = self.send(asker, things);
        answer.headers.remove("date");
        answer.headers.remove("connection");
        let headers: BTreeSet<_> = answer.headers.iter().map(|it| format!("{it:?}")).collect();
        format!("{} {headers:?}\n{}", answer.status, answer.text())
    }
}

//! A small site with something of everything, a load for it, and comparing it with a copy.

use std::{
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
};

use serde_json::{Value, json};

use crate::{
    client::{Answer, Client, text},
    server::{self, Server, eventually, printed},
};

/// Serves a data directory or a fleet that is there already.
pub fn serve(place: &Path) -> Server {
    Server::embedded_with(|command| {
        *command = server::pinloft(place);
        command
    })
}

pub fn run(place: &Path, command: &str, folder: &Path) -> std::process::Output {
    server::run(place, &[command, folder.to_str().unwrap()], "")
}

#[track_caller]
pub fn is_sound(place: &Path) {
    let output = server::run(place, &["check"], "");
    assert!(
        output.stdout.ends_with(b"no faults.\n"),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
    printed(output);
}

pub struct Scene {
    pub ada: Client,
    bo: Client,
    pub cakes: String,
    pub lemon: String,
    /// Two people on shards far apart, so on different pairs, and a board of each.
    pub busy: [(Client, String); 2],
    /// How many of the load's pins have been acknowledged.
    pub saved: AtomicUsize,
}

impl Scene {
    pub fn new(server: &Server, shards: i64) -> Self {
        let (ada, bo) = (server.person("ada"), server.person("bo"));
        let (cakes, gifts) = (ada.board("Cakes", "PUBLIC"), ada.board("Gifts", "SECRET"));
        let (lemon, old) = (ada.pin(&cakes, "Lemon tart #citrus"), ada.pin(&cakes, "Old tart"));
        ada.pin(&gifts, "Secret tart");
        ada.delete(&format!("/v5/pins/{old}")).is(204);
        bo.post("/v5/user_account/following/ada", json!({})).is(200);
        bo.put(&format!("/v5/pins/{lemon}/like")).is(204);
        bo.post(&format!("/v5/pins/{lemon}/comments"), json!({"text": "Yum, @ada"})).is(201);
        let mut names = (0..).map(|number| format!("busy{number}"));
        let busy = [false, true].map(|upper| {
            loop {
                let person = server.person(&names.next().unwrap());
                let board = person.board("Load", "PUBLIC");
                if (board.parse::<i64>().unwrap() >> 48 >= shards / 2) == upper {
                    break (person, board);
                }
            }
        });
        eventually(|| ada.all("/v5/search/pins?query=tart").len() == 2);
        Self { ada, bo, cakes, lemon, busy, saved: 0.into() }
    }

    /// Saves pin 0, 1, 2 and so on, to each board in turn. `false` if the site took no write.
    pub fn save_next(&self) -> bool {
        let number = self.saved.load(SeqCst);
        let (person, board) = &self.busy[number % 2];
        let file = crate::client::picture(number.try_into().unwrap(), 8, 6);
        let answer = Answer::to(person.upload(board, &number.to_string(), file));
        if answer.status != 503 {
            answer.is(201);
            self.saved.fetch_add(1, SeqCst);
        }
        answer.status != 503
    }

    /// The load's pins in order, each with its picture. They must leave no gap: a copy that had one
    /// would show its shards at different moments.
    pub fn load_at(&self, url: &str) -> Vec<(String, Vec<u8>)> {
        let mut pins = Vec::new();
        for (person, board) in &self.busy {
            let person = at(person, url);
            for pin in person.all(&format!("/v5/boards/{board}/pins")) {
                let picture = person.get(&text(&pin["media"]["images"]["600x"]["url"]));
                picture.is(200);
                let number: usize = text(&pin["title"]).parse().unwrap();
                pins.push((number, (pin.to_string().replace(url, ""), picture.body)));
            }
        }
        pins.sort();
        assert!(pins.iter().map(|pin| pin.0).eq(0..pins.len()));
        pins.into_iter().map(|pin| pin.1).collect()
    }

    /// What each viewer is told of the rest, by tokens, a password and none.
    pub fn answers_at(&self, url: &str) -> Vec<String> {
        let (cakes, lemon) = (&self.cakes, &self.lemon);
        let lists = "user_account boards pins trash notifications feed user_account/likes \
                     user_account/followers users/ada search/partner/pins?term=tart";
        let mut paths: Vec<_> = lists.split_whitespace().map(String::from).collect();
        paths.extend([format!("boards/{cakes}/pins"), format!("pins/{lemon}/comments")]);
        let mut answers = Vec::new();
        for person in [&self.ada, &self.bo].map(|person| at(person, url)) {
            // Someone who follows nobody is shown Explore, which the load fills.
            for path in paths.iter().filter(|it| *it != "feed" || person.token == self.bo.token) {
                let answer: Value = person.get(&format!("/v5/{path}")).is(200);
                answers.push(format!("{path} {answer}").replace(url, ""));
            }
        }
        Client::new(url).get("/ada/gifts/").is(404);
        Client::new(url).signed_in("ada").get("/ada/gifts/").is(200);
        answers
    }

    /// The copy must hold the site as it was at one moment, with a number of saved pins in `saved`.
    pub fn is_copied(
        &self,
        source: &Server,
        place: &Path,
        saved: std::ops::RangeInclusive<usize>,
    ) -> Server {
        let copy = serve(place);
        let (load, all) = (self.load_at(&copy.url), self.load_at(&source.url));
        assert!(saved.contains(&load.len()), "{} is not in {saved:?}", load.len());
        assert!(all.starts_with(&load));
        assert_eq!(self.answers_at(&copy.url), self.answers_at(&source.url));
        is_sound(place);
        copy
    }
}

pub fn at(person: &Client, url: &str) -> Client {
    Client { url: url.into(), ..person.clone() }
}

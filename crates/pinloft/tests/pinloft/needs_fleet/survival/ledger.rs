//! One client, with its record of what was acknowledged. A write that got no success may or may not
//! have happened, but not twice.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
    thread::sleep,
    time::{Duration, Instant},
};

use reqwest::Method;
use serde_json::{Value, json};

use crate::client::{Answer, Client, text};

pub struct Ledger {
    /// The same person at each web process.
    ways: [Client; 2],
    board: String,
    /// Its title is the number of the last edit.
    pin: String,
    pub entries: Mutex<Entries>,
}

#[derive(Default)]
pub struct Entries {
    turn: u64,
    title: u64,
    /// Edits that got no success, and so may yet take effect.
    doubtful: BTreeSet<u64>,
    /// Each comment's text, and its id if that was given.
    comments: BTreeMap<String, Option<String>>,
    repins: Vec<Option<String>>,
    pub acknowledged: usize,
    pub failed: usize,
    pub slowest: Duration,
    /// When the last acknowledged write was sent.
    pub last_sent: Option<Instant>,
    wrongs: Vec<String>,
}

impl Ledger {
    pub fn new(ways: [Client; 2]) -> Self {
        let board = ways[0].board("Ledger", "PUBLIC");
        Self { pin: ways[0].pin(&board, "0"), board, ways, entries: Mutex::default() }
    }

    fn note<T>(&self, note: impl FnOnce(&mut Entries) -> T) -> T {
        note(&mut self.entries.lock().unwrap())
    }

    fn ask(
        &self,
        way: u64,
        patience: Duration,
        method: Method,
        path: &str,
        body: Option<Value>,
    ) -> Option<Value> {
        let request = self.ways[usize::from(way % 2 == 1)].request(method, path).timeout(patience);
        let (sent, request) = (Instant::now(), body.iter().fold(request, |it, body| it.json(body)));
        let answer = Answer::try_to(request).ok().filter(|answer| answer.status != 503);
        let outcome = self.note(|entries| {
            entries.slowest = entries.slowest.max(sent.elapsed());
            entries.failed += usize::from(answer.is_none());
            let answer = answer?;
            if answer.status >= 300 {
                entries.wrongs.push(format!("{path} gave {}: {}", answer.status, answer.text()));
                return None;
            }
            if body.is_some() {
                (entries.acknowledged, entries.last_sent) = (entries.acknowledged + 1, Some(sent));
            }
            Some(answer.is(answer.status))
        });
        sleep(Duration::from_millis(if outcome.is_some() { 30 } else { 50 }));
        outcome
    }

    /// Writes through one web process, and reads through the other. Repins are of `other`'s pin.
    pub fn take_turn(&self, other: &Self, patience: Duration) {
        let turn = self.note(|entries| {
            entries.turn += 1;
            entries.turn
        });
        let (way, path) = (turn / 4 + turn % 2, format!("/v5/pins/{}", self.pin));
        let post = |path: String, body| {
            Some(text(&self.ask(way, patience, Method::POST, &path, Some(body))?["id"]))
        };
        match turn % 4 {
            0 => {
                let id = post(format!("{path}/comments"), json!({"text": turn.to_string()}));
                self.note(|entries| entries.comments.insert(turn.to_string(), id));
            }
            2 => {
                let id =
                    post(format!("/v5/pins/{}/save", other.pin), json!({"board_id": self.board}));
                self.note(|entries| entries.repins.push(id));
            }
            _ => {
                let title = Some(json!({"title": turn.to_string()}));
                match self.ask(way, patience, Method::PATCH, &path, title) {
                    Some(_) => self.note(|entries| entries.title = turn),
                    None => self.note(|entries| entries.doubtful.extend([turn])),
                }
                self.read_title(way + 1, patience);
            }
        }
    }

    fn read_title(&self, way: u64, patience: Duration) {
        let path = format!("/v5/pins/{}", self.pin);
        let Some(pin) = self.ask(way, patience, Method::GET, &path, None) else { return };
        let title = text(&pin["title"]).parse().unwrap();
        self.note(|entries| {
            // Once seen, a doubtful edit is as good as acknowledged.
            if title != entries.title && !entries.doubtful.remove(&title) {
                entries.wrongs.push(format!("edit {title} was read after edit {}", entries.title));
            }
            entries.title = title;
        });
    }

    /// All that was lost, duplicated or read stale.
    pub fn audit(&self) -> Vec<String> {
        (0..2).for_each(|way| self.read_title(way, Duration::from_secs(60)));
        let comments = self.ways[0].all_by(&format!("/v5/pins/{}/comments", self.pin), 250);
        let pins = self.ways[1].all_by(&format!("/v5/boards/{}/pins", self.board), 250);
        self.note(|entries| {
            let mut wrongs = entries.wrongs.clone();
            let mut unseen = entries.comments.clone();
            for comment in comments {
                match unseen.remove(&text(&comment["text"])) {
                    Some(id) if id.as_ref().is_none_or(|id| comment["id"] == *id) => {}
                    _ => wrongs.push(format!("comment {} is duplicated", comment["text"])),
                }
            }
            wrongs.extend(unseen.into_values().flatten().map(|id| format!("comment {id} is lost")));
            let mut kept = BTreeSet::from_iter(pins.iter().map(|pin| text(&pin["id"])));
            let lost =
                entries.repins.iter().flatten().chain([&self.pin]).filter(|id| !kept.remove(*id));
            wrongs.extend(lost.map(|id| format!("pin {id} is lost")));
            if kept.len() > entries.repins.iter().filter(|id| id.is_none()).count() {
                wrongs.push(format!("some of {kept:?} are duplicates"));
            }
            wrongs
        })
    }
}

//! A write through one web process is seen by the next read through any other.

use std::{
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst},
    thread::{self, sleep},
    time::Duration,
};

use reqwest::Method;
use serde_json::{Value, json};
use xtask::fleet::{Tenant, memcached, mysql};

use crate::{
    client::{Answer, Client, text},
    needs_fleet::stage::{Load, at, open, person, sql},
    server::eventually,
};

const FAULTS: usize = 20;
const PINS: usize = 3;
const READERS: usize = 4;

/// Its title and its count of comments only ever rise, so a lower one than was known is stale.
#[derive(Default)]
struct Contested {
    path: String,
    edits: AtomicU64,
    title: AtomicU64,
    comments: AtomicU64,
}

/// `None` if the process was killed. Any answer that it gives must be a success.
fn ask(person: &Client, method: Method, path: &str, body: Option<Value>) -> Option<Value> {
    let request =
        body.iter().fold(person.request(method, path), |request, body| request.json(body));
    let answer = Answer::try_to(request).inspect_err(|_| sleep(Duration::from_millis(20))).ok()?;
    Some(answer.is(if answer.status == 201 { 201 } else { 200 }))
}

impl Contested {
    fn write(&self, person: &Client) -> Option<()> {
        let edit = self.edits.fetch_add(1, SeqCst) + 1;
        if edit.is_multiple_of(4) {
            let (known, path) = (self.comments.load(SeqCst), format!("{}/comments", self.path));
            ask(person, Method::POST, &path, Some(json!({"text": "More"})))?;
            self.comments.fetch_max(known + 1, SeqCst);
        } else {
            ask(person, Method::PATCH, &self.path, Some(json!({"title": edit.to_string()})))?;
            self.title.fetch_max(edit, SeqCst);
        }
        Some(())
    }

    fn read(&self, person: &Client) -> Option<()> {
        let known = (self.title.load(SeqCst), self.comments.load(SeqCst));
        let pin = ask(person, Method::GET, &format!("{}?pin_metrics=true", self.path), None)?;
        let title: u64 = text(&pin["title"]).parse().unwrap();
        let comments = pin["pin_metrics"]["lifetime_metrics"]["comment"].as_u64().unwrap();
        assert!(title >= known.0 && comments >= known.1, "{:?} after {known:?}", (title, comments));
        self.title.fetch_max(title, SeqCst);
        self.comments.fetch_max(comments, SeqCst);
        Some(())
    }
}

#[test]
#[ignore = "needs a fleet"]
fn none_of_100_000_racing_reads_and_writes_is_stale_while_writers_die_and_memcached_pauses() {
    let mut tenant = Tenant::new().unwrap();
    let mut caches = [(); 2].map(|()| memcached::start(&tenant.etc).unwrap());
    tenant.use_nodes("memcached", &caches).unwrap();
    let mut site = open(&tenant);
    let ada = person(&tenant, &site, "ada");
    let board = ada.board("Contested", "PUBLIC");
    let path = |()| format!("/v5/pins/{}", ada.pin(&board, "0"));
    let pins = [(); PINS].map(path).map(|path| Contested { path, ..Contested::default() });
    let ways = site.web.each_ref().map(|web| at(web, &ada));
    let (turns, writes, reads) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicUsize::new(0));
    let count = |total: &AtomicUsize, done: Option<()>| total.fetch_add(done.iter().len(), SeqCst);
    let done = || writes.load(SeqCst) + reads.load(SeqCst);

    // Each pin has one writer, which reads through the other process straight after.
    let round = |lane: usize| {
        let turn = turns.fetch_add(1, SeqCst);
        let pin = pins.get(lane).inspect(|pin| _ = count(&writes, pin.write(&ways[turn % 2])));
        count(&reads, pin.unwrap_or(&pins[turn % PINS]).read(&ways[1 - turn % 2]));
    };
    Load::run(PINS + READERS, round, |load| {
        for fault in 0..FAULTS {
            let which = fault / 2 % 2;
            if fault % 2 == 0 {
                site.web[which].restart().unwrap();
            } else {
                caches[which].signal("STOP").unwrap();
                // Shorter than a client's patience, and longer than an epoch is trusted.
                sleep(Duration::from_millis(if fault % 8 < 4 { 200 } else { 4000 }));
                caches[which].signal("CONT").unwrap();
            }
            load.goes_on_for(100);
            while done() < 100_000 * (fault + 1) / FAULTS {
                load.goes_on_for(100);
            }
        }
    });
    println!("{writes:?} writes and {reads:?} reads, with {FAULTS} faults");
    assert!(writes.into_inner() > 1000);
}

/// A paused standby holds the commit's answer back, so the writer dies before it hears of it.
#[test]
#[ignore = "needs a fleet"]
fn a_writer_killed_between_commit_and_invalidation_leaves_nothing_stale() {
    let mut tenant = Tenant::new().unwrap();
    let mut hosts = mysql::start(&tenant.etc, 4).unwrap();
    tenant.use_pairs(&hosts).unwrap();
    let mut site = open(&tenant);
    // On the second pair, since no process runs for long without the directory's standby.
    let mut people = (0..).map(|number| person(&tenant, &site, &format!("person{number}")));
    let ada = people.find(|person| person.shard() == 1).unwrap();
    let pin = ada.pin(&ada.board("Contested", "PUBLIC"), "First");
    let [writer, reader] = site.web.each_ref().map(|web| at(web, &ada));
    let (path, primary) = (format!("/v5/pins/{pin}"), hosts[2].berth.address);
    let table = format!("{}db{:05}.pins", tenant.prefix, pin.parse::<u64>().unwrap() >> 48);
    // Its commits would be taken for the writer's.
    site.worker.stop().unwrap();

    for title in (0..10).map(|round| format!("Round {round}")) {
        let row = format!("SELECT COUNT(*) FROM {table} WHERE data LIKE '%{title}%'");
        let committing = format!(
            "SET transaction_isolation = 'READ-UNCOMMITTED'; SELECT ({row}) AND COUNT(*)
             FROM performance_schema.processlist WHERE info = 'COMMIT'"
        );
        reader.get(&path).is(200);
        hosts[3].signal("STOP").unwrap();
        thread::scope(|scope| {
            let edit = || ask(&writer, Method::PATCH, &path, Some(json!({"title": title})));
            let edit = scope.spawn(edit);
            eventually(|| sql(&tenant, primary, &committing) == "1");
            // This read would put the old title back in the cache, if anything could.
            scope.spawn(|| reader.get(&path));
            site.web[0].restart().unwrap();
            assert_eq!(edit.join().unwrap(), None);
            hosts[3].signal("CONT").unwrap();
        });
        eventually(|| sql(&tenant, primary, &row) == "1");
        assert_eq!(reader.get(&path).is(200)["title"], title);
        assert_eq!(writer.get(&path).is(200)["title"], title);
    }
}

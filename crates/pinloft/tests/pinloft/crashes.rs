use std::{collections::BTreeMap, sync::mpsc, thread, time::Duration};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    client::{Answer, Client, picture, text},
    server::{Server, eventually},
};

const KILLS: u32 = 50;

fn file(seed: u32) -> Vec<u8> {
    picture(seed, 160, 120)
}

#[test]
fn kill_9_during_uploads_loses_no_acknowledged_pin_and_no_picture() {
    let mut server = Server::start();
    let (ada, bo) = (server.person("ada"), server.person("bo"));
    // On a group board a pin and its picture lie on different shards.
    let board = ada.board("Shared", "PUBLIC");
    ada.put(&format!("/v5/boards/{board}/members/bo")).is(204);
    bo.post(&format!("/v5/boards/{board}/join"), serde_json::json!({})).is(200);

    let (mut random, mut acknowledged) = (StdRng::seed_from_u64(9), BTreeMap::new());
    for round in 0..KILLS {
        let (acknowledge, acknowledgements) = mpsc::channel();
        thread::scope(|scope| {
            for (lane, person) in (0..).zip([&ada, &bo, &ada, &bo]) {
                let person = Client { url: server.url.clone(), ..person.clone() };
                let (acknowledge, board) = (acknowledge.clone(), &board);
                scope.spawn(move || {
                    for seed in (round * 4 + lane) * 250.. {
                        let upload = person.upload(board, &seed.to_string(), file(seed));
                        let Ok(answer) = Answer::try_to(upload) else { return };
                        acknowledge.send((text(&answer.is(201)["id"]), seed)).unwrap();
                    }
                });
            }
            drop(acknowledge);
            acknowledged.extend(acknowledgements.recv());
            thread::sleep(Duration::from_micros(random.random_range(0..40_000)));
            server.kill();
        });
        acknowledged.extend(acknowledgements);
        server.start_again();
    }

    let [ada, bo] = [ada, bo].map(|person| Client { url: server.url.clone(), ..person });
    let pins = ada.all(&format!("/v5/boards/{board}/pins"));
    let found: BTreeMap<_, u32> =
        pins.iter().map(|pin| (text(&pin["id"]), text(&pin["title"]).parse().unwrap())).collect();
    assert!(acknowledged.len() >= KILLS as usize);
    assert!(acknowledged.iter().all(|(id, seed)| found.get(id) == Some(seed)));
    for pin in &pins {
        let uploader = if pin["is_owner"] == true { &ada } else { &bo };
        let address = text(&pin["media"]["images"]["600x"]["url"]);
        for size in ["150x150", "400x300", "300x", "600x", "1200x"] {
            uploader.get(&address.replace("600x", size)).is(200);
        }
        let original = uploader.get(&address.replace("600x", "original"));
        assert_eq!(original.body, file(found[&text(&pin["id"])]));
    }
    let count = |person: &Client, path| person.get(path).is(200)["pin_count"].as_u64().unwrap();
    let (total, board) = (pins.len() as u64, format!("/v5/boards/{board}"));
    assert_eq!(count(&ada, board.as_str()), total);
    eventually(|| count(&ada, "/v5/user_account") + count(&bo, "/v5/user_account") == total);
}

//! A small schema to test with: notes that are filed under other notes.

use std::{path::Path, sync::Arc};

use pinloft_store::*;
use serde::{Deserialize, Serialize};

pub const FILED: Relation<Note, Note> = Relation::new(1);

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    pub number: i64,
    pub under: Option<Id<Note>>,
}

impl Object for Note {
    const KIND: Kind = Kind { code: 1, table: "notes" };

    fn links(&self, id: Id<Self>) -> Vec<Link> {
        self.under.map(|under| FILED.link(under, id, self.number)).into_iter().collect()
    }
}

fn store(shards: impl Shards + 'static) -> Store {
    Store::new(Arc::new(shards), Arc::new(MemoryCache::new(1 << 24)))
}

pub fn on_sqlite(folder: &Path) -> Store {
    store(Sqlite::create(folder, 2, &[Note::KIND]).unwrap())
}

pub async fn on_mysql() -> Store {
    let url = std::env::var("PINLOFT_TEST_MYSQL").expect("PINLOFT_TEST_MYSQL names a server");
    let prefix = format!("test{}_", rand::random::<u32>());
    store(Mysql::create(&url, &prefix, 2, &[Note::KIND]).await.unwrap())
}

pub async fn new_fleet() -> fleet::Config {
    let config = crate::servers::config();
    fleet::init(&config, Some(2), &[Note::KIND], &drop).await.unwrap();
    fleet::finish_init(&config).await.unwrap();
    config
}

pub async fn on_fleet() -> Store {
    let fleet = fleet::Fleet::join(&new_fleet().await).await.unwrap();
    Store::new(fleet.shards, fleet.cache)
}

pub async fn add(store: &Store, shard: u16, under: Option<Id<Note>>, number: i64) -> Id<Note> {
    let note = Note { under, number, ..Note::default() };
    store.write(Shard(shard), move |tx| tx.insert(note.clone())).await.unwrap().id
}

pub async fn edit(store: &Store, id: Id<Note>, change: impl Fn(&mut Note) + Send + 'static) {
    store.write(id.shard(), move |tx| tx.update(id, &change)).await.unwrap().unwrap();
}

pub async fn filed(store: &Store, under: Id<Note>) -> Vec<Id<Note>> {
    let list = store.list(FILED, under).await.unwrap();
    assert_eq!(store.count(FILED, under).await.unwrap(), list.len() as u64);
    list.iter().map(|entry| entry.id).collect()
}

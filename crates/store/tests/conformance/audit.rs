//! Rows are damaged at random, behind the store's back, and an audit must put every list right.

use std::sync::Arc;

use async_trait::async_trait;
use mysql::prelude::Queryable;
use pinloft_store::*;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::notes::{FILED, Note, add, filed, on_sqlite};

static LEDGER: Ledger =
    Ledger { declarers: &[Declarer::of::<Note>()], origins: &[FILED.declared_by_target()] };

struct NoTasks;

#[async_trait]
impl Runner for NoTasks {
    async fn run(&self, task: &str) -> Result<(), Failure> {
        Err(task.into())
    }
}

async fn audit(store: &Store, repairs: bool) -> Findings {
    store.drain_outbox(std::time::Duration::ZERO).await.unwrap();
    let mut audit = Audit::new(store, repairs, &drop);
    audit.lists(&LEDGER).await.unwrap();
    audit.findings
}

/// `sql` runs a statement on a shard, with `@` before the table's name.
async fn damage_is_found_and_repaired(store: Store, mut sql: impl FnMut(Shard, String)) {
    let runner: Arc<dyn Runner> = Arc::new(NoTasks);
    store.start_outbox(Arc::downgrade(&runner));
    let (mut random, mut folders, mut notes) = (StdRng::seed_from_u64(3), Vec::new(), Vec::new());
    for shard in [0, 0, 0, 1, 1] {
        folders.push(add(&store, shard, None, 0).await);
    }
    // The first list is longer than a page.
    for (at, length) in [1100, 9, 1, 30, 0].into_iter().enumerate() {
        let under = Some(folders[at]);
        for (shard, length) in [(0, length), (1, length.min(20))] {
            let file = move |tx: &mut Tx<'_>| {
                let note = |number| tx.insert(Note { under, number, ..Note::default() });
                (0..length).map(note).collect::<Result<Vec<_>>>()
            };
            notes.extend(store.write(Shard(shard), file).await.unwrap());
        }
    }
    let lists = async |store: &Store| {
        futures_util::future::join_all(folders.iter().map(|&it| filed(store, it))).await
    };
    let before = lists(&store).await;
    assert_eq!(audit(&store, false).await.listed, [] as [String; 0]);

    for round in 0..12 {
        let from = folders[random.random_range(..4usize)];
        let (own, others): (Vec<_>, Vec<_>) = notes.iter().partition(|it| it.under == Some(from));
        let (to, stray) =
            (own.choose(&mut random).unwrap().id, others.choose(&mut random).unwrap().id);
        let (list, empty) = (format!("WHERE from_id = {from}"), folders[4]);
        let (shard, statement) = match round % 6 {
            0 => (from.shard(), format!("DELETE FROM @mappings {list} AND to_id = {to}")),
            1 => (
                from.shard(),
                format!("UPDATE @mappings SET sequence = 9999 {list} AND to_id = {to}"),
            ),
            2 => {
                (from.shard(), format!("REPLACE INTO @mappings VALUES ({from}, 1, {stray}, 5, 0)"))
            }
            3 => (from.shard(), format!("UPDATE @tallies SET total = total + 3 {list}")),
            4 => (from.shard(), format!("DELETE FROM @tallies {list}")),
            _ => (empty.shard(), format!("REPLACE INTO @tallies VALUES ({empty}, 1, 2, 1)")),
        };
        sql(shard, statement.clone());
        let faults = audit(&store, false).await.remaining;
        let repair = audit(&store, true).await;
        assert!(
            faults > 0 && (repair.repaired, repair.remaining) == (faults, 0),
            "{statement} {repair:?}"
        );
        assert_eq!(audit(&store, false).await.remaining, 0, "{statement}");
        assert!(lists(&store).await == before && lists(&store.uncached()).await == before);
    }

    sql(Shard(1), "UPDATE @notes SET data = x'7b' WHERE local_id = 3".into());
    let unreadable = audit(&store, true).await;
    assert!(unreadable.listed.len() == 1 && unreadable.listed[0].contains("not readable"));
    assert!(lists(&store.uncached()).await == before);
}

#[tokio::test(flavor = "multi_thread")]
async fn on_sqlite_damage_is_found_and_repaired() {
    let folder = tempfile::tempdir().unwrap();
    let sql = |shard, statement: String| {
        let file = rusqlite::Connection::open(folder.path().join(format!("{shard}.sqlite")));
        file.unwrap().execute(&statement.replace('@', ""), []).unwrap();
    };
    damage_is_found_and_repaired(on_sqlite(folder.path()), sql).await;
}

mod needs_mysql {
    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs MySQL"]
    async fn damage_is_found_and_repaired() {
        let url = std::env::var("PINLOFT_TEST_MYSQL").expect("PINLOFT_TEST_MYSQL names a server");
        let prefix = format!("test{}_", rand::random::<u32>());
        let shards = Mysql::create(&url, &prefix, 2, &[Note::KIND]).await.unwrap();
        let store = Store::new(Arc::new(shards), Arc::new(MemoryCache::new(1 << 24)));
        let mut root = mysql::Conn::new(url.as_str()).unwrap();
        let sql = |shard, statement: String| {
            root.query_drop(statement.replace('@', &format!("{prefix}{shard}."))).unwrap();
        };
        super::damage_is_found_and_repaired(store, sql).await;
    }
}

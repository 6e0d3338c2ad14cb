//! Several processes on the same shards, sharing tasks through Redis.

mod needs_fleet {
    use std::{collections::BTreeSet, sync::Arc, time::Duration};

    use futures_util::{StreamExt, future::try_join_all};
    use pinloft_store::*;

    use crate::{
        notes::{Note, add, filed},
        outbox::{Log, start},
        servers::{OwnRedis, config, eventually, over, redis},
    };

    struct Process {
        store: Store,
        log: Arc<Log>,
    }

    /// A web process and two workers. They share a cache, as a fleet's do.
    fn processes(folder: &tempfile::TempDir, redis: impl Fn() -> Redis) -> [Process; 3] {
        let shards = Arc::new(Sqlite::create(folder.path(), 2, &[Note::KIND]).unwrap());
        let cache = Arc::new(MemoryCache::new(1 << 24));
        [false, true, true].map(|worker| {
            let store = Store::new(shards.clone(), cache.clone());
            let store = store.with_queue(Arc::new(redis().queue()));
            let log = start(&store);
            if worker {
                store.start_working();
            }
            Process { store, log }
        })
    }

    async fn enqueue(store: &Store, tasks: std::ops::Range<u16>) {
        let writes = tasks.map(|task| store.write(Shard(task % 2), move |tx| tx.enqueue(&task)));
        try_join_all(writes).await.unwrap();
    }

    /// What has run by the time the outbox is empty.
    async fn ran(all: &[Process]) -> Vec<String> {
        eventually(async || all[0].store.due(Time(0), Time::NEVER).await.unwrap().is_empty()).await;
        all.iter().flat_map(|process| process.log.ran.lock().clone()).collect()
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs a fleet"]
    async fn workers_share_sent_and_swept_tasks_and_run_even_slow_ones_once() {
        let (folder, config) = (tempfile::tempdir().unwrap(), config());
        let all = processes(&folder, || redis(&config));
        let [web, workers @ ..] = &all;
        let under = add(&web.store, 0, None, 0).await;
        let note = add(&web.store, 1, Some(under), 0).await;
        assert_eq!(filed(&web.store, under).await, [note]);
        // Longer than the head start and a lease together.
        workers.iter().for_each(|worker| *worker.log.takes.lock() = Duration::from_secs(6));
        enqueue(&web.store, 0..300).await;
        let overdue = |tx: &mut Tx<'_>| {
            (300..1700).try_for_each(|task| tx.schedule(Time(1), &task).map(drop))
        };
        web.store.write(Shard(1), overdue).await.unwrap();
        let ran = ran(&all).await;
        assert_eq!((ran.len(), BTreeSet::from_iter(&ran).len()), (1700, 1700));
        assert_eq!(all.each_ref().map(|p| p.log.ran.lock().is_empty()), [true, false, false]);
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs a fleet"]
    async fn tasks_run_with_redis_dead() {
        let (folder, mut server) = (tempfile::tempdir().unwrap(), OwnRedis::new().await);
        let all = processes(&folder, || over(&[&server]));
        enqueue(&all[0].store, 0..20).await;
        server.signal("STOP");
        enqueue(&all[0].store, 20..40).await;
        assert_eq!(BTreeSet::from_iter(ran(&all).await).len(), 40);
        server.kill();
        assert!(all[0].log.ran.lock().is_empty());
    }

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn a_ticket_goes_through_any_node_that_answers_even_an_emptied_one() {
        let (mut dead, other) = (OwnRedis::new().await, OwnRedis::new().await);
        let queue = over(&[&dead, &other]).queue();
        dead.kill();
        let mut heard = queue.listen().flat_map(futures_util::stream::iter);
        for id in 1..=12 {
            let ticket = Ticket { shard: Shard(3), id };
            queue.send(ticket).await.unwrap();
            let next = tokio::time::timeout(Duration::from_secs(60), heard.next());
            assert_eq!(next.await.unwrap(), Some(ticket));
            if id == 6 {
                let () = other.command(&["FLUSHALL"]);
            }
        }
    }

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn a_lease_is_kept_from_others_until_it_runs_out() {
        let config = config();
        let (one, two) = (redis(&config).queue(), redis(&config).queue());
        let tickets: Vec<_> = (0..600).map(|id| Ticket { shard: Shard(0), id }).collect();
        let hour = Duration::from_hours(1);
        assert_eq!(one.lease(tickets[..400].into(), hour).await, tickets[..400]);
        assert_eq!(two.lease(tickets.clone(), hour).await, tickets[400..]);
        assert_eq!(one.lease(tickets.clone(), Duration::from_millis(1)).await, tickets[..400]);
        eventually(async || two.lease(tickets.clone(), hour).await == tickets).await;
    }
}

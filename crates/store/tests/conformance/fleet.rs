//! Several processes on real MySQL pairs and Memcached.

mod needs_fleet {
    use std::{
        sync::{
            Arc,
            atomic::{AtomicUsize, Ordering::Relaxed},
        },
        time::Duration,
    };

    use async_trait::async_trait;
    use futures_util::future::join_all;
    use pinloft_store::{fleet::*, *};

    use crate::notes::*;

    struct Counted(Arc<Mysql>, AtomicUsize);

    #[async_trait]
    impl Shards for Counted {
        fn count(&self) -> u16 {
            self.0.count()
        }

        async fn read(&self, selects: Vec<(Shard, Statement)>) -> Result<Vec<Vec<Row>>> {
            self.1.fetch_add(selects.len(), Relaxed);
            self.0.read(selects).await
        }

        fn transact(&self, shard: Shard, work: Box<dyn Work>) {
            self.0.transact(shard, work);
        }
    }

    async fn process(config: &Config) -> (Store, Arc<Counted>) {
        let fleet = Fleet::join(config).await.unwrap();
        let shards = Arc::new(Counted(fleet.shards, AtomicUsize::new(0)));
        (Store::new(shards.clone(), fleet.cache), shards)
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs a fleet"]
    async fn a_burst_of_misses_reads_mysql_once() {
        let config = new_fleet().await;
        let (one, other) = (process(&config).await, process(&config).await);
        let burst = async |id| {
            let stores = [&one.0, &other.0].into_iter().cycle().take(50);
            let notes = join_all(stores.map(|store| store.get::<Note>(id))).await;
            assert!(notes.into_iter().all(|note| note.unwrap().unwrap().number == 7));
            one.1.1.swap(0, Relaxed) + other.1.1.swap(0, Relaxed)
        };
        // A reader waits only so long for another, and the first burst also opens the connections.
        let mut reads = Vec::new();
        for _ in 0..6 {
            reads.push(burst(add(&one.0, 1, None, 7).await).await);
        }
        assert!(reads.iter().filter(|&&reads| reads == 1).count() >= 3, "{reads:?}");
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs a fleet"]
    async fn a_value_too_large_for_memcached_is_still_read() {
        let (store, shards) = process(&new_fleet().await).await;
        let (large, small) = (add(&store, 0, None, 0).await, add(&store, 0, None, 0).await);
        edit(&store, large, |note| note.text = "x".repeat(2 << 20)).await;
        for _ in 0..2 {
            let notes = store.get_many(&[large, small]).await.unwrap();
            assert_eq!(notes[0].as_ref().unwrap().text.len(), 2 << 20);
        }
        assert_eq!(shards.1.load(Relaxed), 3);
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs a fleet"]
    async fn a_node_that_leaves_and_returns_brings_back_nothing_stale() {
        let config = new_fleet().await;
        let ((writer, _), (reader, reads)) = (process(&config).await, process(&config).await);
        let ids = join_all((0..20).map(|at| add(&writer, at % 2, None, 0))).await;
        // Until all of it comes from the cache.
        let expect = async |number| loop {
            let notes = reader.get_many(&ids).await.unwrap();
            assert!(notes.iter().all(|note| note.as_ref().unwrap().number == number));
            if reads.1.swap(0, Relaxed) == 0 {
                return;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        };
        expect(0).await;
        let mut fewer = config.clone();
        fewer.fleet.as_mut().unwrap().memcached.nodes.pop();
        for (number, config) in [(1, &fewer), (2, &config)] {
            finish_init(config).await.unwrap();
            tokio::time::sleep(Duration::from_secs(1)).await;
            join_all(ids.iter().map(|&id| edit(&writer, id, move |note| note.number = number)))
                .await;
            expect(number).await;
        }
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs a fleet"]
    async fn init_never_starts_a_second_site_over_the_first() {
        let config = new_fleet().await;
        let again =
            async |config: &Config, shards| init(config, shards, &[Note::KIND], &drop).await;
        assert_eq!(again(&config, None).await.unwrap(), 2);
        assert!(again(&config, Some(4)).await.unwrap_err().to_string().contains("already has 2"));
        let mut swapped = config.clone();
        swapped.fleet.as_mut().unwrap().mysql.pairs.reverse();
        assert!(again(&swapped, None).await.unwrap_err().to_string().contains("directory first"));
        assert!(Fleet::join(&swapped).await.err().unwrap().to_string().contains("fleet init"));

        let mut promoted = config.clone();
        let pair = &mut promoted.fleet.as_mut().unwrap().mysql.pairs[0];
        std::mem::swap(&mut pair.primary, pair.standby.as_mut().unwrap());
        // The map has the roles, so the config may list a pair's hosts either way round.
        assert_eq!(again(&promoted, None).await.unwrap(), 2);
        add(&process(&promoted).await.0, 0, None, 1).await;
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs a fleet"]
    async fn a_process_with_a_wrong_password_does_not_start() {
        let config = new_fleet().await;
        let wrong = Some(config.s3.secret_key.clone());
        let (mut mysql, mut memcached) = (config.clone(), config);
        mysql.fleet.as_mut().unwrap().mysql.password = wrong.clone();
        memcached.fleet.as_mut().unwrap().memcached.password = wrong;
        for (config, cause) in [(mysql, "Access denied"), (memcached, "authentication failure")] {
            let error = Fleet::join(&config).await.err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}

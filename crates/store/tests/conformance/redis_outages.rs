//! Redis servers that die, hang, or come back with old data.

mod needs_fleet {
    use std::time::Duration;

    use futures_util::FutureExt;
    use pinloft_store::*;

    use crate::{
        feeds::{build, entry, items},
        servers::{OwnRedis, config, eventually, over, redis},
    };

    const HOUR: Duration = Duration::from_hours(1);

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn a_hung_node_fails_at_once_spares_the_other_and_is_used_when_it_returns() {
        let (hung, other) = (OwnRedis::new().await, OwnRedis::new().await);
        let feeds = over(&[&hung, &other]).feeds();
        let readers: Vec<_> = (0..60).collect();
        for &reader in &readers {
            build(&feeds, reader).await;
        }
        let elsewhere: usize = other.command(&["DBSIZE"]);
        assert!((5..55).contains(&elsewhere));
        hung.signal("STOP");
        assert!(matches!(feeds.push(&readers, &[entry(1)]).await, Err(Error::Unavailable(_))));
        let mut refused = 0;
        for &reader in &readers {
            match feeds.read(reader).now_or_never() {
                Some(Err(Error::Unavailable(_))) => refused += 1,
                _ => assert_eq!(items(&feeds, reader).await, Some(vec![1])),
            }
        }
        assert_eq!(refused, readers.len() - elsewhere);
        hung.signal("CONT");
        eventually(async || feeds.push(&readers, &[entry(2)]).await.is_ok()).await;
        for &reader in &readers {
            assert_eq!(items(&feeds, reader).await.unwrap().last(), Some(&2));
        }
    }

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn every_list_expires_and_none_is_believed_from_a_snapshot() {
        let mut server = OwnRedis::new().await;
        let feeds = over(&[&server]).feeds();
        build(&feeds, 1).await;
        feeds.begin(2).await.unwrap();
        assert!(server.command::<String>(&["INFO", "keyspace"]).contains("keys=2,expires=2"));
        let () = server.command(&["SAVE"]);
        feeds.push(&[1], &[entry(1)]).await.unwrap();
        server.kill();
        server.start().await;
        eventually(async || feeds.read(1).await.is_ok()).await;
        assert_eq!(server.command::<u8>(&["DBSIZE"]), 2);
        assert_eq!(items(&feeds, 1).await, None);
    }

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn limits_are_shared_and_without_redis_still_apply_in_each_process() {
        let mut server = OwnRedis::new().await;
        let (one, two) = (over(&[&server]).limits(), over(&[&server]).limits());
        assert!(one.attempt("ada", 2, HOUR).await.is_ok());
        assert!(two.attempt("ada", 2, HOUR).await.is_ok());
        assert!(one.attempt("ada", 2, HOUR).await.is_err_and(|wait| wait > HOUR / 2));
        server.kill();
        assert!(one.attempt("ada", 2, HOUR).await.is_ok());
        assert!(one.attempt("ada", 2, HOUR).await.is_err());
    }

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn a_wrong_password_is_reported_and_not_shown() {
        let mut config = config();
        redis(&config).check().await.unwrap();
        config.fleet.as_mut().unwrap().redis.password =
            serde_json::from_str("\"hunter2\"").unwrap();
        let error = redis(&config).check().await.unwrap_err().to_string();
        assert!(error.contains("password") && !error.contains("hunter2"), "{error}");
    }
}

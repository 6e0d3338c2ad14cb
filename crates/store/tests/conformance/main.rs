//! One suite for each storage trait, run against every back end.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing)]

mod audit;
mod data_dir;
mod feeds;
mod files;
mod fleet;
mod ids;
mod limits;
mod notes;
mod outbox;
mod redis_outages;
mod servers;
mod shards;
mod workers;

/// Declares each named `async fn(Store)` as a test on SQLite, on MySQL, and on pairs with Memcached.
macro_rules! on_every_back_end {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test(flavor = "multi_thread")]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(crate::notes::on_sqlite(folder.path())).await;
            })*
        }
        mod needs_mysql {
            $(#[tokio::test(flavor = "multi_thread")]
            #[ignore = "needs MySQL"]
            async fn $test() {
                super::$test(crate::notes::on_mysql().await).await;
            })*
        }
        mod needs_fleet {
            $(#[tokio::test(flavor = "multi_thread")]
            #[ignore = "needs a fleet"]
            async fn $test() {
                super::$test(crate::notes::on_fleet().await).await;
            })*
        }
    };
}
use on_every_back_end;

/// Declares each named test on an embedded part and on its twin in a fleet.
macro_rules! on_both {
    ($embedded:expr, $fleet:expr; $($test:ident),* $(,)?) => {
        mod embedded {
            use super::*;
            $(#[tokio::test]
            async fn $test() {
                super::$test(&$embedded).await;
            })*
        }
        mod needs_fleet {
            use super::*;
            $(#[tokio::test]
            #[ignore = "needs a fleet"]
            async fn $test() {
                super::$test(&$fleet).await;
            })*
        }
    };
}
use on_both;

//! Sharded storage that knows no pins: ids, objects, mappings, names, a cache and an outbox.
//!
//! Each part that differs between one machine and a fleet is a trait: [`Shards`], [`Cache`],
//! [`Feeds`], [`Limits`] and [`Files`].

mod audit;
pub mod backup;
mod cache;
mod data_dir;
mod error;
mod feeds;
mod fetch;
mod files;
pub mod fleet;
mod id;
mod key;
mod limits;
mod mapping;
mod object;
mod outbox;
mod read;
mod redis;
mod round_trip;
mod shards;
mod store;
mod time;
mod tx;

pub use self::redis::{Redis, RedisFeeds, RedisLimits, RedisQueue};
pub use audit::{Audit, Batch, Declarer, Findings, Ledger, Origin, Walk};
pub use cache::{Cache, Fill, Lease, Lookup, Memcached, MemoryCache, Uncached, Value};
pub use data_dir::DataDir;
pub use error::{Error, Result};
pub use feeds::{Feed, FeedEntry, Feeds, MemoryFeeds};
pub use files::{Bucket, Content, Files, Folder};
pub use id::{Any, Id, Shard};
pub use key::Key;
pub use limits::{Limits, MemoryLimits};
pub use mapping::{Entry, Link, Relation};
pub use object::{Kind, Object, Stored};
pub use outbox::{Failure, Parcel, Queue, Runner, Ticket};
pub use shards::{Connection, Mysql, Row, Shards, Sqlite, Statement, Work};
pub use store::Store;
pub use time::Time;
pub use tx::Tx;

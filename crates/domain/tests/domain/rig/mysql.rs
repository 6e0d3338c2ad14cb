//! Empty MySQL shards for a test. Tables are slow to make, so tests take turns with a few sets.

use mysql::{Conn, Opts, OptsBuilder, prelude::Queryable};
use pinloft_domain::KINDS;
use pinloft_store::Mysql;

use super::SHARDS;

/// The connection whose named lock keeps other tests, in any process, off a set of databases.
pub struct Lease {
    _connection: Conn,
}

pub async fn empty_shards() -> (Mysql, Lease) {
    let url = std::env::var("PINLOFT_TEST_MYSQL").expect("PINLOFT_TEST_MYSQL names a server");
    let options = OptsBuilder::from_opts(Opts::from_url(&url).unwrap()).prefer_socket(false);
    let mut connection = Conn::new(options).unwrap();
    let is_free = |prefix: &String| {
        connection.exec_first("SELECT GET_LOCK(?, 0)", (prefix,)).unwrap() == Some(1)
    };
    let prefix = (0..).map(|set| format!("domain{set}_")).find(is_free).unwrap();
    let shards = Mysql::create(&url, &prefix, SHARDS, KINDS).await.unwrap();
    let select = "SELECT CONCAT(table_schema, '.', table_name) FROM information_schema.tables \
                  WHERE table_schema LIKE ?";
    let tables: Vec<String> = connection.exec(select, (prefix.replace('_', "\\_%"),)).unwrap();
    let mut emptying = connection.start_transaction(Default::default()).unwrap();
    for table in tables {
        emptying.query_drop(format!("DELETE FROM {table}")).unwrap();
    }
    emptying.commit().unwrap();
    (shards, Lease { _connection: connection })
}

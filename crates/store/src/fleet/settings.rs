//! The MySQL settings without which an acknowledged write could be lost.

use std::collections::HashMap;

use mysql::{Conn, prelude::Queryable};

use crate::{Error, Result};

const OF_EVERY_HOST: &[(&str, &str)] = &[
    ("sync_binlog", "1"),
    ("innodb_flush_log_at_trx_commit", "1"),
    ("innodb_doublewrite", "ON"),
    ("transaction_isolation", "READ-COMMITTED"),
];

const OF_A_PAIR: &[(&str, &str)] = &[
    ("log_bin", "ON"),
    ("gtid_mode", "ON"),
    ("enforce_gtid_consistency", "ON"),
    ("binlog_format", "ROW"),
    ("log_replica_updates", "ON"),
    // Recovery would discard what the standby has acknowledged and not yet applied.
    ("relay_log_recovery", "OFF"),
    // A host that comes back may hold a transaction that the other never had.
    ("skip_replica_start", "ON"),
    ("rpl_semi_sync_replica_enabled", "ON"),
    ("rpl_semi_sync_source_wait_point", "AFTER_SYNC"),
    // With any other values of these two, a lone primary goes on acknowledging.
    ("rpl_semi_sync_source_timeout", "4294967295"),
    ("rpl_semi_sync_source_wait_no_replica", "ON"),
];

pub struct Settings(HashMap<String, String>);

impl Settings {
    pub fn check(connection: &mut Conn, paired: bool) -> Result<Self> {
        let all: Vec<(String, Option<String>)> = connection.query("SHOW GLOBAL VARIABLES")?;
        let settings = Self(all.into_iter().filter_map(|(k, value)| Some((k, value?))).collect());
        let needed = OF_EVERY_HOST.iter().chain(OF_A_PAIR.iter().filter(|_| paired));
        let fault = |&(name, value): &(&str, &str)| match settings.0.get(name) {
            Some(found) if found == value => None,
            Some(found) => Some(format!("{name} must be {value}, not {found}")),
            None => Some(format!("{name} must be {value}, and its plugin loaded")),
        };
        let faults: Vec<_> = needed.filter_map(fault).collect();
        faults.is_empty().then_some(settings).ok_or_else(|| Error::Config(faults.join("; ")))
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

//! `pinloft fleet init`.

use std::process::Stdio;

use xtask::fleet::{Site, Tenant, mysql};

use crate::{
    needs_fleet::stage::{init, person, pinloft, sql},
    server::{eventually, printed, refusal},
};

#[test]
#[ignore = "needs a fleet"]
fn it_refuses_an_unsafe_setting_by_name_before_it_makes_anything() {
    let mut tenant = Tenant::new().unwrap();
    let hosts = mysql::start(&tenant.etc, 2).unwrap();
    tenant.use_pairs(&hosts).unwrap();
    let [primary, standby] = [0, 1].map(|host| hosts[host].berth.address);
    for (host, setting, unsafe_value) in [
        (primary, "sync_binlog", "0"),
        (standby, "sync_binlog", "100"),
        (primary, "innodb_flush_log_at_trx_commit", "2"),
        (standby, "innodb_doublewrite", "DETECT_ONLY"),
        (primary, "transaction_isolation", "'REPEATABLE-READ'"),
        (primary, "binlog_format", "STATEMENT"),
        (primary, "rpl_semi_sync_source_timeout", "10000"),
        (standby, "rpl_semi_sync_source_wait_point", "AFTER_COMMIT"),
        (primary, "rpl_semi_sync_source_wait_no_replica", "OFF"),
        (standby, "rpl_semi_sync_replica_enabled", "OFF"),
        (standby, "server_id", &primary.port().to_string()),
    ] {
        let safe = sql(&tenant, host, &format!("SELECT QUOTE(@@{setting})"));
        let safe = if safe.contains(char::is_alphabetic) { &safe } else { safe.trim_matches('\'') };
        sql(&tenant, host, &format!("SET GLOBAL {setting} = {unsafe_value}"));
        let said = refusal(pinloft(&tenant).init(2).output().unwrap());
        assert!(said.contains(setting) && said.contains(&host.to_string()), "{said}");
        sql(&tenant, host, &format!("SET GLOBAL {setting} = {safe}"));
    }
    assert_eq!(sql(&tenant, primary, &format!("SHOW DATABASES LIKE '{}%'", tenant.prefix)), "");
    init(&tenant);
}

#[test]
#[ignore = "needs a fleet"]
fn it_resumes_after_a_kill_and_leaves_the_pair_replicating_both_ways() {
    let mut tenant = Tenant::new().unwrap();
    let hosts = mysql::start(&tenant.etc, 2).unwrap();
    tenant.use_pairs(&hosts).unwrap();
    let [primary, standby] = [0, 1].map(|host| hosts[host].berth.address);
    let count = |host, what| -> usize {
        let tables =
            format!("information_schema.tables WHERE table_schema LIKE '{}db%'", tenant.prefix);
        sql(&tenant, host, &format!("SELECT COUNT({what}) FROM {tables}")).parse().unwrap()
    };

    let mut first = pinloft(&tenant).init(16).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| count(primary, "*") > 0);
    first.kill().unwrap();
    first.wait().unwrap();
    let interrupted = count(primary, "*");
    printed(pinloft(&tenant).init(16).output().unwrap());
    let tables = count(primary, "*");
    println!("killed after {interrupted} of {tables} tables");
    assert!(interrupted < tables);
    assert_eq!(count(primary, "DISTINCT table_schema"), 16);
    assert_eq!(tables, 16 * count(primary, "DISTINCT table_name"));
    eventually(|| count(standby, "*") == tables);

    let state = "SELECT @@super_read_only, @@rpl_semi_sync_source_enabled, service_state
                 FROM performance_schema.replication_connection_status";
    eventually(|| {
        [primary, standby].map(|host| sql(&tenant, host, state)) == ["0\t1\tON", "1\t0\tON"]
    });
    let site = Site::start(&tenant.etc, &pinloft(&tenant)).unwrap();
    let ada = person(&tenant, &site, "ada");
    let pin = ada.pin(&ada.board("Cakes", "PUBLIC"), "Lemon");
    printed(pinloft(&tenant).init(16).output().unwrap());
    assert_eq!(ada.each("/v5/pins", "id"), [pin]);
}

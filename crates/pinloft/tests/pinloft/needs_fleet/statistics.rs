//! MySQL's own account of all that has run on the fleet. `cargo xtask ci` runs this last.

use serde_json::json;
use xtask::fleet::Tenant;

use crate::{
    needs_fleet::stage::{open, person, sql},
    server::eventually,
};

const DIGESTS: &str = "performance_schema.events_statements_summary_by_digest";

/// A process's statements on a site's tables. Its reads are in brackets or take a lock. A plain one
/// is an operator's command, which may look at a standby or copy a whole table.
const ON_A_SITE: &str = "digest_text RLIKE '(db[0-9]{5}|directory)` [.]'
    AND digest_text RLIKE '^([(]|INSERT|REPLACE|UPDATE|DELETE|WITH|SELECT .* FOR UPDATE)'";

/// Workers page through whole tables by key, to rebuild the index and to sweep the outbox, and so
/// does `check`. When a page is most of a table, MySQL reads it from the start and counts a scan.
const A_WORKERS_WALK: &str = "digest_text RLIKE 'WHERE `local_id` > [?] ORDER BY `local_id` LIMIT'
    OR digest_text RLIKE 'WHERE `?name`? > .* ORDER BY .* LIMIT'
    OR digest_text RLIKE 'ORDER BY `from_id` , `relation` .*LIMIT'
    OR digest_text RLIKE '`outbox` WHERE `run_at` BETWEEN .* LIMIT'";

#[test]
#[ignore = "needs a fleet"]
fn no_statement_joined_or_scanned_a_table_or_read_a_standby() {
    let tenant = Tenant::new().unwrap();
    let site = open(&tenant);
    let [ada, bo] = ["ada", "bo"].map(|name| person(&tenant, &site, name));
    bo.post("/v5/user_account/following/ada", json!({})).is(200);
    ada.pin(&ada.board("Cakes", "PUBLIC"), "Lemon");
    eventually(|| bo.each("/v5/feed", "title") == ["Lemon"]);

    for pair in [0, 1] {
        let [primary, standby] =
            ["primary", "standby"].map(|role| tenant.host(pair, role).unwrap());
        let none = |host, what: &str, condition: &str| {
            let select = format!("SELECT LEFT(digest_text, 400) FROM {DIGESTS} WHERE {condition}");
            assert_eq!(sql(&tenant, host, &format!("{select} LIMIT 10")), "", "{what} on {host}");
        };
        let all = format!("SELECT SUM(count_star), COUNT(*) FROM {DIGESTS} WHERE {ON_A_SITE}");
        let all = sql(&tenant, primary, &all);
        let (statements, shapes) = all.split_once('\t').unwrap();
        println!("{primary} ran {statements} statements of {shapes} shapes");
        assert_ne!(shapes, "0");
        for host in [primary, standby] {
            none(host, "statements that the statistics had no room for", "digest IS NULL");
        }
        // The second form is a join by comma.
        let join = "digest_text RLIKE ' JOIN |FROM `[^`]+` [.] `[^`]+` (`[^`]+` )?,'
                    OR sum_select_full_join + sum_select_full_range_join + sum_select_range_check";
        none(primary, "joins", &format!("{ON_A_SITE} AND ({join})"));
        let scan = "sum_select_scan + sum_no_index_used + sum_no_good_index_used";
        none(primary, "scans", &format!("{ON_A_SITE} AND {scan} AND NOT ({A_WORKERS_WALK})"));
        none(standby, "reads", ON_A_SITE);
    }
}

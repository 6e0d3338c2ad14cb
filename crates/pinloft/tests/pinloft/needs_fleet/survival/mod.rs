//! Clients record their acknowledged writes while hosts and processes are killed, paused and cut
//! off. Afterwards the API must show each of those writes once, and `check` must find nothing.

mod clients;
mod harm;
mod ledger;
mod network;
mod trial;

use std::{
    fs::{copy, rename},
    thread::sleep,
    time::Duration,
};

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use self::{harm::every_fault, trial::Trial};
use crate::{
    needs_fleet::stage::{pinloft, sql},
    server::{eventually, printed, refusal},
};

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
#[ignore = "needs a fleet"]
fn no_acknowledged_write_is_lost_duplicated_or_read_stale() {
    let mut random = StdRng::seed_from_u64(setting("PINLOFT_TEST_SEED", 1) as u64);
    let (trial, wrongs) = Trial::run(|trial, clients| {
        let mut deck = Vec::new();
        for number in 1..=setting("PINLOFT_TEST_FAULTS", every_fault().len()) {
            if deck.is_empty() {
                deck = every_fault();
                deck.shuffle(&mut random);
            }
            let fault = deck.pop().unwrap();
            print!("{number}. {fault:?}: ");
            println!("{}", trial.suffer(fault, clients, &mut random));
        }
        let writes = clients.ledgers.iter().map(|it| it.entries.lock().unwrap().acknowledged);
        let clones = trial.watcher.log().matches("is cloned").count();
        println!("{} acknowledged writes, {clones} clones", writes.sum::<usize>());
    });
    assert_eq!(wrongs, [""; 0]);
    println!("{}", printed(pinloft(&trial.tenant).command().arg("check").output().unwrap()));
}

/// The standby stops hearing from its primary, which then dies.
fn lose_a_primary_unheard(semi_sync: bool) -> Vec<String> {
    let (_, wrongs) = Trial::run(|trial, clients| {
        let [primary, standby] = trial.roles(1).map(|host| trial.hosts[host].1.berth.address);
        clients.be_hasty();
        trial.watcher.kill().unwrap();
        sql(
            &trial.tenant,
            primary,
            &format!("SET GLOBAL rpl_semi_sync_source_enabled = {semi_sync}"),
        );
        sql(&trial.tenant, standby, "STOP REPLICA IO_THREAD");
        sleep(Duration::from_secs(2));
        trial.kill(1, 0);
        trial.watcher.restart().unwrap();
        clients.all_write();
        trial.heal();
        assert!(trial.watcher.log().contains("never acknowledged"), "it was not cloned");
    });
    wrongs
}

#[test]
#[ignore = "needs a fleet"]
fn the_trial_finds_writes_that_are_lost_without_semi_sync() {
    assert_eq!(lose_a_primary_unheard(true), [""; 0]);
    assert!(lose_a_primary_unheard(false).iter().any(|wrong| wrong.contains("is lost")));
}

#[test]
#[ignore = "needs a fleet"]
fn the_directory_fails_over_only_by_its_record_and_never_to_a_standby_that_missed_writes() {
    let (_, wrongs) = Trial::run(|trial, clients| {
        let fail_over = |trial: &Trial, host: usize| {
            trial.fleet(&format!("failover {}", trial.hosts[host].0)).output().unwrap()
        };
        let record = trial.tenant.folder().join(format!("{}roles.json", trial.tenant.prefix));
        let aside = record.with_extension("aside");
        clients.be_hasty();
        trial.watcher.kill().unwrap();

        trial.hosts[0].1.kill().unwrap();
        rename(&record, &aside).unwrap();
        assert!(refusal(fail_over(trial, 1)).contains("roles.json is missing"));
        copy(&aside, &record).unwrap();
        assert!(refusal(fail_over(trial, 1)).contains("a copy"));
        rename(&aside, &record).unwrap();
        assert!(printed(fail_over(trial, 1)).contains("alone"));
        clients.all_write();

        // The first host's own map still says that it is the primary, with a good standby.
        trial.hosts[1].1.kill().unwrap();
        trial.hosts[0].1.restart().unwrap();
        eventually(|| refusal(fail_over(trial, 0)).contains("has missed writes"));
        rename(&record, &aside).unwrap();
        assert!(refusal(fail_over(trial, 0)).contains("roles.json is missing"));
        rename(&aside, &record).unwrap();
        trial.watcher.restart().unwrap();
    });
    assert_eq!(wrongs, [""; 0]);
}

#[test]
#[ignore = "needs a fleet"]
fn a_former_primary_with_a_new_disk_is_cloned_once_its_settings_are_safe() {
    let (_, wrongs) = Trial::run(|trial, clients| {
        let [old, new] = [2, 3].map(|host| trial.hosts[host].0);
        let (host, prefix) = (trial.hosts[2].1.berth.address, &trial.tenant.prefix);
        printed(trial.fleet(&format!("failover {new}")).output().unwrap());
        trial.watcher.kill().unwrap();
        clients.be_hasty();
        let wipe = format!(
            "STOP REPLICA; RESET REPLICA ALL; SET sql_log_bin = 0;
             SET GLOBAL super_read_only = OFF, sync_binlog = 0;
             DROP DATABASE {prefix}db00002; DROP DATABASE {prefix}db00003;
             RESET BINARY LOGS AND GTIDS; SET GLOBAL super_read_only = ON"
        );
        sql(&trial.tenant, host, &wipe);
        assert!(
            refusal(trial.fleet(&format!("failover {new}")).output().unwrap())
                .contains("sync_binlog")
        );
        sql(&trial.tenant, host, "SET GLOBAL sync_binlog = 1");
        trial.watcher.restart().unwrap();
        trial.heal();
        printed(trial.fleet(&format!("failover {old}")).output().unwrap());
    });
    assert_eq!(wrongs, [""; 0]);
}

//! A fleet on two pairs of its own, with a watcher and a client on each shard.

use std::{net::SocketAddr, process::Command};

use serde_json::{Value, json};
use xtask::{
    fleet::{Site, Tenant, mysql},
    server::Server,
};

use super::{clients::Clients, ledger::Ledger, network::Network};
use crate::{
    client::text,
    needs_fleet::stage::{Load, at, fleet, person, pinloft},
    server::{eventually, printed},
};

pub const SHARDS: u16 = 4;

pub struct Trial {
    pub site: Site,
    pub watcher: Server,
    /// Each with the address of its relay.
    pub hosts: Vec<(SocketAddr, Server)>,
    pub network: Network,
    pub tenant: Tenant,
}

impl Trial {
    /// Does `harm` under load. Returns what was lost, duplicated or read stale.
    pub fn run(harm: impl FnOnce(&mut Self, &Clients)) -> (Self, Vec<String>) {
        let (mut tenant, network) = (Tenant::new().unwrap(), Network::default());
        let relayed = |host: Server| (network.relay(host.berth.address), host);
        let hosts = Vec::from_iter(mysql::start(&tenant.etc, 4).unwrap().into_iter().map(relayed));
        let pairs = hosts.chunks(2).map(|pair| json!({"primary": pair[0].0, "standby": pair[1].0}));
        tenant.set("/mysql", "pairs", pairs.collect()).unwrap();
        printed(pinloft(&tenant).init(SHARDS).output().unwrap());
        let site = Site::start(&tenant.etc, &pinloft(&tenant)).unwrap();

        let mut people = (0..).map(|number| person(&tenant, &site, &format!("person{number}")));
        let ledger = |shard| {
            let found = people.find(|person| person.shard() == shard).unwrap();
            Ledger::new(site.web.each_ref().map(|web| at(web, &found)))
        };
        let clients = Clients::new((0..SHARDS).map(ledger).collect());
        let watcher = pinloft(&tenant).watcher().unwrap();
        let mut trial = Self { site, watcher, hosts, network, tenant };
        Load::run(
            SHARDS.into(),
            |lane| clients.take_turn(lane),
            |_| {
                clients.all_write();
                harm(&mut trial, &clients);
                trial.heal();
                clients.all_write();
            },
        );
        eventually(|| trial.pairs().iter().all(|pair| pair["load"]["outbox_due"] == 0));
        (trial, clients.ledgers.iter().flat_map(Ledger::audit).collect())
    }

    pub fn fleet(&self, words: &str) -> Command {
        fleet(&self.tenant, words)
    }

    fn status(&self) -> Value {
        serde_json::from_str(&printed(self.fleet("status --json").output().unwrap())).unwrap()
    }

    fn pairs(&self) -> Vec<Value> {
        self.status()["pairs"].as_array().unwrap().clone()
    }

    /// Where the primary and the standby are among the hosts.
    pub fn roles(&self, pair: usize) -> [usize; 2] {
        let hosts = self.pairs()[pair]["hosts"].clone();
        let find = |role: usize| {
            self.hosts.iter().position(|it| it.0.to_string() == text(&hosts[role]["address"]))
        };
        [0, 1].map(|role| find(role).unwrap())
    }

    pub fn pair_of(&self, shard: u16) -> usize {
        let has =
            |range: &Value| (range[0].as_u64()..=range[1].as_u64()).contains(&Some(shard.into()));
        self.pairs()
            .iter()
            .position(|pair| pair["ranges"].as_array().unwrap().iter().any(has))
            .unwrap()
    }

    /// Starts what has stopped, as a supervisor would, and leaves the rest to the watcher.
    pub fn heal(&mut self) {
        self.network.mend();
        eventually(|| {
            for (_, host) in &mut self.hosts {
                if host.check().is_err() {
                    host.restart().unwrap();
                }
            }
            std::thread::sleep(std::time::Duration::from_millis(200));
            let status = self.status();
            let hosts = [0, 1].map(|pair| {
                [0, 1].map(|role| status["pairs"][pair]["hosts"][role]["state"] == "ok")
            });
            hosts == [[true; 2]; 2] && status["moving"].is_null()
        });
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.network.mend();
        if std::thread::panicking() {
            eprintln!("The watcher's last words:\n{}", self.watcher.last_words());
            eprintln!("A web process's:\n{}", self.site.web[0].last_words());
        }
    }
}

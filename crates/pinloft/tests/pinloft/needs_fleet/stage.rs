//! A site on the fleet whose every process a test can reach.

use std::{
    net::SocketAddr,
    process::Command,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    thread,
};

use xtask::{
    fleet::{Pinloft, Site, Tenant, mysql},
    server::Server,
};

use crate::{
    client::Client,
    server::{self, eventually, printed},
};

/// One on each pair.
pub const SHARDS: u16 = 2;

pub fn pinloft(tenant: &Tenant) -> Pinloft {
    Pinloft { program: env!("CARGO_BIN_EXE_pinloft").into(), config: tenant.config() }
}

pub fn fleet(tenant: &Tenant, words: &str) -> Command {
    let mut command = pinloft(tenant).command();
    command.arg("fleet").args(words.split(' '));
    command
}

pub fn init(tenant: &Tenant) {
    printed(pinloft(tenant).init(SHARDS).output().unwrap());
}

/// Two web processes and a worker, behind HAProxy and nginx.
pub fn open(tenant: &Tenant) -> Site {
    init(tenant);
    Site::start(&tenant.etc, &pinloft(tenant)).unwrap()
}

/// A new person, who comes through the proxies.
pub fn person(tenant: &Tenant, site: &Site, name: &str) -> Client {
    server::person(tenant.folder(), &site.url(), name)
}

/// The same person, straight at one web process.
pub fn at(web: &Server, person: &Client) -> Client {
    Client { url: format!("http://{}", web.berth.address), ..person.clone() }
}

pub fn sql(tenant: &Tenant, host: SocketAddr, statements: &str) -> String {
    mysql::as_root(&tenant.etc, host, statements).unwrap()
}

/// Work that goes round and round beside a test.
#[derive(Default)]
pub struct Load {
    rounds: AtomicUsize,
    is_over: AtomicBool,
}

/// Ends the load even if its thread panics, so that a failure is never a hang.
struct Ending<'a>(&'a Load);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, SeqCst);
    }
}

impl Load {
    /// Repeats `round` in each lane until `meanwhile` returns, and says how many rounds ran.
    pub fn run(lanes: usize, round: impl Fn(usize) + Sync, meanwhile: impl FnOnce(&Self)) -> usize {
        let load = Self::default();
        thread::scope(|scope| {
            for lane in 0..lanes {
                let (load, round) = (&load, &round);
                scope.spawn(move || {
                    let _ending = Ending(load);
                    while !load.is_over.load(SeqCst) {
                        round(lane);
                        load.rounds.fetch_add(1, SeqCst);
                    }
                });
            }
            let _ending = Ending(&load);
            meanwhile(&load);
        });
        load.rounds.into_inner()
    }

    #[track_caller]
    pub fn goes_on_for(&self, rounds: usize) {
        let until = self.rounds.load(SeqCst) + rounds;
        eventually(|| {
            assert!(!self.is_over.load(SeqCst), "the load failed");
            self.rounds.load(SeqCst) >= until
        });
    }
}

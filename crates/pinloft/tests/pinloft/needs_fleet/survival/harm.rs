//! The faults.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread::sleep,
    time::Duration,
};

use rand::{RngExt, rngs::StdRng, seq::IteratorRandom};

use super::{
    clients::Clients,
    trial::{SHARDS, Trial},
};
use crate::server::printed;

/// As `fleet move` announces them.
const STEPS: [&str; 8] = [
    "creating",
    "noting",
    "copying",
    "catching up",
    "comparing",
    "fencing",
    "switching",
    "dropping",
];

/// The numbers are pairs. The first holds the directory.
#[derive(Debug, Copy, Clone)]
pub enum Fault {
    KillPrimary(usize),
    RestartPrimary(usize),
    PausePrimary(usize),
    CutOffPrimary(usize),
    KillStandby(usize),
    CutOffStandby(usize),
    KillWatcherInFailover(usize),
    PlannedFailover(usize),
    KillWeb,
    KillWorker,
    Move,
    KillMove(&'static str),
    FailoverInMove(usize),
}

pub fn every_fault() -> Vec<Fault> {
    use Fault::*;
    let on_a_pair = [
        KillPrimary,
        RestartPrimary,
        PausePrimary,
        CutOffPrimary,
        KillStandby,
        CutOffStandby,
        KillWatcherInFailover,
        PlannedFailover,
        FailoverInMove,
    ];
    let on_a_pair = on_a_pair.into_iter().flat_map(|fault| [0, 1].map(fault));
    on_a_pair.chain([KillWeb, KillWorker, Move]).chain(STEPS.map(KillMove)).collect()
}

impl Trial {
    /// The words for moving a shard to the other pair. Each pair keeps one, so its faults are felt.
    fn some_move(&self, random: &mut StdRng) -> String {
        let pairs = Vec::from_iter((0..SHARDS).map(|shard| self.pair_of(shard)));
        let is_spare = |&shard: &usize| pairs.iter().filter(|&&it| it == pairs[shard]).count() > 1;
        let shard = (0..pairs.len()).filter(is_spare).choose(random).unwrap();
        format!("move {shard} --to {}", self.hosts[2 * (1 - pairs[shard])].0)
    }

    fn run_until(&self, words: &str, step: &str) -> Child {
        let mut command =
            self.fleet(words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = Vec::new();
        let lines = BufReader::new(command.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let reached = lines
            .inspect(|line| said.push(line.clone()))
            .any(|line| line.contains(&format!(": {step}")));
        assert!(reached, "{said:#?}");
        command
    }

    fn planned(&self, clients: &Clients, words: &str) -> String {
        let mut said = String::new();
        let slowest = clients.notice_nothing(|| {
            let output = self.fleet(words).output().unwrap();
            said = String::from_utf8_lossy(&output.stderr).into_owned() + &printed(output);
        });
        let pause = said.lines().find(|line| line.contains("paused")).unwrap();
        format!("the slowest request took {} ms; {pause}", slowest.as_millis())
    }

    /// Returns a remark on how it went.
    pub fn suffer(&mut self, fault: Fault, clients: &Clients, random: &mut StdRng) -> String {
        let moment = Duration::from_millis(random.random_range(0..2500));
        let mut paused = None;
        clients.be_hasty();
        match fault {
            Fault::PlannedFailover(pair) => {
                return self
                    .planned(clients, &format!("failover {}", self.hosts[self.roles(pair)[1]].0));
            }
            Fault::Move => return self.planned(clients, &self.some_move(random)),
            Fault::KillPrimary(pair) => self.kill(pair, 0),
            Fault::KillStandby(pair) => self.kill(pair, 1),
            Fault::RestartPrimary(pair) => {
                let [primary, _] = self.roles(pair);
                self.watcher.kill().unwrap();
                self.hosts[primary].1.restart().unwrap();
                self.watcher.restart().unwrap();
            }
            Fault::PausePrimary(pair) => {
                let primary = *paused.insert(self.roles(pair)[0]);
                self.hosts[primary].1.signal("STOP").unwrap();
            }
            // One web process can still reach it, and must stop believing it.
            Fault::CutOffPrimary(pair) => {
                self.network.cut(&self.hosts[self.roles(pair)[0]].1, Some(&self.site.web[0]))
            }
            Fault::CutOffStandby(pair) => {
                self.network.cut(&self.hosts[self.roles(pair)[1]].1, None)
            }
            Fault::KillWatcherInFailover(pair) => {
                self.kill(pair, 0);
                sleep(moment);
                self.watcher.restart().unwrap();
            }
            Fault::KillWeb => self.site.web[random.random_range(0..2)].restart().unwrap(),
            Fault::KillWorker => self.site.worker.restart().unwrap(),
            Fault::KillMove(step) => {
                let words = self.some_move(random);
                let mut command = self.run_until(&words, step);
                sleep(moment / 250);
                command.kill().unwrap();
                command.wait().unwrap();
                // Or else the watcher tidies up.
                if random.random() {
                    printed(self.fleet(&words).output().unwrap());
                }
            }
            Fault::FailoverInMove(pair) => {
                let ([primary, _], words) = (self.roles(pair), self.some_move(random));
                let command = self.run_until(&words, STEPS[random.random_range(0..STEPS.len())]);
                self.hosts[primary].1.kill().unwrap();
                sleep(Duration::from_secs(2));
                self.heal();
                printed(command.wait_with_output().unwrap());
            }
        }
        let resumed = clients.all_write();
        sleep(moment / 2);
        paused.into_iter().for_each(|host| self.hosts[host].1.signal("CONT").unwrap());
        self.heal();
        format!("writes resumed in {resumed:.1?}")
    }

    pub fn kill(&mut self, pair: usize, role: usize) {
        let host = self.roles(pair)[role];
        self.hosts[host].1.kill().unwrap();
    }
}

//! Tending every pair unattended, each on a thread of its own.

use std::{
    sync::{Arc, Weak},
    thread::{self, sleep},
    time::{Duration, Instant},
};

use super::{
    super::{Config, Roles, follow::TICK, moving, session::Session},
    Outcome, Record, Wish, current, is_not_shared,
    member::ANSWER_WITHIN,
    step,
};
use crate::{Error, Kind, Result};

/// A glance cannot see what only the shard map says.
const CLOSE_LOOK_EVERY: Duration = Duration::from_secs(5);

/// Returns only if it cannot start. The first pair is watched even while the map cannot be read.
pub fn watch(config: &Config, kinds: &[Kind]) -> Result<()> {
    let first = Roles::new(config.directory()?);
    are_not_shared(config, &first)?;
    if first.standby.is_some() {
        Record::can_be_kept(config)?;
    }
    thread::scope(|scope| {
        let watch = |roles: Roles| {
            let watched = Arc::new(roles);
            let weak = Arc::downgrade(&watched);
            scope.spawn(move || watch_pair(config, &weak));
            watched
        };
        let (mut watched, mut complaint) = (vec![watch(first)], Complaint::default());
        loop {
            let round = current(config).and_then(|map| {
                watched.retain(|roles| map.pair_with(&roles.primary).is_ok());
                for roles in &map.pairs {
                    if !watched.iter().any(|known| known.has(&roles.primary)) {
                        are_not_shared(config, roles)?;
                        watched.push(watch(roles.clone()));
                    }
                }
                map.moving.map_or(Ok(()), |_| moving::tidy_if_abandoned(config, kinds))
            });
            complaint.note(round);
            sleep(TICK * 4);
        }
    })
}

/// As far as can be told: a pair with a dead host needs watching most.
fn are_not_shared(config: &Config, roles: &Roles) -> Result<()> {
    let paired = roles.hosts().filter(|_| roles.standby.is_some());
    let answers = paired.map(|host| is_not_shared(config, host));
    answers.filter(|answer| !matches!(answer, Err(Error::Unavailable(_)))).collect()
}

/// Until the pair is dropped.
fn watch_pair(config: &Config, pair: &Weak<Roles>) {
    let roles = pair.upgrade().map(Arc::unwrap_or_clone);
    let Some(Roles { primary, standby: Some(standby), .. }) = &roles else { return };
    let (hosts, mut complaint) = ([primary.as_str(), standby], Complaint::default());
    tracing::info!(?hosts, "watching a pair");
    while pair.strong_count() > 0 {
        let outcome = step(config, hosts, Wish::Writes, &|text| tracing::warn!("{text}"));
        match outcome {
            Ok(Outcome::Whole) => drop(while_well(config, hosts)),
            Ok(Outcome::Changed) => {}
            _ => sleep(TICK * 2),
        }
        complaint.note(outcome.map(drop));
    }
}

/// Returns at the first sign of trouble, or when it is time for a close look.
fn while_well(config: &Config, hosts: [&str; 2]) -> Result<()> {
    let open = |host| Session::open(&config.server(host)?, ANSWER_WITHIN / 2);
    sleep(TICK);
    let (started, mut hosts) = (Instant::now(), [open(hosts[0])?, open(hosts[1])?]);
    let mut awaited = None;
    while started.elapsed() < CLOSE_LOOK_EVERY {
        let mut primaries = 0;
        for host in &mut hosts {
            if !host.replica()?.is_running() {
                return Ok(());
            } else if host.is_read_only()? {
                // As it does until a switch is complete.
                if host.waits_for_standby()? {
                    return Ok(());
                }
            } else {
                let now = host.acknowledgements()?;
                let before =
                    std::mem::replace(&mut awaited, now.are_awaited().then(|| now.acknowledged()));
                primaries +=
                    u8::from(now.have_a_sender() && (before.is_none() || before != awaited));
            }
        }
        if primaries != 1 {
            break;
        }
        sleep(TICK);
    }
    Ok(())
}

/// Logs a failure once for as long as it stays the same.
#[derive(Default)]
struct Complaint(Option<String>);

impl Complaint {
    fn note(&mut self, outcome: Result<()>) {
        let error = outcome.err().map(|error| error.to_string());
        if let Some(error) = error.as_ref().filter(|_| error != self.0) {
            tracing::error!("{error}");
        }
        self.0 = error;
    }
}

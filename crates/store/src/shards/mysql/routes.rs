//! Where each shard is, and for how long that may be believed.
//!
//! A host that no longer has a shard says so: a former primary is read-only, and a moved shard's
//! tables are gone. One that was replaced while it was cut off cannot, so routes also run out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::RwLock;
use tokio::{sync::Notify, time::sleep};

use super::Host;
use crate::{Error, Result, Shard};

/// Longer than a failover takes.
const FIND_WITHIN: Duration = Duration::from_secs(5);
const PAUSES: std::ops::Range<Duration> = Duration::from_millis(5)..Duration::from_millis(200);
/// No such database, no such table, and two ways to say read-only.
const ELSEWHERE: [u16; 4] = [1049, 1146, 1290, 1836];

#[derive(Clone)]
pub struct Routes {
    pub directory: Arc<Host>,
    /// Each shard's primary.
    pub hosts: Arc<[Arc<Host>]>,
    /// How many of the shards take new users.
    pub open: u16,
    /// `None` where nothing ever moves.
    pub trusted_until: Option<Instant>,
}

impl Routes {
    pub fn host(&self, shard: Shard) -> Result<&Arc<Host>> {
        if shard == Shard::DIRECTORY {
            return Ok(&self.directory);
        }
        let host = self.hosts.get(usize::from(shard.0));
        host.ok_or_else(|| Error::Failed(format!("there is no shard {shard}")))
    }

    pub fn is_trusted(&self) -> bool {
        self.trusted_until.is_none_or(|until| Instant::now() < until)
    }
}

pub struct Router {
    routes: RwLock<Routes>,
    /// Asks for the shard map to be read again at once.
    pub doubt: Notify,
}

impl Router {
    pub fn new(routes: Routes) -> Self {
        Self { routes: RwLock::new(routes), doubt: Notify::new() }
    }

    pub fn routes(&self) -> Routes {
        self.routes.read().clone()
    }

    pub fn follow(&self, routes: Routes) {
        *self.routes.write() = routes;
    }

    /// Whether `host` is, as of now, the one to ask for `shard`.
    pub(super) fn confirms(&self, shard: Shard, host: &Host) -> bool {
        let routes = self.routes.read();
        routes.is_trusted() && routes.host(shard).is_ok_and(|now| now.address() == host.address())
    }

    pub(super) fn search(&self) -> Search<'_> {
        Search { router: self, started: None }
    }
}

/// One read's or write's attempts to reach its shards.
pub(super) struct Search<'a> {
    router: &'a Router,
    started: Option<Instant>,
}

impl Search<'_> {
    /// The routes to try. Asking again says that the last ones were wrong.
    pub async fn next(&mut self) -> Result<Routes> {
        loop {
            if let Some(waited) = self.started.map(|started| started.elapsed()) {
                if waited > FIND_WITHIN {
                    return Err(self.failure());
                }
                self.router.doubt.notify_waiters();
                sleep((waited / 8).clamp(PAUSES.start, PAUSES.end)).await;
            }
            self.started.get_or_insert_with(Instant::now);
            let routes = self.router.routes();
            if routes.is_trusted() {
                return Ok(routes);
            }
            let lapsed = routes.trusted_until.is_some_and(|until| until.elapsed() > FIND_WITHIN);
            if lapsed && !routes.directory.is_up() {
                return Err(self.failure());
            }
        }
    }

    fn failure(&self) -> Error {
        Error::Unavailable(if self.router.routes().is_trusted() {
            "a shard's host is read-only, or does not have it; see `pinloft fleet status`".into()
        } else {
            "the shard map cannot be read and confirmed; see `pinloft fleet status`".into()
        })
    }
}

/// The statement had no effect, and may be tried where the shard is now.
pub fn is_elsewhere(error: &mysql::Error) -> bool {
    matches!(error, mysql::Error::MySqlError(reply) if ELSEWHERE.contains(&reply.code))
}

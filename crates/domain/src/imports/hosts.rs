//! Asking other sites politely: a few requests at a time to each, and none while it has asked for
//! a pause.

use std::{collections::HashMap, sync::Arc, time::Duration};

use pinloft_fetch::Error;
use tokio::{
    sync::{Mutex, Semaphore},
    time::{Instant, sleep, sleep_until},
};
use url::Url;

const AT_ONCE: usize = 4;
const SPACING: Duration = Duration::from_millis(50);
/// Before each further attempt, unless the host names a pause itself.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
const MOST_ATTEMPTS_ON_ITS_TERMS: usize = 6;
/// Items fail instead of waiting longer than this, and can be retried later.
const LONGEST_WAIT: Duration = Duration::from_mins(5);
const LONGEST_PAUSE: Duration = Duration::from_hours(24);

#[derive(Default)]
pub(super) struct Hosts(Mutex<HashMap<String, Arc<Host>>>);

struct Host {
    turns: Semaphore,
    next: Mutex<Next>,
}

/// When the next request may start, and the answer that last put that off.
struct Next {
    at: Instant,
    cause: Option<Error>,
}

impl Hosts {
    /// Makes `request`, and makes it again after a passing failure.
    pub async fn ask<T, Request: Future<Output = Result<T, Error>>>(
        &self,
        address: &str,
        request: impl Fn() -> Request,
    ) -> Result<T, Error> {
        let (host, mut attempts) = (self.of(address).await, 0);
        loop {
            let turn = host.turns.acquire().await;
            host.wait().await?;
            let error = match request().await {
                Err(error) if error.is_passing() => error,
                outcome => return outcome,
            };
            let (named, is_overloaded) = match error {
                Error::Status { status, retry_after } => (retry_after, status == 429),
                _ => (None, false),
            };
            let pause = named.or(PAUSES.get(attempts).copied());
            if let Some(pause) = pause.filter(|_| named.is_some() || is_overloaded) {
                let mut next = host.next.lock().await;
                next.at = next.at.max(Instant::now() + pause.min(LONGEST_PAUSE));
                next.cause = Some(error.clone());
            }
            drop(turn);
            attempts += 1;
            let patient =
                |pause: &Duration| *pause <= LONGEST_WAIT && attempts < MOST_ATTEMPTS_ON_ITS_TERMS;
            sleep(pause.filter(patient).ok_or(error)?).await;
        }
    }

    async fn of(&self, address: &str) -> Arc<Host> {
        let url = Url::parse(address).ok();
        let name = url.as_ref().and_then(Url::host_str).unwrap_or_default();
        let (mut hosts, now) = (self.0.lock().await, Instant::now());
        // Only those in use, or still owed a pause, are remembered.
        hosts.retain(|_, host| {
            Arc::strong_count(host) > 1 || host.next.try_lock().is_ok_and(|next| next.at > now)
        });
        let new = || {
            Arc::new(Host {
                turns: Semaphore::new(AT_ONCE),
                next: Mutex::new(Next { at: now, cause: None }),
            })
        };
        hosts.entry(name.into()).or_insert_with(new).clone()
    }
}

impl Host {
    async fn wait(&self) -> Result<(), Error> {
        loop {
            let (mut next, now) = (self.next.lock().await, Instant::now());
            let until = next.at;
            if until <= now {
                next.at = now + SPACING;
                return Ok(());
            }
            if let Some(cause) = next.cause.as_ref().filter(|_| until - now > LONGEST_WAIT) {
                return Err(cause.clone());
            }
            drop(next);
            sleep_until(until).await;
        }
    }
}

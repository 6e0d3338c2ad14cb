//! A process's life, counted in steps: transactions, and writes to files and to the index.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicI64, Ordering::SeqCst},
};

use pinloft_store::Error;
use tokio::sync::{OwnedRwLockReadGuard, RwLock, oneshot};

type Resume = Box<dyn FnOnce() + Send>;

/// Held while a step is under way.
pub type Step = OwnedRwLockReadGuard<()>;

pub struct Life {
    /// Negative once a step has been refused.
    steps_left: AtomicI64,
    under_way: Arc<RwLock<()>>,
    /// How many transactions may pass before one is held up, and who then resumes it.
    pause: Mutex<Option<(u32, oneshot::Sender<Resume>)>>,
    pub files_are_down: AtomicBool,
    pub outage: super::outage::Outage,
}

impl Default for Life {
    fn default() -> Self {
        let (under_way, pause, files_are_down, outage) = Default::default();
        Self { steps_left: i64::MAX.into(), under_way, pause, files_are_down, outage }
    }
}

fn dead() -> Error {
    Error::Unavailable("the process is dead".into())
}

impl Life {
    pub fn die_after(&self, steps: u32) {
        self.steps_left.store(steps.into(), SeqCst);
    }

    /// Takes back `die_after` if it is not too late, and says whether the process still lives.
    pub fn spare(&self) -> bool {
        self.steps_left.fetch_update(SeqCst, SeqCst, |left| (left >= 0).then_some(i64::MAX)).is_ok()
    }

    /// Returns when the process can change nothing more.
    pub(super) async fn end(&self) {
        self.steps_left.store(-1, SeqCst);
        drop(self.under_way.write().await);
    }

    pub(super) fn go_on(&self) -> Result<(), Error> {
        if self.steps_left.load(SeqCst) < 0 { Err(dead()) } else { Ok(()) }
    }

    pub(super) fn step(&self) -> Result<Step, Error> {
        let step = self.under_way.clone().try_read_owned().ok();
        step.filter(|_| self.steps_left.fetch_sub(1, SeqCst) > 0).ok_or_else(dead)
    }

    pub(super) fn begin_or_pause(&self, begin: Resume) {
        let mut pause = self.pause.lock().unwrap();
        match pause.take() {
            Some((0, paused)) => return drop(paused.send(begin)),
            Some((passing, paused)) => *pause = Some((passing - 1, paused)),
            None => {}
        }
        begin();
    }

    /// Runs all of `inner` after so many of `outer`'s transactions, and before its next. `None` if
    /// `outer` has no next.
    pub async fn interleave<A, B>(
        &self,
        transactions: u32,
        outer: impl Future<Output = A>,
        inner: impl Future<Output = B>,
    ) -> (A, Option<B>) {
        let (pause, paused) = oneshot::channel();
        *self.pause.lock().unwrap() = Some((transactions, pause));
        let outer = async {
            let outcome = outer.await;
            self.pause.lock().unwrap().take();
            outcome
        };
        let inner = async {
            let resume = paused.await.ok()?;
            let outcome = inner.await;
            resume();
            Some(outcome)
        };
        tokio::join!(outer, inner)
    }
}

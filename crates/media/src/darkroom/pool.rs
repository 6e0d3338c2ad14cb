//! Bounds how many workers run at once, and keeps them between jobs.

use std::{
    ffi::OsString, num::NonZero, path::PathBuf, sync::Arc, thread::available_parallelism,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::Semaphore,
    time::{Instant, sleep, timeout},
};

use super::{
    protocol::{Job, Reply},
    worker::Worker,
};
use crate::{Error, limits::Lane};

/// A worker with nothing to do for this long is stopped, and its memory freed.
const IDLE: Duration = Duration::from_secs(30);

pub(super) struct Pool {
    program: PathBuf,
    args: Vec<OsString>,
    /// Takes the place of every lane's own.
    pub patience: Option<Duration>,
    ordinary: Semaphore,
    huge: Semaphore,
    clip: Semaphore,
    /// With the time each was last used. The latest is last, and is used first.
    idle: Arc<Mutex<Vec<(Worker, Instant)>>>,
}

impl Pool {
    pub fn new(program: PathBuf, args: Vec<OsString>) -> Pool {
        Pool {
            program,
            args,
            patience: None,
            ordinary: Semaphore::new(available_parallelism().map_or(1, NonZero::get)),
            huge: Semaphore::new(1),
            clip: Semaphore::new(1),
            idle: Arc::default(),
        }
    }

    /// Waits for a turn in the job's lane, and runs it.
    pub async fn run(&self, job: &Job) -> Result<Reply, Error> {
        let turns = match job.lane {
            Lane::Ordinary => &self.ordinary,
            Lane::Huge => &self.huge,
            Lane::Clip => &self.clip,
        };
        let _turn = turns.acquire().await.map_err(Error::server)?;
        let worker = match self.take_idle() {
            Some(worker) => worker,
            None => timeout(Lane::Ordinary.patience(), Worker::start(&self.program, &self.args))
                .await
                .map_err(|_| Error::server("its worker did not start in time"))??,
        };
        let patience = self.patience.unwrap_or(job.lane.patience());
        let (worker, reply) =
            timeout(patience, worker.run(job)).await.map_err(|_| Error::Stalled)??;
        // After a large job, a worker may hold more memory than the next job is allowed.
        if job.lane == Lane::Ordinary {
            self.rest(worker);
        }
        Ok(reply)
    }

    fn take_idle(&self) -> Option<Worker> {
        let mut idle = self.idle.lock();
        idle.retain_mut(|(worker, _)| worker.is_alive());
        idle.pop().map(|(worker, _)| worker)
    }

    fn rest(&self, worker: Worker) {
        self.idle.lock().push((worker, Instant::now()));
        let idle = Arc::downgrade(&self.idle);
        tokio::spawn(async move {
            sleep(IDLE).await;
            if let Some(idle) = idle.upgrade() {
                idle.lock().retain(|(_, since)| since.elapsed() < IDLE);
            }
        });
    }
}

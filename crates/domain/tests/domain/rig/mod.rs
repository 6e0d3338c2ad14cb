//! A real site on real storage, whose process a test can slow, kill and start again.

mod batched;
mod life;
mod mortal;
mod outage;
mod outbox;
mod pictures;
mod shorthand;
mod storage;

use std::{path::PathBuf, sync::Arc};

use pinloft_domain::{Parts, Site};
use pinloft_store::Shards;
use tempfile::TempDir;

use self::{batched::Batched, life::Life, mortal::Mortal, outage::Cut, storage::Storage};
pub use self::{
    outbox::{HOURS, MINUTE, MONTH},
    pictures::darkroom,
    shorthand::*,
};

pub const SHARDS: u16 = 3;

#[derive(Debug, Copy, Clone)]
pub enum BackEnd {
    Sqlite,
    /// Shards on one server and the rest embedded, which is far quicker to check than a fleet.
    Mysql,
    Fleet,
}

pub struct Rig {
    pub site: Site,
    pub life: Arc<Life>,
    is_started: bool,
    data: Data,
}

/// What outlives a process.
struct Data {
    storage: Storage,
    index: Arc<Batched>,
    folder: TempDir,
}

impl Rig {
    /// A site that delivers its outbox itself, as it does in service.
    pub async fn started(back_end: BackEnd) -> Self {
        let rig = Self { is_started: true, ..Self::held(back_end).await };
        rig.start();
        rig
    }

    /// A site whose outbox waits for the test to deliver it.
    pub async fn held(back_end: BackEnd) -> Self {
        let folder = TempDir::new().unwrap();
        for name in ["pictures", "scratch"] {
            std::fs::create_dir(folder.path().join(name)).unwrap();
        }
        let (storage, index) = Storage::new(back_end, folder.path()).await;
        let data = Data { storage, index: Arc::new(Batched::new(index)), folder };
        let life = Arc::<Life>::default();
        Self { site: data.site(&life).await, life, is_started: false, data }
    }

    /// Kills the process, and runs another on the same data. Its own memory is empty.
    pub async fn restart(&mut self) {
        self.life.end().await;
        self.life = Arc::default();
        self.site = self.data.site(&self.life).await;
        if self.is_started {
            self.start();
        }
    }

    /// On a fleet, the one process is the worker too.
    fn start(&self) {
        self.site.start();
        if matches!(self.data.storage, Storage::Fleet(..)) {
            self.site.store().start_working();
        }
    }

    pub fn lose_index(&self) {
        self.data.storage.lose_index(self.data.folder.path());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.data.folder.path().join(name)
    }
}

impl Data {
    async fn site(&self, life: &Arc<Life>) -> Site {
        let index = Mortal::new(self.index.clone(), life);
        let parts = self.storage.parts(self.folder.path(), index).await;
        Site::new(Parts {
            shards: Mortal::<dyn Shards>::new(Arc::new(Cut(parts.shards, life.clone())), life),
            feeds: Arc::new(Cut(parts.feeds, life.clone())),
            files: Mortal::new(parts.files, life),
            ..parts
        })
    }
}

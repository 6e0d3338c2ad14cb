//! A real site on real storage, whose process a test can slow, kill and start again.

mod batched;
mod life;
mod mortal;
mod mysql;
mod outage;
mod outbox;
mod pictures;
mod shorthand;

use std::{path::PathBuf, sync::Arc};

use pinloft_domain::{KINDS, Parts, Site};
use pinloft_search::Tantivy;
use pinloft_store::{Feeds, Folder, MemoryCache, MemoryFeeds, MemoryLimits, Shards, Sqlite};
use tempfile::TempDir;

use self::{batched::Batched, life::Life, mortal::Mortal, outage::Cut};
pub use self::{
    outbox::{HOURS, MINUTE, MONTH},
    pictures::darkroom,
    shorthand::*,
};

pub const SHARDS: u16 = 3;

#[derive(Debug, Copy, Clone)]
pub enum BackEnd {
    Sqlite,
    Mysql,
}

pub struct Rig {
    pub site: Site,
    pub life: Arc<Life>,
    is_started: bool,
    data: Data,
}

/// What outlives a process.
struct Data {
    shards: Arc<dyn Shards>,
    index: Arc<Batched>,
    _lease: Option<mysql::Lease>,
    folder: TempDir,
}

impl Rig {
    /// A site that delivers its outbox itself, as it does in service.
    pub async fn started(back_end: BackEnd) -> Self {
        let rig = Self { is_started: true, ..Self::held(back_end).await };
        rig.site.start();
        rig
    }

    /// A site whose outbox waits for the test to deliver it.
    pub async fn held(back_end: BackEnd) -> Self {
        let folder = TempDir::new().unwrap();
        for name in ["pictures", "scratch"] {
            std::fs::create_dir(folder.path().join(name)).unwrap();
        }
        let (shards, lease): (Arc<dyn Shards>, _) = match back_end {
            BackEnd::Sqlite => {
                let files = Sqlite::create(&folder.path().join("shards"), SHARDS, KINDS);
                (Arc::new(files.unwrap()), None)
            }
            BackEnd::Mysql => {
                let (shards, lease) = mysql::empty_shards().await;
                (Arc::new(shards), Some(lease))
            }
        };
        let index = Arc::new(Batched::new(Tantivy::open(&folder.path().join("index")).unwrap()));
        let data = Data { shards, index, _lease: lease, folder };
        let life = Arc::<Life>::default();
        Self { site: data.site(&life), life, is_started: false, data }
    }

    /// Kills the process, and runs another on the same data with an empty cache and no feeds.
    pub async fn restart(&mut self) {
        self.life.end().await;
        self.life = Arc::default();
        self.site = self.data.site(&self.life);
        if self.is_started {
            self.site.start();
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.data.folder.path().join(name)
    }
}

impl Data {
    fn site(&self, life: &Arc<Life>) -> Site {
        let scratch = self.folder.path().join("scratch");
        let files = Arc::new(Folder(self.folder.path().join("pictures")));
        Site::new(Parts {
            shards: Mortal::<dyn Shards>::new(
                Arc::new(Cut(self.shards.clone(), life.clone())),
                life,
            ),
            cache: Arc::new(MemoryCache::new(1 << 26)),
            feeds: Arc::new(Cut::<dyn Feeds>(Arc::new(MemoryFeeds::new(1 << 26)), life.clone())),
            limits: Arc::new(MemoryLimits::default()),
            queue: None,
            files: Mortal::new(files, life),
            index: Mortal::new(self.index.clone(), life),
            darkroom: darkroom(scratch.clone()),
            scratch,
        })
    }
}

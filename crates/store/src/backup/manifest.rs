//! The shards of one backup: copying them in, the record of them, and copying them out.

use std::{
    fs::{self, DirBuilder, File},
    io::{self, BufRead},
    os::unix::fs::DirBuilderExt,
    path::Path,
    time::Duration,
};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use xxhash_rust::xxh3::Xxh3Default;

use super::{Backup, LocalSite, Tell, dump, moment, rows};
use crate::{
    DataDir, Kind, Result, Shard, Shards, Time,
    data_dir::{FORMAT, refusal},
    fleet::Config,
    shards::{databases, mysql::tables, sqlite},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub(super) format: u32,
    pub taken: Time,
    pub shards: u16,
    /// Of the directory, then of each shard.
    checksums: Vec<String>,
}

impl Manifest {
    /// How many ids each table leaves out after a restore: more than the lost site can have used
    /// since, and more with each second, so that two restores of one backup differ too.
    pub fn ids_to_skip(&self) -> i64 {
        10_000_000 + 100 * (Time::now().seconds() - self.taken.seconds()).max(0)
    }
}

impl Backup {
    /// Both ways to copy shards give what [`Self::publish`] needs, and how long writes were paused.
    pub async fn copy_local(&self, site: LocalSite, tell: Tell) -> Result<(Manifest, Duration)> {
        self.fill(move |folder| Ok((site.files.count(), site.copy_to(folder, tell)?))).await
    }

    pub async fn copy_fleet(
        &self,
        config: &Config,
        kinds: &'static [Kind],
        tell: Tell,
    ) -> Result<(Manifest, Duration)> {
        let (moment, prefix) = (moment::take(config, kinds, tell).await?, config.prefix.clone());
        self.fill(move |folder| dump::dump(moment, &prefix, kinds, folder, tell)).await
    }

    async fn fill(
        &self,
        copy: impl FnOnce(&Path) -> Result<(u16, Duration)> + Send + 'static,
    ) -> Result<(Manifest, Duration)> {
        let taken = Time::now();
        let folder = self.shards(taken);
        spawn_blocking(move || {
            DirBuilder::new().mode(0o700).create(&folder)?;
            let (shards, pause) = copy(&folder)?;
            let paths: Vec<_> = databases(shards).map(|it| sqlite::path(&folder, it)).collect();
            paths.iter().chain([&folder]).try_for_each(|path| File::open(path)?.sync_all())?;
            let checksums = paths.iter().map(|path| checksum(path)).collect::<io::Result<_>>()?;
            Ok((Manifest { format: FORMAT, taken, shards, checksums }, pause))
        })
        .await?
    }

    pub fn verify(&self, manifest: &Manifest) -> Result<()> {
        let mut checksums = manifest.checksums.iter();
        for shard in databases(manifest.shards) {
            let path = sqlite::path(&self.shards(manifest.taken), shard);
            let found = checksum(&path).map_err(|error| refusal(&path, &error.to_string()))?;
            if checksums.next() != Some(&found) {
                return Err(refusal(&path, "it has changed since the backup was taken"));
            }
        }
        Ok(())
    }

    /// Puts the shards in a data directory that is being restored, in place of any earlier attempt.
    pub fn copy_into(&self, manifest: &Manifest, dir: &DataDir, kinds: &[Kind]) -> Result<()> {
        let (folder, skipped) = (dir.databases(), manifest.ids_to_skip());
        folder.read_dir()?.try_for_each(|entry| fs::remove_file(entry?.path()))?;
        for shard in databases(manifest.shards) {
            let path = sqlite::path(&folder, shard);
            let mut kept = File::open(sqlite::path(&self.shards(manifest.taken), shard))?;
            // Not `fs::copy`, which would bring along the permissions of a backup made read-only.
            io::copy(&mut kept, &mut File::create(&path)?)?;
            if shard != Shard::DIRECTORY {
                let file = Connection::open(&path)?;
                file.execute_batch(&format!("BEGIN; {}", sqlite::tables(shard, kinds)))?;
                for table in
                    rows::tables_in(&file, tables::of(shard, kinds))?.iter().filter(|it| it.counts)
                {
                    rows::set_last_id(&file, table, rows::last_id(&file, table)? + skipped)?;
                }
                file.execute_batch("COMMIT")?;
            }
            File::open(&path)?.sync_all()?;
        }
        Ok(File::open(folder)?.sync_all()?)
    }
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut file = io::BufReader::with_capacity(1 << 18, File::open(path)?);
    let mut hash = Xxh3Default::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        let length = chunk.len();
        hash.update(chunk);
        file.consume(length);
    }
    Ok(format!("{:016x}", hash.digest()))
}

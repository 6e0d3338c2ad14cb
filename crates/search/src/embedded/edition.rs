//! Writes to one tantivy index.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tantivy::directory::error::OpenReadError;
use tantivy::directory::{Directory, META_LOCK};
use tantivy::error::DataCorruption;
use tantivy::index::{SegmentComponent, SegmentMeta};
use tantivy::indexer::{IndexWriterOptions, LogMergePolicy};
use tantivy::{Index, IndexWriter, TantivyError, Term};

use super::directory::Folder;
use super::schema;
use super::snapshot::Snapshot;
use crate::{Change, Error};

/// The least that tantivy accepts. The allocator keeps much of it after a commit.
const WRITER_MEMORY: usize = 15_000_000;

pub struct Edition {
    pub folder: PathBuf,
    index: Index,
    /// Started by the first write and dropped by a failure, which rolls back to the last commit.
    writer: Option<IndexWriter>,
    /// Until its first commit, every id in the edition. A rebuild would otherwise spend most of
    /// its time deleting documents that are not there.
    ids: Option<HashSet<i64>>,
    damaged: Arc<AtomicBool>,
}

impl Edition {
    pub fn create(folder: PathBuf) -> Result<Edition, Error> {
        std::fs::create_dir_all(&folder)?;
        let index = Index::create(Folder::open(&folder)?, schema::schema(), schema::settings())?;
        let ids = Some(HashSet::new());
        Ok(Edition { folder, index, writer: None, ids, damaged: Arc::default() })
    }

    pub fn open(folder: PathBuf) -> Result<Edition, Error> {
        let index = Index::open(Folder::open(&folder)?)?;
        Ok(Edition { folder, index, writer: None, ids: None, damaged: Arc::default() })
    }

    pub fn is_on_disk(&self) -> bool {
        self.has("meta.json")
    }

    /// Whether it has shown no damage, and the terms and columns of its last commit are on disk.
    pub fn is_sound(&self) -> bool {
        let lost = |segment: &SegmentMeta| {
            [SegmentComponent::Terms, SegmentComponent::Postings, SegmentComponent::FastFields]
                .into_iter()
                .any(|component| !self.has(segment.relative_path(component)))
        };
        // Keeps a merge from deleting the listed files meanwhile.
        let _lock = self.index.directory().acquire_lock(&META_LOCK);
        let segments = self.index.searchable_segment_metas().inspect_err(|error| self.note(error));
        !self.damaged.load(Ordering::Relaxed) && !segments.iter().flatten().any(lost)
    }

    fn has(&self, file: impl AsRef<Path>) -> bool {
        // Being unable to look is not evidence that it has gone.
        self.folder.join(file).try_exists().unwrap_or(true)
    }

    pub fn write(&mut self, changes: &[Change]) -> Result<(), Error> {
        let writer = self.take_writer()?;
        for change in changes {
            let id = change.id();
            if self.ids.as_mut().is_none_or(|ids| !ids.insert(id)) {
                writer.delete_term(Term::from_field_i64(schema::ID, id));
            }
            if let Change::Put(document) = change {
                writer.add_document(schema::stored(document))?;
            }
        }
        self.writer = Some(writer);
        Ok(())
    }

    /// Makes what was written durable, and returns the view that includes it.
    pub fn commit(&mut self) -> Result<Snapshot, Error> {
        self.ids = None;
        if let Some(mut writer) = self.writer.take() {
            writer.commit().inspect_err(|error| self.note(error))?;
            self.writer = Some(writer);
        }
        self.snapshot()
    }

    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        // Tantivy panics on some truncated files.
        let open = AssertUnwindSafe(|| Snapshot::open(&self.index, Arc::clone(&self.damaged)));
        let snapshot = catch_unwind(open)
            .unwrap_or_else(|_| Err(DataCorruption::comment_only("a file is cut short").into()));
        Ok(snapshot.inspect_err(|error| self.note(error))?)
    }

    /// Tells damage, which only a rebuild mends, from passing trouble such as a full disk.
    fn note(&self, error: &TantivyError) {
        let damaged = match error {
            TantivyError::OpenReadError(OpenReadError::IoError { io_error, .. }) => {
                io_error.raw_os_error().is_none()
            }
            TantivyError::OpenReadError(_) | TantivyError::DataCorruption(_) => true,
            _ => false,
        };
        self.damaged.fetch_or(damaged, Ordering::Relaxed);
    }

    fn take_writer(&mut self) -> Result<IndexWriter, Error> {
        if let Some(writer) = self.writer.take() {
            return Ok(writer);
        }
        let options = IndexWriterOptions::builder()
            .memory_budget_per_thread(WRITER_MEMORY)
            .num_worker_threads(1)
            .num_merge_threads(2)
            .build();
        let writer = self.index.writer_with_options(options)?;
        // A commit that was cut short leaves files whose names the next one will want.
        writer.garbage_collect_files().wait()?;
        // Many small commits: few segments to search, and no large one rewritten for a small one.
        let mut policy = LogMergePolicy::default();
        policy.set_min_layer_size(200);
        policy.set_level_log_size(2.0);
        policy.set_min_num_segments(5);
        policy.set_del_docs_ratio_before_merge(0.3);
        writer.set_merge_policy(Box::new(policy));
        Ok(writer)
    }
}

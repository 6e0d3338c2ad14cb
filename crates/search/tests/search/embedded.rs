//! What happens to the embedded index's folder.

use std::fs;
use std::path::{Path, PathBuf};

use pinloft_search::{Index, Tantivy};

use crate::fixtures::{NOTHING, find, pin, put, rebuild, tantivy};

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn edition(folder: &Path) -> PathBuf {
    entries(folder).into_iter().find(|path| path.is_dir()).unwrap()
}

fn file_of(folder: &Path, extension: &str) -> PathBuf {
    let is_it = |path: &PathBuf| path.extension().is_some_and(|found| found == extension);
    entries(&edition(folder)).into_iter().find(is_it).unwrap()
}

#[tokio::test]
async fn a_restart_keeps_changes_and_drops_an_unfinished_rebuild() {
    let (folder, index) = tantivy();
    rebuild(&index, vec![pin(1, "cake", "")]).await;
    index.begin_rebuild().await.unwrap();
    index.add_to_rebuild(vec![pin(9, "cake", "")]).await.unwrap();
    put(&index, [pin(2, "cake", "")]).await;
    drop(index);

    let index = Tantivy::open(folder.path()).unwrap();
    assert!(index.is_complete().await.unwrap());
    assert_eq!(find(&index, "cake").await, [2, 1]);
    assert_eq!(index.bare_search("Cake").unwrap(), 2);
    assert_eq!(entries(folder.path()).len(), 2);
}

#[tokio::test]
async fn a_commit_cut_short_does_not_fail_the_next() {
    let (folder, index) = tantivy();
    rebuild(&index, (1..=20).map(|id| pin(id, "cake", "")).collect()).await;
    drop(index);
    for stamp in 0..100 {
        let left = file_of(folder.path(), "term").with_extension(format!("{stamp}.del"));
        fs::write(left, "half").unwrap();
    }
    let index = Tantivy::open(folder.path()).unwrap();
    put(&index, [pin(1, "pie", "")]).await;
    assert_eq!((find(&index, "pie").await, find(&index, "cake").await.len()), (vec![1], 19));
}

#[tokio::test]
async fn files_left_by_a_crash_are_collected() {
    let (folder, index) = tantivy();
    drop(index);
    let orphan = edition(folder.path()).join("00000000000000000000000000000000.idx");
    fs::write(&orphan, "half a segment").unwrap();
    put(&Tantivy::open(folder.path()).unwrap(), [pin(1, "cake", "")]).await;
    assert!(!orphan.exists());
}

#[tokio::test]
async fn a_damaged_or_outdated_index_opens_empty_and_incomplete() {
    let harms: [fn(&Path); 7] = [
        |folder| fs::write(folder.join("current"), "").unwrap(),
        |folder| {
            let current = fs::read_to_string(folder.join("current")).unwrap();
            fs::write(folder.join("current"), format!("9{current}")).unwrap();
        },
        |folder| fs::remove_dir_all(edition(folder)).unwrap(),
        |folder| fs::write(file_of(folder, "json"), "{").unwrap(),
        |folder| fs::write(file_of(folder, "idx"), "").unwrap(),
        |folder| fs::write(file_of(folder, "term"), "short").unwrap(),
        |folder| fs::remove_file(file_of(folder, "fast")).unwrap(),
    ];
    for harm in harms {
        let (folder, index) = tantivy();
        rebuild(&index, vec![pin(1, "cake", "")]).await;
        drop(index);
        harm(folder.path());
        let index = Tantivy::open(folder.path()).unwrap();
        assert!(!index.is_complete().await.unwrap());
        assert_eq!(find(&index, "cake").await, NOTHING);
    }
}

#[tokio::test]
async fn a_folder_deleted_in_use_is_noticed_and_mended_by_a_rebuild() {
    let (folder, index) = tantivy();
    rebuild(&index, vec![pin(1, "cake", "")]).await;
    index.begin_rebuild().await.unwrap();
    fs::remove_dir_all(folder.path()).unwrap();
    assert!(!index.is_complete().await.unwrap());
    assert!(index.finish_rebuild().await.is_err());

    put(&index, [pin(2, "cake", "")]).await;
    assert_eq!(find(&index, "cake").await, [2]);
    assert!(!index.is_complete().await.unwrap());

    rebuild(&index, vec![pin(1, "cake", ""), pin(2, "cake", "")]).await;
    assert!(index.is_complete().await.unwrap());
    drop(index);
    assert_eq!(find(&Tantivy::open(folder.path()).unwrap(), "cake").await, [2, 1]);
}

#[tokio::test]
async fn a_file_lost_in_use_makes_the_index_incomplete() {
    let (folder, index) = tantivy();
    rebuild(&index, vec![pin(1, "cake", "")]).await;
    fs::remove_file(file_of(folder.path(), "idx")).unwrap();
    assert!(!index.is_complete().await.unwrap());
}

use futures_util::TryStreamExt;
use pinloft_store::{Files, Folder};

#[tokio::test]
async fn a_file_is_read_whole_or_in_part_until_it_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let files: &dyn Files = &Folder(folder.path().into());
    let bytes: Vec<u8> = (0..=250).cycle().take(900_000).collect();
    let scratch = tempfile::NamedTempFile::new_in(&folder).unwrap().into_temp_path();
    std::fs::write(&scratch, &bytes).unwrap();
    files.put(vec![("a/b/c.jpg".into(), scratch)]).await.unwrap();
    for (start, end) in [(0, 900_000), (7, 19), (1000, 700_000), (5, 5)] {
        let content = files.read("a/b/c.jpg", start as u64..end as u64).await.unwrap().unwrap();
        assert_eq!(content.try_collect::<Vec<_>>().await.unwrap().concat(), bytes[start..end]);
    }
    files.delete(vec!["a/b/c.jpg".into(), "never/there".into()]).await.unwrap();
    assert!(files.read("a/b/c.jpg", 0..1).await.unwrap().is_none());
}

use pinloft_store::{DataDir, Error};

#[test]
fn a_directory_has_one_owner_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let owner = DataDir::lock(folder.path()).unwrap();
    assert!(matches!(DataDir::lock(folder.path()), Err(Error::InUse(_))));
    drop(owner);
    assert!(DataDir::lock(folder.path()).is_ok());
}

#[test]
fn a_newer_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    DataDir::lock(folder.path()).unwrap().shards(&[]).unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("format")).unwrap(), "1\n");
    std::fs::write(folder.path().join("format"), "2\n").unwrap();
    assert!(matches!(DataDir::lock(folder.path()), Err(Error::NewerFormat { found: 2, .. })));
}

#[test]
fn a_missing_shard_is_an_error_and_not_an_empty_shard() {
    let folder = tempfile::tempdir().unwrap();
    DataDir::lock(folder.path()).unwrap().shards(&[]).unwrap();
    std::fs::remove_file(folder.path().join("shards/db00003.sqlite")).unwrap();
    let error = DataDir::lock(folder.path()).unwrap().shards(&[]).err().unwrap();
    assert!(error.to_string().contains("db00003"), "{error}");
}

#[test]
fn someone_elses_folder_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = folder.path().join("incoming-uploads/report.pdf");
    std::fs::create_dir(theirs.parent().unwrap()).unwrap();
    std::fs::write(&theirs, "theirs").unwrap();
    let refusal = |path| DataDir::lock(path).err().unwrap().to_string();
    assert!(refusal(folder.path()).contains("holds no site"));
    assert!(refusal(&theirs).contains("not a folder"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

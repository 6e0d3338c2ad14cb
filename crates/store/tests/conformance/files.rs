use futures_util::TryStreamExt;
use pinloft_store::{Bucket, Error, Files, Folder, fleet::Config};
use tempfile::{NamedTempFile, TempPath};

use crate::servers::config;

fn scratch(bytes: &[u8]) -> TempPath {
    let path = NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, bytes).unwrap();
    path
}

async fn a_file_is_read_whole_or_in_part_until_it_is_deleted(files: &dyn Files) {
    let bytes: Vec<u8> = (0..=250).collect::<Vec<_>>().repeat(44_000);
    let names = [("a/b/c.jpg", bytes.len()), ("a/b/d.jpg", 900_000), ("e", 20)];
    let made = names.map(|(name, length)| (name.to_owned(), scratch(&bytes[..length])));
    files.put(made.into()).await.unwrap();
    for (name, length) in names {
        for (start, end) in [(0, length), (7, 19), (length / 3, length - 1), (5, 5)] {
            let content = files.read(name, start as u64..end as u64).await.unwrap().unwrap();
            assert!(content.try_collect::<Vec<_>>().await.unwrap().concat() == bytes[start..end]);
        }
        assert_eq!(files.size(name).await.unwrap(), Some(length as u64));
        files.delete(vec![name.into(), "never/there".into()]).await.unwrap();
        assert_eq!(files.size(name).await.unwrap(), None);
        assert!(files.read(name, 0..1).await.unwrap().is_none());
        assert!(files.read(name, 0..0).await.unwrap().is_none());
    }
}

fn bucket(config: &Config) -> Bucket {
    Bucket::new(&config.s3, &config.trust, &config.prefix).unwrap()
}

#[tokio::test]
async fn a_folder_keeps_files() {
    let folder = tempfile::tempdir().unwrap();
    a_file_is_read_whole_or_in_part_until_it_is_deleted(&Folder(folder.path().into())).await;
}

mod needs_fleet {
    use super::*;

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn a_bucket_keeps_files() {
        a_file_is_read_whole_or_in_part_until_it_is_deleted(&bucket(&config())).await;
    }

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn a_private_bucket_passes_its_check_and_a_wrong_key_does_not() {
        let mut config = config();
        bucket(&config).check().await.unwrap();
        config.s3.secret_key = serde_json::from_str("\"hunter2\"").unwrap();
        let error = bucket(&config).check().await.unwrap_err().to_string();
        assert!(error.contains("s3.secret_key") && !error.contains("hunter2"), "{error}");
    }

    #[tokio::test]
    #[ignore = "needs a fleet"]
    async fn a_missing_bucket_is_not_taken_for_a_missing_file() {
        let mut config = config();
        config.s3.bucket += "-absent";
        assert!(matches!(bucket(&config).read("a", 0..1).await, Err(Error::Config(_))));
    }
}

/// A bucket of one file, on a server that answers everyone, or else always with this status.
async fn careless(status: u16) -> Bucket {
    use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        let mut file = Vec::new();
        while let Ok((socket, _)) = listener.accept().await {
            let (mut socket, mut head) = (BufReader::new(socket), String::new());
            while socket.read_line(&mut head).await.unwrap() > 2 {}
            if head.starts_with("PUT") {
                let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
                file.resize(length.unwrap().parse().unwrap(), 0);
                socket.read_exact(&mut file).await.unwrap();
            }
            let head = format!(
                "HTTP/1.1 {status} -\r\nconnection: close\r\netag: \"1\"\r\ncontent-length: {}\r\n\r\n",
                file.len()
            );
            let _ = socket.write_all(&[head.as_bytes(), &file].concat()).await;
        }
    });
    let config = serde_json::json!({
        "bucket": "b", "endpoint": endpoint, "access_key": "KEY", "secret_key": "SECRET"
    });
    Bucket::new(&serde_json::from_value(config).unwrap(), &Default::default(), "").unwrap()
}

#[tokio::test]
async fn a_bucket_that_serves_anyone_is_refused() {
    let error = careless(200).await.check().await.unwrap_err().to_string();
    assert!(error.contains("without credentials"), "{error}");
}

#[tokio::test]
async fn an_overloaded_bucket_is_an_outage_and_a_refusal_is_not() {
    assert!(matches!(careless(503).await.read("a", 0..1).await, Err(Error::Unavailable(_))));
    assert!(matches!(careless(400).await.read("a", 0..1).await, Err(Error::Failed(_))));
}

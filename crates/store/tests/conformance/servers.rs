//! The fleet that the tests share, and Redis servers of their own to kill and pause.

use std::{
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    time::Duration,
};

use pinloft_store::{
    Redis,
    fleet::{Config, Nodes, Trust},
};

pub fn config() -> Config {
    let path = std::env::var("PINLOFT_TEST_FLEET").expect("PINLOFT_TEST_FLEET names a config file");
    let prefix = format!("test{}_", rand::random::<u32>());
    Config { prefix, ..Config::read(path.as_ref()).unwrap() }
}

/// Each call stands for another process of one site.
pub fn redis(config: &Config) -> Redis {
    Redis::new(&config.fleet.as_ref().unwrap().redis, &config.trust, &config.prefix).unwrap()
}

pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait).await.expect("it never came true");
}

pub struct OwnRedis {
    pub address: String,
    folder: tempfile::TempDir,
    process: Option<Child>,
}

impl OwnRedis {
    pub async fn new() -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let mut server = Self { address, folder: tempfile::tempdir().unwrap(), process: None };
        server.start().await;
        server
    }

    pub async fn start(&mut self) {
        let (host, port) = self.address.split_once(':').unwrap();
        let mut command = Command::new("redis-server");
        command.args(["--bind", host, "--port", port, "--save", ""]).current_dir(&self.folder);
        self.process = Some(command.stdout(Stdio::null()).spawn().expect("redis-server runs"));
        eventually(async || TcpStream::connect(&self.address).is_ok()).await;
    }

    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.as_ref().unwrap().id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn command<T: redis::FromRedisValue>(&self, words: &[&str]) -> T {
        let mut client = redis::Client::open(format!("redis://{}", self.address)).unwrap();
        redis::Cmd::new().arg(words).query(&mut client).unwrap()
    }
}

impl Drop for OwnRedis {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn over(servers: &[&OwnRedis]) -> Redis {
    let nodes = servers.iter().map(|server| server.address.clone()).collect();
    let nodes = Nodes { nodes, user: None, password: None, tls: false };
    Redis::new(&nodes, &Trust::default(), "").unwrap()
}

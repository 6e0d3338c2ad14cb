//! A `pinloft serve` process on a data directory of its own.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Output, Stdio},
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::client::Client;

pub const PASSWORD: &str = "correct horse";

pub struct Server {
    pub process: Child,
    pub stdout: BufReader<ChildStdout>,
    pub url: String,
    pub dir: TempDir,
}

pub fn pinloft(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pinloft"));
    command.env("PINLOFT_DATA", data).env("PINLOFT_LISTEN", "127.0.0.1:0");
    command.env("PINLOFT_LOG", "warn").stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

pub fn run(data: &Path, args: &[&str], input: &str) -> Output {
    let mut process = pinloft(data).args(args).stderr(Stdio::piped()).spawn().unwrap();
    // A command that is refused never reads it.
    let _ = writeln!(process.stdin.take().unwrap(), "{input}");
    process.wait_with_output().unwrap()
}

pub fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().into()
}

pub fn refusal(output: Output) -> String {
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

pub fn add_user(data: &Path, name: &str) -> Output {
    let email = format!("{name}@example.com");
    run(data, &["user", "add", name, "--email", &email, "--password-stdin", "--admin"], PASSWORD)
}

fn spawn(command: &mut Command) -> (Child, BufReader<ChildStdout>, String) {
    let mut process = command.arg("serve").spawn().unwrap();
    let (mut stdout, mut line) = (BufReader::new(process.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut line).unwrap();
    (process, stdout, line.trim().strip_prefix("Pinloft is at ").unwrap().into())
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(|command| command)
    }

    pub fn start_with(adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let dir = TempDir::new().unwrap();
        let (process, stdout, url) = spawn(adjust(&mut pinloft(dir.path())));
        Self { process, stdout, url, dir }
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// On a new port.
    pub fn start_again(&mut self) {
        (self.process, self.stdout, self.url) = spawn(&mut pinloft(self.dir.path()));
    }

    pub fn run(&self, args: &[&str], input: &str) -> Output {
        run(self.dir.path(), args, input)
    }

    pub fn stranger(&self) -> Client {
        Client::new(&self.url)
    }

    /// A new person, with an API token.
    pub fn person(&self, name: &str) -> Client {
        printed(add_user(self.dir.path(), name));
        Client { token: Some(printed(self.run(&["token", "create", name], ""))), ..self.stranger() }
    }

    pub fn picture_files(&self) -> Vec<PathBuf> {
        fn below(path: PathBuf) -> Vec<PathBuf> {
            let Ok(entries) = path.read_dir() else { return vec![path] };
            entries.flat_map(|entry| below(entry.unwrap().path())).collect()
        }
        below(self.dir.path().join("pictures"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Waits for what the outbox brings about.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(90), "it never came about");
        std::thread::sleep(Duration::from_millis(25));
    }
}

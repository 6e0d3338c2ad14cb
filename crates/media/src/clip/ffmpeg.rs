//! Runs `ffmpeg` and `ffprobe` on one local file, and says whose fault a failure is.

use std::{
    ffi::OsString,
    io::ErrorKind,
    path::Path,
    process::{Command, Stdio},
};

use crate::{Error, Format};

/// What ffmpeg says when the server or its build of ffmpeg is at fault.
const OUR_TROUBLE: [&str; 5] = [
    "Permission denied",
    "Read-only file system",
    "Input/output error",
    "Unknown encoder",
    "Unrecognized option",
];

pub(super) struct Ffmpeg(Command);

impl Ffmpeg {
    pub fn converting(input: &Path, container: Format) -> Ffmpeg {
        let mut ffmpeg = Ffmpeg(Command::new("ffmpeg"));
        ffmpeg.args("-nostdin -y -filter_threads 2").read(input, container);
        ffmpeg
    }

    pub fn probing(input: &Path, container: Format) -> Ffmpeg {
        let mut ffprobe = Ffmpeg(Command::new("ffprobe"));
        ffprobe.read(input, container);
        ffprobe
    }

    /// With the demuxer forced and only files allowed, an upload cannot pose as a playlist that
    /// names other files or addresses.
    fn read(&mut self, input: &Path, container: Format) {
        let demuxer = if container == Format::WebM { "matroska" } else { "mov" };
        self.args("-v error -threads 2 -protocol_whitelist file -f").args(demuxer).args("-i");
        self.0.arg(file_url(input));
    }

    /// Adds arguments of our own, separated by spaces.
    pub fn args(&mut self, words: &str) -> &mut Ffmpeg {
        self.0.args(words.split(' '));
        self
    }

    pub fn write_to(&mut self, output: &Path) -> &mut Ffmpeg {
        self.0.arg(file_url(output));
        self
    }

    /// Returns what the program printed.
    pub fn run(&mut self) -> Result<Vec<u8>, Error> {
        let output = match self.0.stdin(Stdio::null()).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(Error::NeedsFfmpeg),
            other => other?,
        };
        if output.status.success() {
            return Ok(output.stdout);
        }
        let log = String::from_utf8_lossy(&output.stderr);
        if log.contains("No space left") || log.contains("quota exceeded") {
            return Err(Error::DiskFull);
        }
        if let Some(line) = log.lines().find(|line| OUR_TROUBLE.iter().any(|s| line.contains(s))) {
            return Err(Error::server(format!("ffmpeg: {line}")));
        }
        // A line starts with a path or a memory address, which the uploader should not see.
        let cause = log.lines().next().and_then(|line| line.rsplit(": ").next());
        let cause = cause.and_then(|cause| cause.rsplit("] ").next());
        Err(cause.map_or(Error::Crashed, Error::damaged))
    }
}

pub(super) fn has_filter(name: &str) -> Result<bool, Error> {
    let list = Ffmpeg(Command::new("ffmpeg")).args("-v error -filters").run()?;
    Ok(String::from_utf8_lossy(&list).split_whitespace().any(|word| word == name))
}

/// Keeps a name with a colon or a leading dash from being read as a protocol or an option.
fn file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

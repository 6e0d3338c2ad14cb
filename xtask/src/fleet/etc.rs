//! What `/etc/pinloft` is on a real host: certificates, passwords and filled-in examples.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::{
    needs::{CURL, OPENSSL},
    server::Server,
    workspace::{output, root},
};

/// A value in an example, and what takes its place.
pub type Change<'a> = (&'a str, &'a dyn Display);

#[derive(Clone)]
pub struct Etc(PathBuf);

impl Etc {
    /// Makes an authority, a certificate for loopback and a password for each kind of server.
    pub fn create(folder: &Path) -> Result<Self> {
        let new = "req -x509 -newkey rsa:2048 -noenc -days 30";
        for certificate in [
            "-subj /CN=pinloft-throwaway-authority -keyout ca.key -out ca.pem",
            "-subj /CN=localhost -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key
             -addext subjectAltName=IP:127.0.0.1,DNS:localhost -addext basicConstraints=CA:FALSE",
        ] {
            let arguments = new.split_whitespace().chain(certificate.split_whitespace());
            output(OPENSSL.command()?.args(arguments).current_dir(folder))?;
        }
        fs::remove_file(folder.join("ca.key"))?;
        let both = [fs::read(folder.join("server.pem"))?, fs::read(folder.join("server.key"))?];
        fs::write(folder.join("haproxy.pem"), both.concat())?;
        for server in ["mysql", "memcached", "redis", "solr", "s3"] {
            fs::write(folder.join(format!("{server}.password")), random_hex(16)?)?;
        }
        Ok(Self(folder.into()))
    }

    /// That of a running fleet, so that a test can add servers of its own.
    pub fn beside(config: &Path) -> Self {
        Self(config.with_file_name(""))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn password(&self, server: &str) -> Result<String> {
        Ok(fs::read_to_string(self.0.join(format!("{server}.password")))?)
    }

    /// A request with the credentials for a kind of server, which fails on an error status.
    pub fn curl(&self, server: &str, url: &str) -> Result<Command> {
        let mut curl = CURL.command()?;
        curl.args(["--disable", "--noproxy", "*", "--silent", "--show-error", "--fail-with-body"]);
        curl.args(["--max-time", "120", "--cacert"]).arg(self.0.join("ca.pem"));
        curl.args(["--user", &format!("pinloft:{}", self.password(server)?), url]);
        Ok(curl)
    }

    /// Sends a script that ends by hanging up, over TLS, and checks the words of the answer.
    pub(super) fn tell(&self, server: &Server, script: &str, expected: &str) -> Result<()> {
        let file = server.berth.folder.path().join("script");
        fs::write(&file, script)?;
        let mut client = OPENSSL.command()?;
        client.args(["s_client", "-quiet", "-connect", &server.berth.address.to_string()]);
        let answer = String::from_utf8(client.stdin(fs::File::open(file)?).output()?.stdout)?;
        ensure!(answer.split_whitespace().eq(expected.split(' ')), "the server said {answer}");
        Ok(())
    }

    /// Copies a file of `deploy/` into a folder, with the changes made and on loopback only.
    pub fn fill(&self, example: &str, folder: &Path, changes: &[Change]) -> Result<PathBuf> {
        let mut text = fs::read_to_string(root().join("deploy").join(example))?;
        for (old, new) in changes {
            ensure!(text.contains(old), "deploy/{example} no longer has `{old}`");
            text = text.replace(old, &new.to_string());
        }
        let text = text.replace("/etc/pinloft", &self.0.to_string_lossy());
        for left in [".example", "CHANGE-ME", "/var/lib/"] {
            ensure!(!text.contains(left), "deploy/{example} has a `{left}` that is not filled in");
        }
        let file = folder.join(example);
        fs::write(&file, text.replace("0.0.0.0", "127.0.0.1"))?;
        Ok(file)
    }
}

pub(super) fn random_hex(bytes: u8) -> Result<String> {
    Ok(output(OPENSSL.command()?.args(["rand", "-hex", &bytes.to_string()]))?.trim().into())
}

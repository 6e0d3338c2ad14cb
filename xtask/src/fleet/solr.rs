//! A SolrCloud of one node, with its own ZooKeeper.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::Etc;
use crate::{
    needs::{OPENSSL, SOLR},
    server::{Berth, Server, free_address},
    workspace::output,
};

/// Starts sooner and takes less of two shared cores.
const SMALL: &str = "SOLR_HEAP=1g
GC_TUNE='-XX:+UseSerialGC -XX:TieredStopAtLevel=1'
GC_LOG_OPTS=-Xlog:disable
SOLR_ULIMIT_CHECKS=false";

pub fn start(etc: &Etc) -> Result<Server> {
    let (berth, zookeeper, password) =
        (Berth::throwaway()?, free_address()?, etc.password("solr")?);
    let folder = berth.folder.path().to_owned();
    let settings = etc.fill(
        "solr.in.sh",
        &folder,
        &[
            ("8983", &berth.address.port()),
            ("solr1.example", &berth.address.ip()),
            ("/var/lib/solr", &berth.path()),
            ("SOLR_HEAP=4g", &SMALL),
            ("CHANGE-ME", &password),
        ],
    )?;
    fs::create_dir(folder.join("home"))?;
    let zoo = format!("admin.enableServer=false\nclientPort={}\n", zookeeper.port());
    fs::write(folder.join("home/zoo.cfg"), zoo)?;
    make_key_stores(etc, &folder, &password)?;

    let health = format!("https://{}/solr/admin/info/health", berth.address);
    let mut server = Server::start(solr(&settings)?.args(["start", "-f", "--force"]), berth)?;
    server.wait_until(|_| output(&mut etc.curl("solr", &health)?).map(drop))?;
    let mut enable = solr(&settings)?;
    enable.args(["auth", "enable", "--type", "basicAuth", "--block-unknown", "true"]);
    enable.args(["--credentials", &format!("pinloft:{password}"), "-z", &zookeeper.to_string()]);
    output(&mut enable)?;
    server.wait_until(|_| {
        let wrong = output(&mut etc.curl("s3", &health.replace("health", "system"))?);
        ensure!(wrong.is_err_and(|it| it.to_string().contains("401")), "it takes any password");
        Ok(())
    })?;
    Ok(server)
}

fn make_key_stores(etc: &Etc, folder: &Path, password: &str) -> Result<()> {
    let mut export = OPENSSL.command()?;
    export.args(["pkcs12", "-export", "-in", "server.pem", "-inkey", "server.key", "-passout"]);
    export.arg(format!("pass:{password}")).arg("-out").arg(folder.join("server.p12"));
    output(export.current_dir(etc.path()))?;
    let beside = SOLR.find()?.with_file_name("keytool");
    let mut import = Command::new(if beside.exists() { beside } else { "keytool".into() });
    import.args(["-importcert", "-noprompt", "-file", "ca.pem", "-storepass", password]);
    output(import.arg("-keystore").arg(folder.join("ca.p12")).current_dir(etc.path())).map(drop)
}

fn solr(settings: &Path) -> Result<Command> {
    let mut solr = SOLR.command()?;
    // conda-forge's Solr comes with the Java that it needs, and the system's may be too old.
    let java = SOLR.find()?.with_file_name("java").canonicalize();
    solr.envs(java.iter().flat_map(|java| Some(("SOLR_JAVA_HOME", java.ancestors().nth(2)?))));
    solr.env("SOLR_INCLUDE", settings).env("TMPDIR", settings.with_file_name(""));
    Ok(solr)
}

//! Making two servers a pair: each replicates from the other, and only the primary takes writes.

use std::{
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};

use metrics::gauge;
use mysql::{Conn, Row, Value, prelude::Queryable};

use super::{Config, MysqlConfig, Pair, host_and_port, settings::Settings};
use crate::{Error, Result, shards::mysql::Host};

const CONNECT_WITHIN: Duration = Duration::from_secs(20);

/// Changes nothing unless both hosts are fit. Both boot read-only and not replicating, so this also
/// reopens a pair after a restart.
pub async fn open(config: &Config, pair: &Pair) -> Result<()> {
    let (primary, paired) = (config.host(&pair.primary)?, pair.standby.is_some());
    let first = primary.administer(move |connection| Settings::check(connection, paired)).await?;
    let Some(standby) = &pair.standby else { return Ok(()) };
    let standby = config.host(standby)?;
    let second = standby.administer(|connection| Settings::check(connection, true)).await?;
    let refuse = |cause: &str| {
        Err(Error::Config(format!("the pair {} and {}: {cause}", primary.address, standby.address)))
    };
    if first.get("server_id") == second.get("server_id") {
        return refuse("server_id must differ");
    }
    if second.get("super_read_only") != "ON" {
        return refuse("super_read_only must be ON on the standby");
    }
    if first.get("read_only") != "ON" && first.get("rpl_semi_sync_source_enabled") != "ON" {
        // After its next restart it would acknowledge writes that the standby never gets.
        return refuse("super_read_only must be ON when the primary boots");
    }
    let mysql = &config.fleet()?.mysql;
    if mysql.tls && [&first, &second].iter().any(|host| host.get("ssl_ca").is_empty()) {
        return refuse("ssl_ca must name the authority by which each host checks the other");
    }
    // Not from the settings, where a long value is cut short.
    let executed = standby.administer(|it| text(it, "SELECT @@GLOBAL.gtid_executed")).await?;
    let extra = primary.administer(move |connection| {
        let executed = quoted(connection, &executed);
        text(connection, &format!("SELECT GTID_SUBTRACT({executed}, @@GLOBAL.gtid_executed)"))
    });
    let extra = extra.await?;
    if !extra.is_empty() {
        return refuse(&format!("the standby has transactions that the primary lacks ({extra})"));
    }

    for (host, settings, source) in [(&standby, second, &primary), (&primary, first, &standby)] {
        let (mysql, source) = (mysql.clone(), source.address.clone());
        host.administer(move |it| replicate(it, &source, &mysql, settings.get("ssl_ca"))).await?;
    }
    // On a standby, waiting for an acknowledgement would stall its applier.
    run(&standby, "SET GLOBAL rpl_semi_sync_source_enabled = OFF").await?;
    run(&primary, "SET GLOBAL rpl_semi_sync_source_enabled = ON").await?;
    run(&primary, "SET GLOBAL read_only = OFF").await
}

async fn run(host: &Arc<Host>, sql: &'static str) -> Result<()> {
    host.administer(move |connection| Ok(connection.query_drop(sql)?)).await
}

fn text(connection: &mut Conn, sql: &str) -> Result<String> {
    Ok(connection.query_first(sql)?.unwrap_or_default())
}

fn quoted(connection: &Conn, text: &str) -> String {
    Value::from(text).as_sql(connection.no_backslash_escape())
}

fn replicate(connection: &mut Conn, source: &str, mysql: &MysqlConfig, ca: &str) -> Result<()> {
    let (host, port) = host_and_port(source).map_err(Error::Config)?;
    let status = Status::of(connection)?;
    let now = (status.field("Source_Host"), status.field("Source_Port"));
    if now == (host.into(), port.to_string()) && status.is_running() {
        return Ok(());
    }
    let password = mysql.password.as_ref().map_or("", |password| password.reveal());
    let [host, user, password, ca] =
        [host, &mysql.user, password, ca].map(|text| quoted(connection, text));
    let tls = u8::from(mysql.tls);
    // This discards the relay log. The primary is up and has all that was in it.
    connection.query_drop("STOP REPLICA")?;
    connection.query_drop(format!(
        "CHANGE REPLICATION SOURCE TO SOURCE_HOST = {host}, SOURCE_PORT = {port},
         SOURCE_USER = {user}, SOURCE_PASSWORD = {password}, SOURCE_AUTO_POSITION = 1,
         SOURCE_CONNECT_RETRY = 1, SOURCE_RETRY_COUNT = 0, GET_SOURCE_PUBLIC_KEY = 1,
         SOURCE_SSL = {tls}, SOURCE_SSL_VERIFY_SERVER_CERT = {tls}, SOURCE_SSL_CA = {ca}"
    ))?;
    connection.query_drop("START REPLICA")?;
    let started = Instant::now();
    loop {
        let status = Status::of(connection)?;
        if status.is_running() {
            return Ok(());
        }
        let cause = status.field("Last_IO_Error") + &status.field("Last_SQL_Error");
        if started.elapsed() > CONNECT_WITHIN || !cause.is_empty() {
            return Err(Error::Config(format!("it cannot replicate from {source}. {cause}")));
        }
        sleep(Duration::from_millis(50));
    }
}

struct Status(Option<Row>);

impl Status {
    fn of(connection: &mut Conn) -> Result<Self> {
        Ok(Self(connection.query_first("SHOW REPLICA STATUS")?))
    }

    fn field(&self, name: &str) -> String {
        self.0.as_ref().and_then(|row| row.get_opt(name)?.ok()).unwrap_or_default()
    }

    fn is_running(&self) -> bool {
        ["Replica_IO_Running", "Replica_SQL_Running"].iter().all(|name| self.field(name) == "Yes")
    }
}

pub async fn measure(standby: Arc<Host>) {
    let status = tokio::time::timeout(Duration::from_secs(2), standby.administer(Status::of));
    let status = status.await.ok().and_then(Result::ok).unwrap_or(Status(None));
    let label = [("standby", standby.address.clone())];
    gauge!("pinloft_replication_running", &label).set(u8::from(status.is_running()));
    gauge!("pinloft_replication_lag_seconds", &label)
        .set(status.field("Seconds_Behind_Source").parse().unwrap_or(f64::NAN));
}

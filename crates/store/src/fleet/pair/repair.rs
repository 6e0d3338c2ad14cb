//! Getting two hosts that both answer to replicate again.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use super::{
    super::session::{PATIENCE, Session},
    Outcome, Step, member,
};
use crate::{Error, Result};

const CLONE_WITHIN: Duration = Duration::from_hours(48);

impl Step<'_> {
    /// For a pair whose standby has every acknowledged write. Does nothing to one that is well.
    pub(super) fn reopen(&mut self, primary: &mut Session, standby: &mut Session) -> Result<()> {
        standby.wait_for_standby(false)?;
        primary.wait_for_standby(true)?;
        let (replica, is_shut) = (standby.replica()?, primary.is_read_only()?);
        if !replica.applying_error().is_empty() {
            return Err(standby.server.blame(Error::Failed(replica.applying_error())));
        }
        if is_shut || !replica.is_running() {
            self.say(format!("reconnecting {} to {}", standby.address(), primary.address()));
            primary.check_settings().and(standby.check_settings())?;
            standby.listen()?;
            // A restart may have cost it what it had received. It counts as fit to be promoted once
            // it applies, and a restarted primary may show only what the standby has too.
            let (started, executed) = (Instant::now(), primary.executed()?);
            while let held = standby.replica()?.held()
                && !standby.beyond(&executed, &held)?.is_empty()
            {
                if started.elapsed() > PATIENCE {
                    return Err(Error::Unavailable(format!("{} is far behind", standby.address())));
                }
                sleep(Duration::from_millis(10));
            }
            standby.run("START REPLICA SQL_THREAD")?;
        }
        if is_shut {
            primary.run("SET GLOBAL read_only = OFF")?;
        }
        if primary.is_stalled()? {
            return Err(Error::Unavailable(format!("{} acknowledges nothing", standby.address())));
        }
        Ok(())
    }

    /// For a standby that has missed writes, or was the primary. It is read-only.
    pub(super) fn rejoin(&mut self, mut primary: Session, mut standby: Session) -> Result<Outcome> {
        let mysql = &self.config.fleet()?.mysql;
        let (donor, host) = (primary.address().to_owned(), standby.server.clone());
        primary.check_settings().and(standby.check_settings())?;
        standby.wait_for_standby(false)?;
        if let Some(cause) = cannot_catch_up(&mut primary, &mut standby)? {
            self.is_not_empty(&mut primary)?;
            self.say(format!("cloning {donor} over {}, which {cause}", host.address));
            drop((primary, standby));
            Session::open(&host, CLONE_WITHIN)?.lock(member::LOCK)?.clone_from(&donor, mysql)?;
            self.say(format!("{} is cloned, and must restart", host.address));
            return Ok(Outcome::Restarting);
        }
        standby.replicate_from(&donor, mysql)?;
        while !standby.applies(&primary.executed()?)? {
            if !standby.replica()?.is_receiving() {
                return Err(Error::Unavailable(format!("{} has lost its source", host.address)));
            }
            self.say(format!("{} is catching up", host.address));
        }
        primary.wait_for_standby(true)?;
        // Once one commit is acknowledged, the standby has all that came before it.
        let nothing = format!("DROP DATABASE IF EXISTS `{}dbprobe`", self.config.prefix);
        if let Err(error) = Session::open(&primary.server, primary.patience)?.run(&nothing) {
            return primary.wait_for_standby(false).and(Err(error));
        }
        self.book.trust_standby(&primary)?;
        self.say(format!("{} is the standby of {donor}", host.address));
        Ok(Outcome::Changed)
    }
}

fn cannot_catch_up(primary: &mut Session, standby: &mut Session) -> Result<Option<String>> {
    let failure = standby.replica()?.applying_error();
    standby.run("STOP REPLICA")?;
    let has = standby.executed()?;
    let (executed, purged): (String, String) =
        primary.value("SELECT @@GLOBAL.gtid_executed, @@GLOBAL.gtid_purged")?;
    let (extra, missing) = (primary.beyond(&has, &executed)?, primary.beyond(&executed, &has)?);
    let own: String = standby.value("SELECT @@server_uuid")?;
    Ok(if !extra.is_empty() {
        Some(format!("has transactions that were never acknowledged ({extra})"))
    } else if !missing.is_empty() && (has.is_empty() || missing.contains(&own)) {
        // It would pass over the transactions that carry its own server_id.
        Some("has lost its data".into())
    } else if !primary.beyond(&purged, &has)?.is_empty() {
        Some("needs binary logs that are gone".into())
    } else {
        (!failure.is_empty()).then(|| format!("could not apply a transaction ({failure})"))
    })
}

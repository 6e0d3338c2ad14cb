//! Deciding what a pair needs, and changing its primary.

use std::{thread::sleep, time::Instant};

use super::{
    super::{Roles, TRUSTED_FOR, follow::TICK, session::Session},
    Outcome, Step, Wish,
};
use crate::{Error, Result};

impl Step<'_> {
    pub(super) fn take(
        mut self,
        primary: Option<Session>,
        mut standby: Option<Session>,
    ) -> Result<Outcome> {
        let Some(mut primary) = primary else { return self.promote(standby, "does not answer") };
        // First, so that no process believes a former primary while that lets its commits through.
        if self.book.roles.alone {
            self.go_on_alone(&mut primary)?;
        }
        if let Some(standby) = &mut standby
            && !standby.is_read_only()?
        {
            self.say(format!("fencing {}", standby.address()));
            standby.fence()?;
        }
        if self.book.roles.alone {
            return match standby {
                Some(standby) => self.rejoin(primary, standby),
                None if self.wants_primary(&primary) => Ok(Outcome::Alone),
                None => Err(self.lost_standby()),
            };
        }
        let Some(mut standby) = standby else {
            let cause = self.lost_standby();
            return self.release(primary, cause);
        };
        if primary.is_read_only()? && !standby.ahead_of(&mut primary)?.is_empty() {
            return self.promote(Some(standby), "lacks writes that its standby has");
        }
        if let Err(error) = self.reopen(&mut primary, &mut standby) {
            return self.release(primary, error);
        }
        self.book.publish(self.book.pen_at(&primary)?)?;
        if !primary.replica()?.is_running() {
            primary.replicate_from(standby.address(), &self.config.fleet()?.mysql)?;
        }
        if self.wish == Wish::Writes {
            self.book.claim(&primary)?;
        }
        if self.wish == Wish::Primary(standby.address()) {
            let switched = self.switch(&mut primary, &mut standby);
            if switched.is_err() && self.book.roles.primary == primary.address() {
                // The directory may have taken the change without saying so.
                drop((primary, standby));
                return self.retreat().and(switched);
            }
            return switched;
        }
        Ok(Outcome::Whole)
    }

    pub(super) fn say(&self, text: String) {
        (self.progress)(text);
    }

    fn wants_primary(&self, host: &Session) -> bool {
        self.wish == Wish::Writes || self.wish == Wish::Primary(host.address())
    }

    fn lost_standby(&self) -> Error {
        let standby = self.book.roles.standby.as_deref().unwrap_or_default();
        Error::Unavailable(format!("the standby {standby} does not answer"))
    }

    fn traded(&self, standby: &Session, alone: bool) -> Roles {
        let Roles { primary, term, .. } = self.book.roles.clone();
        Roles { primary: standby.address().into(), standby: Some(primary), alone, term: term + 1 }
    }

    /// Lets the primary acknowledge writes without its standby.
    fn release(mut self, mut primary: Session, cause: Error) -> Result<Outcome> {
        // Only the standby could show that a primary which has restarted still has every write.
        let is_in_doubt = primary.is_read_only()? && self.wish == Wish::Writes;
        if is_in_doubt || !self.wants_primary(&primary) {
            let host = primary.address();
            let advice =
                format!("to go on without the standby, run `pinloft fleet failover {host}`");
            return Err(Error::Config(format!("{cause}; {advice}")));
        }
        self.is_not_empty(&mut primary)?;
        self.book.decide(Roles { alone: true, ..self.book.roles.clone() })?;
        self.say(format!("{} goes on alone: {cause}", primary.address()));
        self.go_on_alone(&mut primary)?;
        Ok(Outcome::Changed)
    }

    fn promote(mut self, standby: Option<Session>, fault: &str) -> Result<Outcome> {
        let fault = format!("the primary {} {fault}", self.book.roles.primary);
        let refuse = |cause: String| Err(Error::Config(format!("{fault}, and {cause}")));
        let Some(mut standby) = standby else { return refuse("its standby is down".into()) };
        let host = standby.address().to_owned();
        if self.book.roles.alone {
            return refuse(format!("{host} has missed writes, which promoting it would lose"));
        }
        if !standby.replica()?.is_applying() {
            return refuse(format!("{host} has restarted or stopped, so it may lack writes"));
        }
        if !self.wants_primary(&standby) {
            return refuse(format!("`pinloft fleet failover {host}` would promote its standby"));
        }
        self.book.decide(self.traded(&standby, true))?;
        self.say(format!("promoting {host}: {fault}"));
        self.go_on_alone(&mut standby)?;
        Ok(Outcome::Changed)
    }

    fn go_on_alone(&mut self, primary: &mut Session) -> Result<()> {
        if primary.is_read_only()? {
            // From here a former primary can acknowledge nothing, and no process can confirm it.
            primary.run("STOP REPLICA IO_THREAD")?;
            let fenced = Instant::now();
            let replica = primary.replica()?;
            if replica.has_a_source() {
                primary.run("START REPLICA SQL_THREAD")?;
                while !primary.applies(&replica.held())? {
                    self.say(format!("{} is applying what it has received", primary.address()));
                }
                primary.run("STOP REPLICA")?;
            }
            self.is_not_empty(primary)?;
            primary.wait_for_standby(false)?;
            sleep(TRUSTED_FOR.saturating_sub(fenced.elapsed()));
            primary.run("SET GLOBAL read_only = OFF")?;
        }
        primary.wait_for_standby(false)?;
        // It takes nothing from the other host until that has been checked.
        primary.run("STOP REPLICA")?;
        self.book.publish(self.book.pen_at(primary)?)
    }

    pub(super) fn is_not_empty(&self, primary: &mut Session) -> Result<()> {
        if self.book.has_data && primary.executed()?.is_empty() {
            let host = primary.address();
            return Err(Error::Config(format!("the primary {host} has lost its data; restore it")));
        }
        Ok(())
    }

    /// Both hosts are well. A read-only host turns every process away, so nothing is waited out.
    fn switch(&mut self, old: &mut Session, new: &mut Session) -> Result<Outcome> {
        while !new.applies(&old.executed()?)? {
            self.say(format!("{} is catching up", new.address()));
        }
        // Changes nothing, but fails before the pause if this machine may not decide.
        self.book.decide(self.book.roles.clone())?;
        let pen = self.book.pen_at(new)?;
        new.applies(&old.executed()?)?;
        let paused = old.briefly("SET GLOBAL super_read_only = ON")?;
        if !new.applies(&old.executed()?)? {
            return Err(Error::Unavailable(format!("{} is too far behind", new.address())));
        }
        new.wait_for_standby(true)?;
        self.book.decide(self.traded(new, false))?;
        new.run("SET GLOBAL read_only = OFF")?;
        self.book.publish(pen)?;
        let pause = paused.elapsed().as_millis();
        // This holds up the host's every statement for a second, so processes must have left it.
        sleep(TICK * 2);
        old.wait_for_standby(false)?;
        self.say(format!("switched to {}; writes paused for {pause} ms", new.address()));
        Ok(Outcome::Changed)
    }

    /// Opens whichever host the map now names, after a switch that failed.
    fn retreat(self) -> Result<bool> {
        super::tend(self.config, &self.book.roles, Wish::Reopen, self.progress)
    }
}

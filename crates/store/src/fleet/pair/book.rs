//! Where a pair's roles are decided: in the shard map, and for the first pair in the record too.
//!
//! A change that lets the primary go on alone, or replaces it, is written before it is carried out.
//! One that trusts the standby again is written afterwards.

use super::{
    super::{Config, Directory, Roles, ShardMap, not_set_up, pen::Pen, session::Session},
    record::{self, Record},
};
use crate::{Error, Result};

pub struct Book<'a> {
    config: &'a Config,
    pair: usize,
    pub roles: Roles,
    pub has_data: bool,
    place: Place,
}

enum Place {
    Map(Pen),
    /// With the record, if this machine has the one that counts.
    Record(Option<Record>),
}

impl<'a> Book<'a> {
    /// For the pair that has `host`. Comes after the hosts that answer are locked.
    pub fn open(config: &'a Config, host: &str, hosts: &[Session]) -> Result<Self> {
        let directory = Directory::new(config)?;
        if !Roles::new(config.directory()?).has(host) {
            let mut pen = directory.pen()?;
            let map = pen.settled()?;
            let pair = map.pair_with(host)?;
            let (roles, has_data) = (map.roles(pair)?.clone(), !map.shards_on(pair).is_empty());
            return Ok(Self { config, pair, roles, has_data, place: Place::Map(pen) });
        }
        let copies = hosts.iter().map(|host| directory.pen_at(&host.server, host.patience)?.read());
        let map = latest(copies.collect::<Result<Vec<_>>>()?).ok_or_else(not_set_up)?;
        let mut roles = map.roles(0)?.clone();
        let record = Record::read(config)?.filter(|record| record.decider == map.decider);
        match &record {
            Some(record) if record.roles.term > roles.term => roles = record.roles.clone(),
            Some(record) if record.roles.term == roles.term => roles.alone |= record.roles.alone,
            _ => {}
        }
        Ok(Self { config, pair: 0, roles, has_data: true, place: Place::Record(record) })
    }

    pub fn decide(&mut self, roles: Roles) -> Result<()> {
        match &mut self.place {
            Place::Map(pen) => {
                pen.change(|map| {
                    let stored = map.pairs.get_mut(self.pair).filter(|it| **it == self.roles);
                    let overtaken = || Error::Unavailable("the roles have just changed".into());
                    *stored.ok_or_else(overtaken)? = roles.clone();
                    Ok(())
                })?;
            }
            Place::Record(Some(record)) => record.change(self.config, roles.clone())?,
            Place::Record(None) => {
                return Err(Error::Config(format!(
                    "the directory's pair can change roles only where its record is, and {} is \
                     missing, a copy, or out of date; run this where `fleet watch` last ran, or \
                     if it never has, where the first `fleet init` did",
                    record::path(self.config).display()
                )));
            }
        }
        self.roles = roles;
        Ok(())
    }

    /// A connection for [`Self::publish`], which only the first pair needs. It holds no lock, since
    /// a commit may wait for a standby long after its sender has gone.
    pub fn pen_at(&self, primary: &Session) -> Result<Option<Pen>> {
        let pen = || Directory::new(self.config)?.pen_at(&primary.server, primary.patience);
        (self.pair == 0).then(pen).transpose()
    }

    /// Brings the shard map into line with the record, once the primary takes writes.
    pub fn publish(&self, pen: Option<Pen>) -> Result<()> {
        let set = |map: &mut ShardMap| {
            let stored = map.pairs.iter_mut().take(1);
            stored.for_each(|roles| roles.clone_from(&self.roles));
            Ok(())
        };
        pen.map_or(Ok(()), |mut pen| pen.change(set).map(drop))
    }

    pub fn trust_standby(&mut self, primary: &Session) -> Result<()> {
        let roles = Roles { alone: false, ..self.roles.clone() };
        let Place::Record(record) = &self.place else { return self.decide(roles) };
        self.roles = roles.clone();
        self.publish(self.pen_at(primary)?)?;
        if record.is_some() { self.decide(roles) } else { Ok(()) }
    }

    /// Makes this machine's record the one that counts. Both hosts must be locked and well.
    pub fn claim(&mut self, primary: &Session) -> Result<()> {
        if let (Place::Record(None), Some(mut pen)) = (&self.place, self.pen_at(primary)?) {
            let record = Record::create(self.config, self.roles.clone())?;
            pen.change(|map| {
                map.decider.clone_from(&record.decider);
                Ok(())
            })?;
            self.place = Place::Record(Some(record));
        }
        Ok(())
    }
}

/// A replaced primary may have a change that it never acknowledged, so the term comes first.
pub fn latest(copies: Vec<Option<ShardMap>>) -> Option<ShardMap> {
    let age = |map: &ShardMap| (map.pairs.first().map(|roles| roles.term), map.version);
    copies.into_iter().flatten().max_by_key(age)
}

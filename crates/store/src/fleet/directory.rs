//! Finding the shard map, on whichever of the directory's hosts is its primary.
//!
//! A primary that was replaced while it was cut off still has a map that names it. So a map counts
//! only if the standby that it names confirms it, by still replicating.

use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use mysql::{Conn, prelude::Queryable};
use tokio::task::spawn_blocking;

use super::{Config, ShardMap, pen::Pen, replica::Replica};
use crate::{
    Error, Result, Shard,
    shards::mysql::{Server, sql},
};

/// Longer than a failover takes.
const FIND_WITHIN: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Directory {
    table: String,
    servers: Vec<Server>,
}

impl Directory {
    pub fn new(config: &Config) -> Result<Self> {
        let servers = config.directory()?.hosts().map(|address| config.server(address));
        let table = format!("{}.names", sql::database(&config.prefix, Shard::DIRECTORY));
        Ok(Self { table, servers: servers.collect::<Result<_>>()? })
    }

    /// One for each host. At most one of them finds a map.
    pub(super) fn readers(&self, patience: Duration) -> Vec<Reader> {
        let reader = |server: &Server| Reader {
            directory: self.clone(),
            server: server.clone(),
            patience,
            own: None,
            standby: None,
        };
        self.servers.iter().map(reader).collect()
    }

    pub async fn read(&self) -> Result<Option<ShardMap>> {
        let directory = self.clone();
        spawn_blocking(move || Ok(directory.find()?.1)).await?
    }

    pub async fn change(
        &self,
        change: impl FnOnce(&mut ShardMap) -> Result<()> + Send + 'static,
    ) -> Result<ShardMap> {
        let directory = self.clone();
        spawn_blocking(move || directory.pen()?.change(change)).await?
    }

    /// Blocks.
    pub(super) fn pen(&self) -> Result<Pen> {
        Ok(self.find()?.0)
    }

    /// For a host that the caller knows to be the primary, or only wants to read.
    pub(super) fn pen_at(&self, server: &Server, patience: Duration) -> Result<Pen> {
        Ok(Pen { table: self.table.clone(), connection: server.connect(patience)? })
    }

    /// Asks both hosts at once, so that one which hangs holds nothing up.
    fn find(&self) -> Result<(Pen, Option<ShardMap>)> {
        let (started, (tell, answers)) = (Instant::now(), mpsc::channel());
        let ask = |mut reader: Reader, pause| {
            let tell = tell.clone();
            thread::spawn(move || {
                thread::sleep(pause);
                let _ = tell.send((reader.read(), reader));
            });
        };
        self.readers(FIND_WITHIN * 2).into_iter().for_each(|reader| ask(reader, Duration::ZERO));
        let (mut cause, mut refusals) = (None, Vec::new());
        while let Ok((answer, mut reader)) = answers.recv() {
            match (answer, reader.own.take()) {
                (Ok(Answer::Primary(map)), Some(pen)) => return Ok((pen, map)),
                (Err(Error::Unavailable(error)), _) => cause = Some(error),
                // A standby that refuses the login must not hide its primary.
                (Err(error), _) if refusals.len() + 1 < self.servers.len() => {
                    refusals.push(error);
                    continue;
                }
                (Err(error), _) => return Err(error),
                _ => {}
            }
            if started.elapsed() > FIND_WITHIN {
                break;
            }
            ask(reader, Duration::from_millis(100));
        }
        let shut = "the directory's hosts are read-only; run `pinloft fleet init`";
        Err(refusals.pop().unwrap_or_else(|| Error::Unavailable(cause.unwrap_or(shut.into()))))
    }
}

pub enum Answer {
    /// With no map until `fleet init` has stored one.
    Primary(Option<ShardMap>),
    ReadOnly,
}

/// Asks one host for the map, on connections that it keeps.
pub struct Reader {
    directory: Directory,
    server: Server,
    patience: Duration,
    own: Option<Pen>,
    standby: Option<Conn>,
}

impl Reader {
    pub fn read(&mut self) -> Result<Answer> {
        let connect = || self.directory.pen_at(&self.server, self.patience);
        let mut pen = self.own.take().map_or_else(connect, Ok)?;
        let read = is_read_only(&mut pen.connection)
            .and_then(|read_only| Ok(if read_only { None } else { Some(pen.read()?) }));
        let Some(map) = read.map_err(|error| self.server.blame(error))? else {
            // Behind a proxy, a new connection may lead to a new primary.
            self.own = Some(pen).filter(|_| self.directory.servers.len() > 1);
            return Ok(Answer::ReadOnly);
        };
        self.own = Some(pen);
        map.as_ref().map(|map| self.confirm(map)).transpose()?;
        Ok(Answer::Primary(map))
    }

    fn confirm(&mut self, map: &ShardMap) -> Result<()> {
        let (roles, asked) = (map.roles(0)?, &self.server.address);
        let known = |host: &String| self.directory.servers.iter().find(|it| it.address == *host);
        if !roles.hosts().all(|host| known(host).is_some()) {
            let hosts = Vec::from_iter(roles.hosts().cloned()).join(" and ");
            return Err(Error::Config(format!("the first of mysql.pairs must name {hosts}")));
        }
        if roles.primary != *asked {
            return Err(Error::Unavailable(format!("{asked} is not the directory's primary")));
        }
        let standby = roles.standby.as_ref().filter(|_| !roles.alone);
        let Some(standby) = standby.and_then(known) else { return Ok(()) };
        let mut link = self.standby.take().map_or_else(|| standby.connect(self.patience), Ok)?;
        let follows = Replica::of(&mut link)
            .and_then(|replica| Ok(replica.is_listening() && is_read_only(&mut link)?))
            .map_err(|error| standby.blame(error))?;
        self.standby = Some(link);
        let cause = || format!("{} is not replicating from {asked}", standby.address);
        follows.then_some(()).ok_or_else(|| Error::Unavailable(cause()))
    }
}

fn is_read_only(connection: &mut Conn) -> Result<bool> {
    Ok(connection.query_first("SELECT @@read_only")? == Some(true))
}

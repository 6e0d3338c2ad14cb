//! Moving whole shards to another pair, one at a time, while the site takes writes.
//!
//! One change of the shard map switches a shard over. A move that ends before it is undone, and one
//! that ends after it is tidied up, by the next move or by the watcher.

mod copy;

use std::{
    ops::Range,
    thread::sleep,
    time::{Duration, Instant},
};

use self::copy::{Copy, Layout};
use super::{
    Config, Directory, Progress, ShardMap, TRUSTED_FOR,
    map::Move,
    pair::current,
    session::{PATIENCE, Session},
};
use crate::{
    Error, Kind, Result, Shard,
    shards::mysql::{sql, tables},
};

/// Longer than a failover and a new standby take.
const OUTAGE_PATIENCE: Duration = Duration::from_secs(60);
const LOCK: &str = "a shard move";

struct Mover<'a> {
    config: &'a Config,
    kinds: &'a [Kind],
    progress: Progress<'a>,
    longest_pause: Duration,
    failing_since: Option<Instant>,
}

/// Returns the longest time for which a shard took no writes.
pub fn move_shards(
    config: &Config,
    shards: Range<u16>,
    host: &str,
    kinds: &[Kind],
    progress: Progress,
) -> Result<Duration> {
    let map = current(config)?;
    if shards.end > map.count() {
        return Err(Error::Config(format!("this fleet has shards 0 to {}", map.count() - 1)));
    }
    let mut mover =
        Mover { config, kinds, progress, longest_pause: Duration::ZERO, failing_since: None };
    loop {
        match mover.move_some(&shards, host) {
            Ok(0) => return Ok(mover.longest_pause),
            Ok(_) => {}
            Err(Error::Unavailable(cause))
                if mover.failing_since.get_or_insert_with(Instant::now).elapsed()
                    < OUTAGE_PATIENCE =>
            {
                progress(format!("waiting: {cause}"));
                sleep(Duration::from_millis(500));
            }
            Err(error) => {
                let _ = mover.tidy();
                return Err(error);
            }
        }
    }
}

/// Leaves alone a move whose command still holds its lock.
pub fn tidy_if_abandoned(config: &Config, kinds: &[Kind]) -> Result<()> {
    let map = current(config)?;
    let Some(Move { from, .. }) = map.moving else { return Ok(()) };
    let mut source = Session::open(&config.server(&map.roles(from)?.primary)?, PATIENCE)?;
    if !source.value::<bool>(&format!("SELECT IS_FREE_LOCK('{LOCK}')"))? {
        return Ok(());
    }
    let progress = &|text| tracing::warn!("{text}");
    Mover { config, kinds, progress, longest_pause: Duration::ZERO, failing_since: None }.tidy()
}

impl Mover<'_> {
    fn layout(&self, shard: Shard) -> Layout {
        let database = sql::database(&self.config.prefix, shard);
        Layout { database, tables: tables::of(shard, self.kinds) }
    }

    fn primary(&self, map: &ShardMap, pair: usize) -> Result<Session> {
        Session::open(&self.config.server(&map.roles(pair)?.primary)?, PATIENCE)?.lock(LOCK)
    }

    /// Moves those of the shards that are on one other pair, and says how many.
    fn move_some(&mut self, shards: &Range<u16>, host: &str) -> Result<usize> {
        self.tidy()?;
        let map = current(self.config)?;
        let to = map.pair_with(host)?;
        let mut pairs = shards.clone().filter_map(|shard| map.pair_of(Shard(shard)));
        let Some(from) = pairs.find(|&pair| pair != to) else { return Ok(0) };
        let (mut source, mut target) = (self.primary(&map, from)?, self.primary(&map, to)?);
        // A process with a map from before an earlier move would take the new copy for the old.
        sleep(TRUSTED_FOR);
        let mut due = map.shards_on(from);
        due.retain(|shard| shards.contains(&shard.0));
        for (done, &shard) in due.iter().enumerate() {
            let progress = self.progress;
            let say =
                |step: &str| progress(format!("{shard}, {} of {}: {step}", done + 1, due.len()));
            let copy =
                Copy { source: &mut source, target: &mut target, shard: &self.layout(shard) };
            let plan = Move { shard, from, to, attempt: rand::random_range(1..u32::MAX) };
            self.longest_pause = self.longest_pause.max(self.move_one(plan, copy, &say)?);
            self.failing_since = None;
        }
        Ok(due.len())
    }

    fn move_one(&self, plan: Move, mut copy: Copy, say: &dyn Fn(&str)) -> Result<Duration> {
        let (directory, shard) = (Directory::new(self.config)?, plan.shard);
        let hosts = [copy.source.address(), copy.target.address()].map(String::from);
        let change = |before, after: Option<Move>, pair| {
            let hosts = hosts.clone();
            move |map: &mut ShardMap| {
                let primaries = [&map.roles(plan.from)?.primary, &map.roles(plan.to)?.primary];
                let is_here = before == Some(plan) || map.pair_of(shard) == Some(plan.from);
                if map.moving != before || primaries != hosts.each_ref() || !is_here {
                    return Err(Error::Unavailable("the shard map has changed".into()));
                }
                if after.is_some() && map.roles(plan.to)?.alone {
                    return Err(Error::Unavailable(format!("{} has lost its standby", hosts[1])));
                }
                map.moving = after;
                map.place(shard.0..shard.0 + 1, pair);
                Ok(())
            }
        };
        directory.pen()?.change(change(None, Some(plan), plan.from))?;
        say("creating");
        copy.target.with(|it| sql::create(it, &self.config.prefix, shard, self.kinds))?;
        say("noting changes");
        copy.note_changes()?;
        copy.copy_rows(|rows| say(&format!("copying, {rows} rows")))?;
        say("catching up");
        copy.catch_up()?;
        say("comparing");
        copy.compare()?;
        let mut pen = directory.pen()?;
        copy.catch_up()?;
        say("fencing");
        let paused = copy.fence_and_finish()?;
        say("switching");
        pen.change(change(Some(plan), Some(plan), plan.to))?;
        let pause = paused.elapsed();
        say("dropping the old copy");
        copy.source.run(&format!("DROP DATABASE {}", copy.shard.database))?;
        pen.change(change(Some(plan), None, plan.to))?;
        Ok(pause)
    }

    /// Ends a move that was cut short. The original is reopened first, which needs no other pair.
    fn tidy(&self) -> Result<()> {
        let map = current(self.config)?;
        let Some(found) = map.moving else { return Ok(()) };
        let (mut source, mut pen) =
            (self.primary(&map, found.from)?, Directory::new(self.config)?.pen()?);
        let ended = Move { attempt: 0, ..found };
        let replace = |before, after| {
            move |map: &mut ShardMap| {
                map.moving = if map.moving == Some(before) { after } else { map.moving };
                Ok(())
            }
        };
        let map = pen.change(replace(found, Some(ended)))?;
        if map.moving != Some(ended) || map.roles(found.from)?.primary != source.address() {
            return Err(Error::Unavailable("the shard map has changed".into()));
        }
        (self.progress)(format!("tidying up after the move of {}", found.shard));
        let layout = self.layout(found.shard);
        let mut spare = if map.pair_of(found.shard) == Some(found.to) {
            source
        } else {
            layout.reopen(&mut source)?;
            self.primary(&map, found.to)?
        };
        spare.run(&format!("DROP DATABASE IF EXISTS {}", layout.database))?;
        pen.change(replace(ended, None)).map(drop)
    }
}

//! Asking what the outbox has yet to do, to tell what is late from what is wrong.

use std::{collections::HashSet, time::Duration};

use super::sweep::BATCH;
use crate::{Any, Id, Parcel, Result, Store, Time};

/// Longer than any pause between attempts, and than any check after a crash is put off.
const SOON: Duration = Duration::from_hours(2);

impl Parcel {
    pub(crate) fn carries(&self, row: (i64, u16, i64)) -> bool {
        self.contents.links.iter().any(|link| link.row() == row)
    }
}

impl Store {
    /// Visits the parcels that are due soon, or parked. One that is postponed meanwhile only moves
    /// further along the walk.
    pub(crate) async fn each_waiting(&self, mut visit: impl FnMut(&Parcel)) -> Result<()> {
        for (from, to) in [(Time(0), Time::now() + SOON), (Time::NEVER, Time::NEVER)] {
            let mut cursors: Vec<_> = self.shards().map(|shard| (shard, from, 0)).collect();
            while !cursors.is_empty() {
                let pages = self.parcels(&cursors, to).await?;
                pages.iter().flatten().for_each(&mut visit);
                let last = pages.iter().filter_map(|page| page.get(usize::from(BATCH) - 1));
                cursors = last.map(|it| (it.ticket.shard, it.run_at, it.ticket.id)).collect();
            }
        }
        Ok(())
    }

    /// Those of `ids` that no waiting task names.
    pub async fn unattended(&self, mut ids: HashSet<Id<Any>>) -> Result<HashSet<Id<Any>>> {
        let strike = |parcel: &Parcel| {
            // JSON carries an id as a string.
            for id in
                parcel.tasks().flat_map(|task| task.split('"')).flat_map(str::parse::<Id<Any>>)
            {
                ids.remove(&id);
            }
        };
        self.each_waiting(strike).await?;
        Ok(ids)
    }
}

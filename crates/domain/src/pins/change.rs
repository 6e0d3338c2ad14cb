//! Writing changes to stored pins, which may lie on many shards.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use pinloft_store::{Id, Shard, Time, Tx};

use crate::{Pin, Result, Site, tasks::Task};

impl Site {
    /// The one way to change stored pins: one transaction for each of their shards. `change` says
    /// whether it changed the pin, and those it did are then settled.
    pub(crate) async fn change_pins<C: Send + 'static>(
        &self,
        pins: impl IntoIterator<Item = (Id<Pin>, C)>,
        change: fn(&mut Tx<'_>, Id<Pin>, &mut Pin, &C) -> Result<Outcome>,
    ) -> Result<()> {
        let mut by_shard = BTreeMap::<Shard, Vec<_>>::new();
        for pin in pins {
            by_shard.entry(pin.0.shard()).or_default().push(pin);
        }
        let writes = by_shard.into_iter().map(|(shard, pins)| {
            self.store.write(shard, move |tx| {
                let (mut changed, mut boards) = (Vec::new(), BTreeSet::new());
                let place = |pin: &Pin| (pin.board, pin.section, pin.trashed.is_some());
                for (id, how) in &pins {
                    let Some(mut pin) = tx.get(*id)? else { continue };
                    let (before, told) = (place(&pin), pin.told);
                    match change(tx, *id, &mut pin, how)? {
                        Outcome::Unchanged => continue,
                        Outcome::Changed => {
                            // A pin that only learns of a change to its board is itself as it was.
                            if pin.told == told || place(&pin) != before {
                                boards.extend([before.0, pin.board]);
                            }
                            tx.put(*id, pin)?;
                        }
                        Outcome::Destroyed => destroy_pin(tx, *id)?,
                    }
                    changed.push(*id);
                }
                if !changed.is_empty() {
                    tx.enqueue(&Task::SettlePins(changed))?;
                }
                for board in boards {
                    tx.enqueue(&Task::NotePinsChanged { board, at: Time::now() })?;
                }
                Ok(())
            })
        });
        join_all(writes).await.into_iter().collect()
    }
}

pub(crate) enum Outcome {
    Unchanged,
    Changed,
    Destroyed,
}

fn destroy_pin(tx: &mut Tx<'_>, id: Id<Pin>) -> Result<()> {
    let Some(pin) = tx.delete(id)? else { return Ok(()) };
    pin.pictures().try_for_each(|picture| picture.release(tx))?;
    Ok(tx.enqueue(&Task::ClearPin(id))?)
}

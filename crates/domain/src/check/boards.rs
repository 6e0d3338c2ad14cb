//! Each board and section is at its address, and each pin has heard of its board's last change.

use async_trait::async_trait;
use pinloft_store::{Batch, Id, Stored, Tx};

use super::{Rule, Suspect};
use crate::{
    Error, Pin, Result, Site,
    slugs::{self, Named},
    visibility::ById,
};

pub struct Slugs;

#[async_trait]
impl<T: Named> Rule<T> for Slugs {
    async fn look(&self, site: &Site, batch: &Batch<T>) -> Result<Vec<Suspect>> {
        let (mut ids, mut names) = (Vec::new(), Vec::new());
        for object in &batch.objects {
            if let Some((_, slug)) = object.claim() {
                ids.push(object.id);
                names.push((object.id.shard(), slugs::key(object.parent(), slug).into()));
            }
        }
        let holders = site.store.uncached().names::<Id<T>>(names).await?;
        let lost = ids.into_iter().zip(holders).filter(|(id, it)| it.as_deref() != Some(id));
        Ok(lost
            .map(|(id, _)| Suspect::new(id, format!("{} {id} is not at its address", T::NOUN)))
            .collect())
    }

    /// Takes no address that another is using.
    async fn mend(&self, site: &Site, faults: &[Suspect]) -> Result<()> {
        for fault in faults {
            let id = fault.id::<T>();
            let register = move |tx: &mut Tx<'_>| {
                let Some(object) = tx.get(id)? else { return Ok(()) };
                let Some((_, slug)) = object.claim() else { return Ok(()) };
                if slugs::taken_by::<T>(tx, object.parent(), slug, Some(id))?.is_none() {
                    slugs::register(tx, &Stored::new(id, object))?;
                }
                Ok::<_, Error>(())
            };
            site.store.write(id.shard(), register).await?;
        }
        Ok(())
    }
}

pub struct Told;

#[async_trait]
impl Rule<Pin> for Told {
    async fn look(&self, site: &Site, batch: &Batch<Pin>) -> Result<Vec<Suspect>> {
        let boards = batch.objects.iter().map(|pin| pin.board).collect();
        let boards = ById::load(&site.store.uncached(), boards).await?;
        let mut suspects = Vec::new();
        for pin in batch.objects.iter().filter(|pin| pin.trashed.is_none()) {
            let wrong = match boards.get(pin.board) {
                None => "is on the missing",
                Some(board) if board.facts() != pin.told => "missed a change to",
                Some(_) => continue,
            };
            let what = format!("pin {} {wrong} board {}", pin.id, pin.board);
            suspects.push(Suspect::new(pin.id, what).following(pin.board));
        }
        Ok(suspects)
    }

    /// Leaves the pins of a missing board, which aligning would destroy.
    async fn mend(&self, site: &Site, faults: &[Suspect]) -> Result<()> {
        let mut pins = Vec::new();
        for fault in faults {
            if let Some(pin) = site.store.get(fault.id::<Pin>()).await?
                && site.store.get(pin.board).await?.is_some()
            {
                pins.push(pin.id);
            }
        }
        site.align_pins(pins).await
    }
}

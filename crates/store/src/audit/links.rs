//! Deciding whether a mapping row is wrong, or only on its way.
//!
//! A row on its object's shard is judged under the same locks as the object. One elsewhere is wrong
//! if it did not change while the object was read and the outbox was then found to hold nothing for
//! it. Its version only rises, so it cannot have changed and changed back.

use std::collections::HashSet;

use futures_util::future::try_join_all;

use super::{
    Audit, Ledger,
    ledger::{edge, shard_of},
};
use crate::{Error, Key, Link, Result, Store, Tx, mapping::GONE};

const AT_ONCE: usize = 8;

#[derive(Copy, Clone)]
pub struct Suspect {
    pub link: Link,
    /// The object that was seen to declare it. Without one, it was seen in its table.
    pub owner: Option<i64>,
}

/// A row's sequence and version.
type Stored = (i64, i64);

impl Audit<'_> {
    pub(super) async fn examine(
        &mut self,
        ledger: &'static Ledger,
        suspects: Vec<Suspect>,
    ) -> Result<()> {
        let rows = stored(&self.store, &suspects).await?;
        let mut seen: Vec<_> = suspects.into_iter().zip(rows).collect();
        seen.retain(|(it, row)| it.owner.is_none() || it.link.sequence != row.0);
        let mut wrong = Vec::new();
        for few in seen.chunks(AT_ONCE) {
            let mut judging = Vec::new();
            for &(suspect, row) in few {
                judging.push(judge(&self.store, ledger, suspect, row.0, false));
            }
            let verdicts = few.iter().zip(try_join_all(judging).await?);
            wrong.extend(verdicts.filter_map(|(&(suspect, row), it)| Some((suspect, row, it?))));
        }
        // A row that is only misplaced has been seen from its object's side already.
        wrong.retain(|(suspect, _, declared)| suspect.owner.is_some() || declared.sequence == GONE);
        if wrong.is_empty() {
            return Ok(());
        }
        let mut unsent: HashSet<_> = wrong.iter().map(|(suspect, ..)| suspect.link.row()).collect();
        self.store.each_waiting(|parcel| unsent.retain(|&row| !parcel.carries(row))).await?;
        for (suspect, row, declared) in wrong {
            if unsent.contains(&suspect.link.row())
                && stored(&self.store, &[suspect]).await? == [row]
            {
                if self.repairs {
                    judge(&self.store, ledger, suspect, row.0, true).await?;
                }
                let is_repaired = self.repairs && stored(&self.store, &[suspect]).await? != [row];
                self.fault(&describe(declared, row.0), is_repaired);
            }
        }
        Ok(())
    }
}

async fn stored(store: &Store, suspects: &[Suspect]) -> Result<Vec<Stored>> {
    let mut selects = Vec::new();
    for &Suspect { link: Link { relation, from, to, .. }, .. } in suspects {
        selects.push((shard_of(from), Key::Edge { relation, from, to }.select()));
    }
    if selects.is_empty() {
        return Ok(Vec::new());
    }
    let rows = store.0.shards.read(selects).await?;
    Ok(rows.iter().map(|rows| rows.first().map_or((GONE, 0), |row| (row.0, row.1))).collect())
}

/// The row as it should be, if it is otherwise. A repair is an ordinary write by the row's own
/// writer, and so takes its place among the others.
async fn judge(
    store: &Store,
    ledger: &'static Ledger,
    Suspect { link, owner }: Suspect,
    seen: i64,
    repairs: bool,
) -> Result<Option<Link>> {
    let writer = Some(owner.map_or(ledger.writer(&link), shard_of));
    let writer = writer.filter(|shard| shard.0 < store.0.shards.count()).unwrap_or(link.shard());
    let work = move |tx: &mut Tx<'_>| {
        let declared = ledger.declared(tx, &link, owner)?;
        let actual = if writer == link.shard() {
            edge(tx, link.relation, link.from, link.to)?.unwrap_or(GONE)
        } else {
            seen
        };
        let wanted = declared.filter(|declared| declared.sequence != actual);
        if let Some(wanted) = wanted.filter(|_| repairs) {
            tx.link(wanted)?;
        }
        Ok::<_, Error>(wanted)
    };
    store.write(writer, work).await
}

fn describe(Link { relation, from, to, sequence }: Link, actual: i64) -> String {
    let wrong = match (sequence, actual) {
        (GONE, _) => "wrongly holds",
        (_, GONE) => "lacks",
        _ => "misplaces",
    };
    format!("list {relation} of {from} {wrong} {to}")
}

//! Finding the lists whose stored length is not their length.

use std::collections::BTreeSet;

use super::{
    Audit,
    ledger::shard_of,
    lists::{Mappings, Tallies},
    sieve::Sieve,
};
use crate::{Key, Result, Row, Tx, tx::length_of};

const AT_ONCE: usize = 100;

pub fn list(from: i64, relation: u16) -> [i64; 4] {
    [from, relation.into(), 0, 0]
}

impl Audit<'_> {
    pub(super) async fn take_tallies_from(&self, lists: &mut Sieve) -> Result<()> {
        let mut tallies = Tallies::all(&self.store);
        while let Some(page) = tallies.next().await? {
            for (from, relation, total) in page {
                lists.add(list(from, relation), total.wrapping_neg());
            }
        }
        Ok(())
    }

    pub(super) async fn find_lists(&mut self, lists: &Sieve) -> Result<()> {
        (self.progress)("looking for the counts that differ".into());
        let mut tallies = Tallies::all(&self.store);
        while let Some(page) = tallies.next().await? {
            let page = page.into_iter().map(|(from, relation, _)| (from, relation));
            let suspects = page.filter(|it| lists.is_uneven_at(list(it.0, it.1))).collect();
            self.recount(suspects, true).await?;
        }
        let (mut mappings, mut last) = (Mappings::all(&self.store), None);
        while let Some(page) = mappings.next().await? {
            let mut suspects: BTreeSet<_> = page.iter().map(|it| (it.from, it.relation)).collect();
            suspects.retain(|&it| Some(it) != last && lists.is_uneven_at(list(it.0, it.1)));
            last = page.last().map(|link| (link.from, link.relation)).or(last);
            self.recount(suspects.into_iter().collect(), false).await?;
        }
        Ok(())
    }

    /// Of those that have a tally, or of those that have none. Counting under the list's lock holds
    /// up its writers, so that is kept for the lists that are also wrong without it.
    async fn recount(&mut self, suspects: Vec<(i64, u16)>, with_tally: bool) -> Result<()> {
        for few in suspects.chunks(AT_ONCE) {
            let mut selects = Vec::new();
            for &(from, relation) in few {
                selects.push((shard_of(from), Key::Tally { relation, from }.select()));
                selects.push((shard_of(from), length_of(from, relation)));
            }
            let answers = self.store.0.shards.read(selects).await?;
            for (&(from, relation), [tally, length]) in few.iter().zip(answers.as_chunks().0) {
                if tally.is_empty() == with_tally || number(tally) == number(length) {
                    continue;
                }
                let repairs = self.repairs;
                let recount = move |tx: &mut Tx<'_>| tx.recount(from, relation, repairs);
                let (counted, length) = self.store.write(shard_of(from), recount).await?;
                if counted != length {
                    let what = format!("list {relation} of {from} counts {counted}, not {length}");
                    self.fault(&what, repairs);
                }
            }
        }
        Ok(())
    }
}

fn number(rows: &[Row]) -> i64 {
    rows.first().map_or(0, |row| row.0)
}

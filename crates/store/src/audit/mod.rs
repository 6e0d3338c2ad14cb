//! Verifying, on a live site, that mappings agree with objects and counts with mappings.
//!
//! One pass over each table finds which small parts of the data disagree, and only if any do, a
//! second finds the rows. A write under way looks the same, so each suspect is then examined alone.

mod counts;
mod ledger;
mod links;
mod lists;
mod sieve;
mod walk;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

pub use self::{
    ledger::{Declarer, Ledger, Origin},
    walk::{Batch, Walk},
};
use self::{links::Suspect, lists::Mappings, sieve::Sieve, walk::Blobs};
use crate::{Link, Result, Store};

const MOST_LISTED: usize = 100;
/// Past this, rows that are in order become suspects too, which only takes longer.
const MOST_REMEMBERED: usize = 400_000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    pub objects: u64,
    pub repaired: u64,
    pub remaining: u64,
    /// The first hundred that were repaired, and the first hundred that remain.
    pub listed: Vec<String>,
}

pub struct Audit<'a> {
    store: Store,
    pub repairs: bool,
    pub progress: &'a (dyn Fn(String) + Sync),
    pub findings: Findings,
}

impl<'a> Audit<'a> {
    pub fn new(store: &Store, repairs: bool, progress: &'a (dyn Fn(String) + Sync)) -> Self {
        Self { store: store.clone(), repairs, progress, findings: Findings::default() }
    }

    pub fn fault(&mut self, what: &str, is_repaired: bool) {
        let Findings { repaired, remaining, listed, .. } = &mut self.findings;
        let (count, state) =
            if is_repaired { (repaired, "repaired") } else { (remaining, "fault") };
        *count += 1;
        if *count <= MOST_LISTED as u64 {
            listed.push(format!("{state}: {what}"));
        }
    }

    /// False if an object cannot be read, in which case nothing can be judged by the objects.
    pub async fn lists(&mut self, ledger: &'static Ledger) -> Result<bool> {
        let (mut rows, mut lists, mut relations) = (Sieve::new(), Sieve::new(), ledger.relations());
        for declarer in ledger.declarers {
            let mut blobs = Blobs::all(&self.store, declarer.kind, declarer.first);
            while let Some((_, page)) = blobs.next().await? {
                for (id, blob) in page {
                    self.findings.objects += 1;
                    let links = (declarer.links)(id, &blob).unwrap_or_else(|error| {
                        self.fault(&format!("{id} in {}: {error}", declarer.kind.table), false);
                        Vec::new()
                    });
                    relations.extend(links.iter().map(|link| link.relation));
                    links.iter().for_each(|link| rows.add(row(link), 1));
                }
                (self.progress)(format!("{} objects read", self.findings.objects));
            }
        }
        if self.findings.remaining > 0 {
            return Ok(false);
        }
        let (mut mappings, mut read) = (Mappings::all(&self.store), 0);
        while let Some(page) = mappings.next().await? {
            for link in &page {
                lists.add(counts::list(link.from, link.relation), 1);
                rows.add(row(link), -i64::from(relations.contains(&link.relation)));
            }
            read += page.len();
            (self.progress)(format!("{read} mappings read"));
        }
        self.take_tallies_from(&mut lists).await?;
        if !rows.is_even() {
            self.find_rows(ledger, &rows).await?;
        }
        if !lists.is_even() {
            self.find_lists(&lists).await?;
        }
        Ok(true)
    }

    /// Missing rows come first, because some rows lead to their objects only through others.
    async fn find_rows(&mut self, ledger: &'static Ledger, rows: &Sieve) -> Result<()> {
        (self.progress)("looking for the mappings that differ".into());
        let mut declared = HashSet::new();
        for declarer in ledger.declarers {
            let mut blobs = Blobs::all(&self.store, declarer.kind, declarer.first);
            while let Some((_, page)) = blobs.next().await? {
                let mut suspects = Vec::new();
                for (id, blob) in page {
                    let mut links = (declarer.links)(id, &blob)?;
                    links.retain(|link| rows.is_uneven_at(row(link)));
                    declared.extend(links.iter().map(row).take(MOST_REMEMBERED - declared.len()));
                    suspects.extend(links.iter().map(|&link| Suspect { link, owner: Some(id) }));
                }
                self.examine(ledger, suspects).await?;
            }
        }
        let (mut mappings, relations) = (Mappings::all(&self.store), ledger.relations());
        while let Some(mut page) = mappings.next().await? {
            page.retain(|link| relations.contains(&link.relation) && rows.is_uneven_at(row(link)));
            page.retain(|link| !declared.contains(&row(link)));
            let suspects = page.into_iter().map(|link| Suspect { link, owner: None }).collect();
            self.examine(ledger, suspects).await?;
        }
        Ok(())
    }
}

fn row(link: &Link) -> [i64; 4] {
    [link.from, link.relation.into(), link.to, link.sequence]
}

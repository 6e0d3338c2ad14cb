//! What an audit must be told: the types of object, and how a mapping row leads back to its own.

use std::collections::BTreeSet;

use crate::{Any, Id, Kind, Link, Object, Relation, Result, Shard, Tx};

pub struct Ledger {
    pub declarers: &'static [Declarer],
    /// A relation that is not here can be found to lack a row, but never to have one too many.
    pub origins: &'static [Origin],
}

pub struct Declarer {
    pub kind: Kind,
    /// Below every id of the type on a shard.
    pub(super) first: fn(Shard) -> i64,
    pub(super) links: fn(i64, &[u8]) -> Result<Vec<Link>>,
    /// Those of the object with this id, if there is one of this type. Locks it.
    locked_links: fn(&mut Tx<'_>, i64) -> Result<Option<Vec<Link>>>,
}

impl Declarer {
    pub const fn of<T: Object>() -> Self {
        Self {
            kind: T::KIND,
            first: |shard| Id::<T>::new(shard, 0).raw(),
            links: |id, blob| Ok(serde_json::from_slice::<T>(blob)?.links(Id::from_raw(id))),
            locked_links: |tx, id| {
                let id = Id::<T>::from_raw(id);
                Ok(tx.get(id)?.map(|object| object.links(id)))
            },
        }
    }
}

pub struct Origin {
    relation: u16,
    lead: Lead,
}

#[derive(Copy, Clone)]
enum Lead {
    Target,
    Sequence,
    Reverse(u16),
}

impl<F, T> Relation<F, T> {
    /// Each row is declared by the object that it points to.
    pub const fn declared_by_target(self) -> Origin {
        Origin { relation: self.code, lead: Lead::Target }
    }

    /// Each row's sequence is the id of the object that declares it.
    pub const fn declared_by_sequence(self) -> Origin {
        Origin { relation: self.code, lead: Lead::Sequence }
    }

    /// Each row is declared with its reverse in `other`, whose sequence is the object's id.
    pub const fn declared_with<A, B>(self, other: Relation<A, B>) -> Origin {
        Origin { relation: self.code, lead: Lead::Reverse(other.code) }
    }
}

pub(super) fn shard_of(id: i64) -> Shard {
    Id::<Any>::from_raw(id).shard()
}

/// The sequence of a row on this shard, if it is there. Locks its list.
pub(super) fn edge(tx: &mut Tx<'_>, relation: u16, from: i64, to: i64) -> Result<Option<i64>> {
    tx.edge(Relation::<Any, Any>::new(relation), Id::from_raw(from), Id::from_raw(to))
}

impl Ledger {
    pub(super) fn relations(&self) -> BTreeSet<u16> {
        self.origins.iter().map(|origin| origin.relation).collect()
    }

    fn leads(&self, relation: u16) -> impl Iterator<Item = Lead> {
        self.origins.iter().filter(move |it| it.relation == relation).map(|it| it.lead)
    }

    /// The one shard whose transactions write this row.
    pub(super) fn writer(&self, link: &Link) -> Shard {
        match self.leads(link.relation).next() {
            Some(Lead::Sequence) => shard_of(link.from),
            _ => shard_of(link.to),
        }
    }

    /// The row as the objects would have it, or `None` if that cannot be told. They stay locked.
    pub(super) fn declared(
        &self,
        tx: &mut Tx<'_>,
        link: &Link,
        known_owner: Option<i64>,
    ) -> Result<Option<Link>> {
        let (mut owners, here) = (Vec::new(), tx.shard());
        for lead in self.leads(link.relation) {
            owners.extend(match lead {
                Lead::Sequence => edge(tx, link.relation, link.from, link.to)?,
                _ if shard_of(link.to) != here => None,
                Lead::Target => Some(link.to),
                Lead::Reverse(other) => edge(tx, other, link.to, link.from)?,
            });
        }
        for owner in owners.into_iter().chain(known_owner).filter(|&id| shard_of(id) == here) {
            for declarer in self.declarers {
                let links = (declarer.locked_links)(tx, owner)?.unwrap_or_default();
                if let Some(found) = links.into_iter().find(|it| it.row() == link.row()) {
                    return Ok(Some(found));
                }
            }
        }
        Ok(self.leads(link.relation).next().map(|_| link.gone()))
    }
}

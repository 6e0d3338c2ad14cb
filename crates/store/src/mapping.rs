//! Mappings: ordered, counted lists from one id to others, kept on the shard of the first.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::{Any, Id, Shard};

/// One direction of one relation. Its code is part of the stored format.
///
/// Each row of a relation must be written by transactions of one shard only, under one row lock.
/// That is what lets the outbox order the changes to it.
pub struct Relation<From, To> {
    pub(crate) code: u16,
    types: PhantomData<fn(From) -> To>,
}

impl<From, To> Relation<From, To> {
    pub const fn new(code: u16) -> Self {
        Self { code, types: PhantomData }
    }

    /// A row of this relation. Lists run from the highest `sequence` down to zero.
    pub fn link(self, from: Id<From>, to: Id<To>, sequence: i64) -> Link {
        Link { relation: self.code, from: from.raw(), to: to.raw(), sequence: sequence.max(0) }
    }
}

impl<From, To> Copy for Relation<From, To> {}
impl<From, To> Clone for Relation<From, To> {
    fn clone(&self) -> Self {
        *self
    }
}

/// The sequence of a removed row. One removed from another shard stays, so that a change that
/// arrives late finds something newer than itself.
pub(crate) const GONE: i64 = -1;

#[derive(Debug, Copy, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub(crate) relation: u16,
    pub(crate) from: i64,
    pub(crate) to: i64,
    pub(crate) sequence: i64,
}

impl Link {
    pub(crate) fn shard(&self) -> Shard {
        Id::<Any>::from_raw(self.from).shard()
    }

    pub(crate) fn row(&self) -> (i64, u16, i64) {
        (self.from, self.relation, self.to)
    }

    pub(crate) fn gone(self) -> Self {
        Self { sequence: GONE, ..self }
    }
}

/// A list's length, and a number that rises with each change to it.
#[derive(Debug, Default, Copy, Clone)]
pub(crate) struct Tally {
    pub count: i64,
    pub version: i64,
}

/// A place in a list: an item, and also the cursor for the items after it.
pub struct Entry<T> {
    pub sequence: i64,
    pub id: Id<T>,
}

impl<T> Entry<T> {
    /// The cursor before every item.
    pub const TOP: Self = Self::above(i64::MAX);

    /// The cursor just before the items that have this sequence.
    pub const fn above(sequence: i64) -> Self {
        Self { sequence, id: Id::from_raw(i64::MAX) }
    }
}

impl<T> Copy for Entry<T> {}
impl<T> Clone for Entry<T> {
    fn clone(&self) -> Self {
        *self
    }
}

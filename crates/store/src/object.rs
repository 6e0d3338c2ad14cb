//! Objects: JSON blobs under an id, one table per type.

use std::{ops::Deref, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Id, Link, Result};

/// A type of object. Both fields are part of the stored format.
#[derive(Debug, Copy, Clone)]
pub struct Kind {
    pub code: u16,
    pub table: &'static str,
}

pub trait Object: Serialize + DeserializeOwned + Clone + Send + Sync + 'static {
    const KIND: Kind;

    /// The mapping rows that this object stands for. Every write brings the mappings, on whatever
    /// shard, into line with the answer, so a list cannot drift from its objects.
    fn links(&self, _id: Id<Self>) -> Vec<Link> {
        Vec::new()
    }
}

/// An object with its id. Cheap to clone.
#[derive(Debug)]
pub struct Stored<T> {
    pub id: Id<T>,
    pub(crate) value: Arc<T>,
}

impl<T> Stored<T> {
    pub fn new(id: Id<T>, value: T) -> Self {
        Self { id, value: Arc::new(value) }
    }
}

impl<T> Clone for Stored<T> {
    fn clone(&self) -> Self {
        Self { id: self.id, value: self.value.clone() }
    }
}

impl<T> Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// The blob for `after`, keeping the fields of `stored` that this version does not know.
pub(crate) fn edited<T: Serialize>(stored: &[u8], before: &T, after: &T) -> Result<Vec<u8>> {
    if serde_json::to_vec(before)? == stored {
        return Ok(serde_json::to_vec(after)?);
    }
    let mut after = serde_json::to_value(after)?;
    keep_unknown(serde_json::from_slice(stored)?, &serde_json::to_value(before)?, &mut after);
    Ok(serde_json::to_vec(&after)?)
}

fn keep_unknown(stored: Value, before: &Value, after: &mut Value) {
    match (stored, before, after) {
        (Value::Object(stored), Value::Object(before), Value::Object(after)) => {
            for (field, value) in stored {
                match (before.get(&field), after.get_mut(&field)) {
                    (Some(before), Some(after)) => keep_unknown(value, before, after),
                    (None, None) => drop(after.insert(field, value)),
                    _ => {}
                }
            }
        }
        (Value::Array(stored), Value::Array(before), Value::Array(after)) => {
            for (value, before) in stored.into_iter().zip(before) {
                if let Some(after) = after.iter_mut().find(|after| *after == before) {
                    keep_unknown(value, before, after);
                }
            }
        }
        _ => {}
    }
}

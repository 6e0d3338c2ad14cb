//! Reading ids that may name anything as ids of one type.

use pinloft_store::{Any, Id, Object};

/// Leaves out those of other types.
pub fn of_type<T: Object>(ids: &[Id<Any>]) -> Vec<Id<T>> {
    ids.iter().filter_map(|id| id.cast()).collect()
}

/// One for each, in order. Those of other types read as missing.
pub fn recast<T>(ids: &[Id<Any>]) -> Vec<Id<T>> {
    ids.iter().map(|id| Id::from_raw(id.raw())).collect()
}

//! Listing the documents that an edition holds.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;

use super::collection::Collection;
use super::layout::{Edition, PUBLIC};
use crate::Error;
use crate::index::MOST_HELD;

#[derive(Deserialize)]
struct Row {
    object: i64,
}

/// Only the key is indexed, and it sorts as text, so ids of each length make a range of their own.
fn keys(edition: Edition, ids: &Range<i64>) -> String {
    let of_length = |digits: u32| {
        let first = ids.start.max(10_i64.pow(digits - 1));
        let last = ids.end.min(10_i64.saturating_pow(digits)) - 1;
        (first <= last).then(|| format!(" id:[{edition}_{first} TO {edition}_{last}]"))
    };
    (1..=19).filter_map(of_length).collect()
}

impl Collection {
    pub async fn held(
        &self,
        edition: Edition,
        ids: &Range<i64>,
    ) -> Result<BTreeMap<i64, bool>, Error> {
        let mut held = BTreeMap::new();
        if ids.is_empty() {
            return Ok(held);
        }
        for (public, sign) in [(true, '+'), (false, '-')] {
            let (keys, Range { start, end }) = (keys(edition, ids), ids);
            let parameters = [
                ("q", format!("+({keys}) +object:[{start} TO {end}}} {sign}audience:{PUBLIC}")),
                ("sort", "object asc".into()),
                ("fl", "object".into()),
                ("rows", MOST_HELD.to_string()),
            ];
            let found = self.select::<Row>(&parameters.map(|(name, it)| (name.into(), it))).await?;
            held.extend(found.docs.iter().map(|row| (row.object, public)));
        }
        Ok(held)
    }
}

//! Reading all mappings and tallies, a page at a time.

use super::walk::PAGE;
use crate::{Error, Link, Result, Row, Shard, Statement, Store, mapping::GONE};

/// A table whose key has several columns. Each select takes up where the one before leaves off,
/// because no one condition on such a key is a single range of the index to both back ends.
struct Keyed {
    store: Store,
    shard: u16,
    after: [i64; 3],
}

impl Keyed {
    fn all(store: &Store) -> Self {
        Self { store: store.clone(), shard: 0, after: [i64::MIN; 3] }
    }

    /// A row is two integers, and two more as text.
    async fn next(
        &mut self,
        table: &'static str,
        selects: &[&'static str],
    ) -> Result<Option<Vec<[i64; 4]>>> {
        if self.shard >= self.store.0.shards.count() {
            return Ok(None);
        }
        let mut page = Vec::new();
        for sql in selects {
            let key = self.after.into_iter().take(sql.matches('?').count() - 1);
            let select = Statement::new(sql, table).ints(key).ints([PAGE.into()]);
            for Row(a, b, rest) in self.store.rows(Shard(self.shard), select).await? {
                let rest = String::from_utf8_lossy(&rest);
                let (c, d) = rest.split_once(' ').unwrap_or_default();
                let odd = |_| Error::Failed(format!("a row of {table} is not readable"));
                page.push([a, b, c.parse().map_err(odd)?, d.parse().map_err(odd)?]);
            }
            if page.len() >= PAGE.into() {
                page.sort_unstable();
                self.after = page.last().map_or(self.after, |&[a, b, c, _]| [a, b, c]);
                return Ok(Some(page));
            }
        }
        page.sort_unstable();
        (self.shard, self.after) = (self.shard + 1, [i64::MIN; 3]);
        Ok(Some(page))
    }
}

/// The rows that have not been removed.
pub struct Mappings(Keyed);

impl Mappings {
    pub fn all(store: &Store) -> Self {
        Self(Keyed::all(store))
    }

    pub async fn next(&mut self) -> Result<Option<Vec<Link>>> {
        const SELECTS: &[&str] = &[
            "SELECT from_id, relation, CONCAT(to_id, ' ', sequence) FROM @ WHERE from_id = ? \
             AND relation = ? AND to_id > ? ORDER BY from_id, relation, to_id LIMIT ?",
            "SELECT from_id, relation, CONCAT(to_id, ' ', sequence) FROM @ WHERE from_id = ? \
             AND relation > ? ORDER BY from_id, relation, to_id LIMIT ?",
            "SELECT from_id, relation, CONCAT(to_id, ' ', sequence) FROM @ WHERE from_id > ? \
             ORDER BY from_id, relation, to_id LIMIT ?",
        ];
        let page = self.0.next("mappings", SELECTS).await?;
        let link = |[from, relation, to, sequence]: [i64; 4]| {
            (sequence != GONE).then_some(Link {
                relation: relation.try_into().ok()?,
                from,
                to,
                sequence,
            })
        };
        Ok(page.map(|page| page.into_iter().filter_map(link).collect()))
    }
}

/// Each list, and its stored length.
pub struct Tallies(Keyed);

impl Tallies {
    pub fn all(store: &Store) -> Self {
        Self(Keyed::all(store))
    }

    pub async fn next(&mut self) -> Result<Option<Vec<(i64, u16, i64)>>> {
        const SELECTS: &[&str] = &[
            "SELECT from_id, relation, CONCAT(total, ' ', version) FROM @ WHERE from_id = ? \
             AND relation > ? ORDER BY from_id, relation LIMIT ?",
            "SELECT from_id, relation, CONCAT(total, ' ', version) FROM @ WHERE from_id > ? \
             ORDER BY from_id, relation LIMIT ?",
        ];
        let page = self.0.next("tallies", SELECTS).await?;
        let tally =
            |[from, relation, total, _]: [i64; 4]| Some((from, relation.try_into().ok()?, total));
        Ok(page.map(|page| page.into_iter().filter_map(tally).collect()))
    }
}

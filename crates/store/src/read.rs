//! Reads: each is one trip to the cache and, for what it lacks, one batch to the shards.

use std::{cmp::Reverse, sync::Arc};

use serde::de::DeserializeOwned;

use crate::{
    Entry, Error, Id, Key, Object, Relation, Result, Row, Shard, Statement, Store, Stored, Value,
    mapping::{GONE, Tally},
};

impl Store {
    pub async fn get<T: Object>(&self, id: Id<T>) -> Result<Option<Stored<T>>> {
        Ok(self.get_many(&[id]).await?.pop().flatten())
    }

    /// One answer for each id, in order.
    pub async fn get_many<T: Object>(&self, ids: &[Id<T>]) -> Result<Vec<Option<Stored<T>>>> {
        // An id of another type must not share that object's cache entry; it reads as local id 0.
        let key = |id: &Id<T>| Key::object(id.cast().unwrap_or_else(|| Id::<T>::new(Shard(0), 0)));
        let values = self.fetch(ids.iter().map(key).collect(), json::<T>).await?;
        let stored = |(&id, value)| Some(Stored { id, value: typed(value)? });
        Ok(ids.iter().zip(values).map(stored).collect())
    }

    pub async fn count<F, T>(&self, relation: Relation<F, T>, from: Id<F>) -> Result<u64> {
        Ok(self.counts(relation, &[from]).await?.pop().unwrap_or(0))
    }

    pub async fn counts<F, T>(&self, relation: Relation<F, T>, from: &[Id<F>]) -> Result<Vec<u64>> {
        let tallies = self.tallies(relation.code, from.iter().map(|id| id.raw()).collect()).await?;
        Ok(tallies.iter().map(|tally| tally.count.unsigned_abs()).collect())
    }

    /// The sequence of `to` in the list of `from`, if it is there.
    pub async fn edge<F, T>(
        &self,
        relation: Relation<F, T>,
        from: Id<F>,
        to: Id<T>,
    ) -> Result<Option<i64>> {
        Ok(self.edges(relation, &[(from, to)]).await?.pop().flatten())
    }

    pub async fn edges<F, T>(
        &self,
        Relation { code: relation, .. }: Relation<F, T>,
        pairs: &[(Id<F>, Id<T>)],
    ) -> Result<Vec<Option<i64>>> {
        let key =
            |(from, to): &(Id<F>, Id<T>)| Key::Edge { relation, from: from.raw(), to: to.raw() };
        let present =
            |rows: &[Row]| Ok(rows.first().filter(|row| row.0 != GONE).map(|row| shared(row.0)));
        let values = self.fetch(pairs.iter().map(key).collect(), present).await?;
        Ok(values.into_iter().map(|value| typed(value).as_deref().copied()).collect())
    }

    /// Up to `limit` entries that come after `after`. A late page costs what the first does.
    pub async fn page<F, T>(
        &self,
        relation: Relation<F, T>,
        from: Id<F>,
        after: Entry<T>,
        limit: u16,
    ) -> Result<Vec<Entry<T>>> {
        Ok(self.pages(relation, &[from], after, limit).await?.pop().unwrap_or_default())
    }

    /// The same page of several lists.
    pub async fn pages<F, T>(
        &self,
        Relation { code: relation, .. }: Relation<F, T>,
        from: &[Id<F>],
        after: Entry<T>,
        limit: u16,
    ) -> Result<Vec<Vec<Entry<T>>>> {
        let after = (after.sequence, after.id.raw());
        let tallies = self.tallies(relation, from.iter().map(|id| id.raw()).collect()).await?;
        let keys =
            from.iter().zip(&tallies).filter(|(_, tally)| tally.count > 0).map(|(from, tally)| {
                Key::Page { relation, from: from.raw(), version: tally.version, after, limit }
            });
        let mut pages = self.fetch(keys.collect(), sorted_page).await?.into_iter();
        let entry = |&(sequence, id): &(i64, i64)| Entry { sequence, id: Id::from_raw(id) };
        let page = |tally: &Tally| {
            let page = if tally.count > 0 { pages.next().flatten() } else { None };
            typed::<Vec<_>>(page).map(|page| page.iter().map(entry).collect()).unwrap_or_default()
        };
        Ok(tallies.iter().map(page).collect())
    }

    /// A whole list, for those whose length has a limit.
    pub async fn list<F, T>(&self, relation: Relation<F, T>, from: Id<F>) -> Result<Vec<Entry<T>>> {
        const STEP: u16 = 2000;
        let mut all = Vec::new();
        loop {
            let page =
                self.page(relation, from, all.last().copied().unwrap_or(Entry::TOP), STEP).await?;
            let last = page.len() < STEP.into();
            all.extend(page);
            if last {
                return Ok(all);
            }
        }
    }

    /// The value under a name that is unique on its shard. One name always holds one type.
    pub async fn name<V>(&self, shard: Shard, name: &str) -> Result<Option<Arc<V>>>
    where
        V: DeserializeOwned + Send + Sync + 'static,
    {
        Ok(self.names(vec![(shard, name.into())]).await?.pop().flatten())
    }

    pub async fn names<V>(&self, names: Vec<(Shard, Box<str>)>) -> Result<Vec<Option<Arc<V>>>>
    where
        V: DeserializeOwned + Send + Sync + 'static,
    {
        let keys = names.into_iter().map(|(shard, name)| Key::Name { shard, name }).collect();
        Ok(self.fetch(keys, json::<V>).await?.into_iter().map(typed).collect())
    }

    /// A shard's ids of one type in the order they were made, for work that visits everything.
    pub async fn scan<T: Object>(&self, after: Id<T>, limit: u16) -> Result<Vec<Id<T>>> {
        let sql = "SELECT local_id, 0, NULL FROM @ WHERE local_id > ? ORDER BY local_id LIMIT ?";
        let select = Statement::new(sql, T::KIND.table).ints([after.local(), limit.into()]);
        let rows = self.0.shards.read(vec![(after.shard(), select)]).await?;
        let mut ids: Vec<_> =
            rows.iter().flatten().map(|row| Id::new(after.shard(), row.0)).collect();
        ids.sort_unstable();
        Ok(ids)
    }

    async fn tallies(&self, relation: u16, from: Vec<i64>) -> Result<Vec<Tally>> {
        let keys = from.into_iter().map(|from| Key::Tally { relation, from }).collect();
        let tally = |rows: &[Row]| {
            Ok(rows.first().map(|row| shared(Tally { count: row.0, version: row.1 })))
        };
        let values = self.fetch(keys, tally).await?;
        Ok(values
            .into_iter()
            .map(|value| typed(value).as_deref().copied().unwrap_or_default())
            .collect())
    }
}

fn shared<V: Send + Sync + 'static>(value: V) -> Arc<dyn std::any::Any + Send + Sync> {
    Arc::new(value)
}

fn typed<V: Send + Sync + 'static>(value: Value) -> Option<Arc<V>> {
    value?.downcast().ok()
}

fn json<V: DeserializeOwned + Send + Sync + 'static>(rows: &[Row]) -> Result<Value> {
    let decode = |row: &Row| serde_json::from_slice::<V>(&row.2).map(shared).map_err(Error::from);
    rows.first().map(decode).transpose()
}

fn sorted_page(rows: &[Row]) -> Result<Value> {
    let mut page: Vec<(i64, i64)> = rows.iter().map(|row| (row.0, row.1)).collect();
    page.sort_unstable_by_key(|&entry| Reverse(entry));
    Ok(Some(shared(page)))
}

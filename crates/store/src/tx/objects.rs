//! Reading and changing objects in a transaction, with their mappings kept in step.

use crate::{Error, Id, Key, Link, Object, Result, Statement, Stored, Tx, object::edited};

impl Tx<'_> {
    /// Reads an object of this shard and locks it until the transaction ends.
    pub fn get<T: Object>(&mut self, id: Id<T>) -> Result<Option<T>> {
        Ok(self.blob(id)?.map(serde_json::from_slice).transpose()?)
    }

    pub fn insert<T: Object>(&mut self, object: T) -> Result<Stored<T>> {
        let blob = serde_json::to_vec(&object)?;
        let insert = Statement::new("INSERT INTO @ (data) VALUES (?)", T::KIND.table);
        let id = Id::new(self.shard, self.execute(insert.bytes(blob.clone()))?);
        self.objects.insert(id.raw(), blob);
        self.wrote(id, &[], &object.links(id))?;
        Ok(Stored::new(id, object))
    }

    /// Replaces an object that exists.
    pub fn put<T: Object>(&mut self, id: Id<T>, object: T) -> Result<Stored<T>> {
        let missing = || Error::Failed(format!("{id} is not in {}", T::KIND.table));
        let stored = self.blob(id)?.ok_or_else(missing)?;
        let before: T = serde_json::from_slice(stored)?;
        let blob = edited(stored, &before, &object)?;
        if blob != stored {
            let update = Statement::new("UPDATE @ SET data = ? WHERE local_id = ?", T::KIND.table);
            self.execute(update.bytes(blob.clone()).ints([id.local()]))?;
            self.objects.insert(id.raw(), blob);
            self.wrote(id, &before.links(id), &object.links(id))?;
        }
        Ok(Stored::new(id, object))
    }

    /// Changes an object, if it exists.
    pub fn update<T: Object>(
        &mut self,
        id: Id<T>,
        change: impl FnOnce(&mut T),
    ) -> Result<Option<Stored<T>>> {
        let Some(mut object) = self.get(id)? else { return Ok(None) };
        change(&mut object);
        self.put(id, object).map(Some)
    }

    /// Removes an object and returns it, if it existed.
    pub fn delete<T: Object>(&mut self, id: Id<T>) -> Result<Option<T>> {
        let Some(object) = self.get(id)? else { return Ok(None) };
        let delete = Statement::new("DELETE FROM @ WHERE local_id = ?", T::KIND.table);
        self.execute(delete.ints([id.local()]))?;
        self.objects.remove(&id.raw());
        self.wrote(id, &object.links(id), &[])?;
        Ok(Some(object))
    }

    fn blob<T: Object>(&mut self, id: Id<T>) -> Result<Option<&[u8]>> {
        if id.cast::<T>().is_none() {
            return Ok(None);
        }
        if !self.objects.contains_key(&id.raw())
            && let Some(row) = self.lock(&Key::object(id))?
        {
            self.objects.insert(id.raw(), row.2);
        }
        Ok(self.objects.get(&id.raw()).map(Vec::as_slice))
    }

    fn wrote<T: Object>(&mut self, id: Id<T>, before: &[Link], after: &[Link]) -> Result<()> {
        self.changed.push(Key::object(id));
        for old in before.iter().filter(|old| after.iter().all(|new| new.row() != old.row())) {
            self.link(old.gone())?;
        }
        after.iter().filter(|new| !before.contains(new)).try_for_each(|new| self.link(*new))
    }
}

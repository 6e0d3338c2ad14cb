//! Values under names that are unique on their shard, or in the directory.

use serde::{Serialize, de::DeserializeOwned};

use crate::{Key, Result, Statement, Tx, object::edited};

impl Tx<'_> {
    /// Of two transactions that find a name free and both set it, one runs again and finds it taken.
    pub fn name<V: DeserializeOwned>(&mut self, name: &str) -> Result<Option<V>> {
        let row = self.lock(&self.name_key(name))?;
        Ok(row.map(|row| serde_json::from_slice(&row.2)).transpose()?)
    }

    /// Sets a name that was found free.
    pub fn claim_name(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        let insert = Statement::new("INSERT INTO @ (data, name) VALUES (?, ?)", "names");
        self.change_name(name, insert.bytes(serde_json::to_vec(value)?))
    }

    /// Sets a name, whether or not it is taken.
    pub fn set_name<V: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        value: &V,
    ) -> Result<()> {
        let Some(row) = self.lock(&self.name_key(name))? else {
            return self.claim_name(name, value);
        };
        let blob = edited(&row.2, &serde_json::from_slice(&row.2)?, value)?;
        let update = Statement::new("UPDATE @ SET data = ? WHERE name = ?", "names");
        self.change_name(name, update.bytes(blob))
    }

    pub fn free_name(&mut self, name: &str) -> Result<()> {
        self.change_name(name, Statement::new("DELETE FROM @ WHERE name = ?", "names"))
    }

    fn change_name(&mut self, name: &str, statement: Statement) -> Result<()> {
        self.execute(statement.bytes(name))?;
        self.changed.push(self.name_key(name));
        Ok(())
    }

    fn name_key(&self, name: &str) -> Key {
        Key::Name { shard: self.shard, name: name.into() }
    }
}

//! Counting a list's rows again.

use crate::{Key, Result, Statement, Time, Tx};

pub(crate) fn length_of(from: i64, relation: u16) -> Statement {
    let sql =
        "SELECT COUNT(*), 0, NULL FROM @ WHERE from_id = ? AND relation = ? AND sequence >= 0";
    Statement::new(sql, "mappings").ints([from, relation.into()])
}

impl Tx<'_> {
    /// A list's stored length and its real one, which is stored in its place if `corrects`.
    pub(crate) fn recount(
        &mut self,
        from: i64,
        relation: u16,
        corrects: bool,
    ) -> Result<(i64, i64)> {
        let key = Key::Tally { relation, from };
        let tally = self.lock(&key)?.map(|row| (row.0, row.1));
        let (counted, version) = tally.unwrap_or_default();
        let length = self.connection.lock(&length_of(from, relation))?.map_or(0, |row| row.0);
        if corrects && counted != length {
            // Pages are cached under versions, and a lost row's version may have been any.
            let values = [length, Time::now().0.max(version + 1), from, relation.into()];
            self.execute(super::mappings::write_tally(tally.is_some()).ints(values))?;
            self.changed.push(key);
        }
        Ok((counted, length))
    }
}

//! What a host says of its replication from the other.

use mysql::{Conn, Row, prelude::Queryable};

use crate::Result;

pub struct Replica(Option<Row>);

impl Replica {
    pub fn of(connection: &mut Conn) -> Result<Self> {
        Ok(Self(connection.query_first("SHOW REPLICA STATUS")?))
    }

    fn field(&self, name: &str) -> String {
        self.0.as_ref().and_then(|row| row.get_opt(name)?.ok()).unwrap_or_default()
    }

    pub fn has_a_source(&self) -> bool {
        self.0.is_some()
    }

    /// Connected to its source, or trying to be.
    pub fn is_listening(&self) -> bool {
        self.has_a_source() && self.field("Replica_IO_Running") != "No"
    }

    pub fn is_receiving(&self) -> bool {
        self.field("Replica_IO_Running") == "Yes"
    }

    pub fn is_applying(&self) -> bool {
        self.field("Replica_SQL_Running") == "Yes"
    }

    pub fn is_running(&self) -> bool {
        self.is_receiving() && self.is_applying()
    }

    /// The GTIDs that it has on disk, applied or not.
    pub fn held(&self) -> String {
        format!("{},{}", self.field("Executed_Gtid_Set"), self.field("Retrieved_Gtid_Set"))
    }

    pub fn receiving_error(&self) -> String {
        self.field("Last_IO_Error")
    }

    pub fn applying_error(&self) -> String {
        self.field("Last_SQL_Error")
    }

    pub fn lag_seconds(&self) -> Option<u32> {
        self.field("Seconds_Behind_Source").parse().ok()
    }
}

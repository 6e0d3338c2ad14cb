//! Knowing an account's own exports. Every site gives out the same ids and an import keeps the
//! dates, so neither can show that a pin here is the one that was exported.

use pinloft_formats::Board;
use pinloft_store::Tx;

use crate::{Error, Member, Result};

impl Member {
    fn origin_name(&self) -> String {
        format!("origin/{}", self.id())
    }

    /// Drawn at the first export.
    pub(super) async fn origin(&self) -> Result<String> {
        let name = self.origin_name();
        let draw = move |tx: &mut Tx<'_>| {
            if let Some(origin) = tx.name(&name)? {
                return Ok::<_, Error>(origin);
            }
            let origin = format!("{:032x}", rand::random::<u128>());
            tx.claim_name(&name, &origin)?;
            Ok(origin)
        };
        self.store().write(self.id().shard(), draw).await
    }

    pub(crate) async fn has_exported(&self, board: &Board) -> Result<bool> {
        let own = self.store().name::<String>(self.id().shard(), &self.origin_name()).await?;
        Ok(own.is_some_and(|own| *own == board.origin))
    }
}

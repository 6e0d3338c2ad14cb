//! `pinloft export`. Its comments are the help text.

use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use pinloft_domain::{ExportTally, Site};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use tokio::{fs::File, io::AsyncWriteExt, sync::mpsc};

use crate::orders::Order;

#[derive(Args, Serialize, Deserialize)]
pub struct Export {
    /// The zip archive to write
    #[arg(value_name = "FILE.zip")]
    file: PathBuf,
    /// Whose boards and pins
    #[arg(long, value_name = "NAME")]
    user: String,
    /// Only this board of theirs, named as in its address
    #[arg(long, value_name = "SLUG")]
    board: Option<String>,
}

impl Export {
    /// A server that carries it out has another working directory.
    pub fn order(self) -> Result<Order> {
        let file = path::absolute(&self.file).context("name a file to export to")?;
        ensure!(!file.is_dir(), "{} is a folder; name a file to export to", file.display());
        Ok(Order::Export(Self { file, ..self }))
    }

    /// An earlier file of that name is replaced only by a whole export.
    pub async fn run(self, site: &Site, progress: &(dyn Fn(String) + Sync)) -> Result<String> {
        let member = site.act_as(&self.user).await?;
        let plan = match &self.board {
            Some(slug) => member.export_board(member.board_at(&self.user, slug).await?.id).await?,
            None => member.export_account().await?,
        };
        let unwritable = || format!("cannot write {}", self.file.display());
        let folder = self.file.parent().with_context(unwritable)?;
        let (file, draft) = NamedTempFile::new_in(folder).with_context(unwritable)?.into_parts();
        let (sender, mut pieces) = mpsc::channel::<Vec<u8>>(4);
        let save = async move {
            let mut file = File::from_std(file);
            while let Some(piece) = pieces.recv().await {
                file.write_all(&piece).await?;
            }
            file.flush().await?;
            file.sync_all().await
        };
        let progress = |tally: ExportTally| progress(format!("{} exported", tally.pins));
        let (tally, saved) = tokio::join!(plan.write(sender, &progress), save);
        saved.with_context(unwritable)?;
        let ExportTally { boards, pins, incomplete } = tally?;
        draft.persist(&self.file).with_context(unwritable)?;
        ensure!(
            incomplete == 0,
            "the export is written, but {incomplete} of its pins lack a file; run `pinloft check`"
        );
        Ok(format!("Exported to {}. Boards: {boards}. Pins: {pins}.", self.file.display()))
    }
}

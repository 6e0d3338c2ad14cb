//! New pins, from an upload or from another pin.

use pinloft_store::{Id, Time, Tx};
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use super::Source;
use crate::{
    Board, BoardView, Error, Member, Pin, PinView, Result, Section, boards::State, ordering,
    pictures::Hold, tasks::Task, text,
};

/// A pin's words. Any of them may be empty.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct PinText {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub alt_text: String,
    /// On a stored pin, `http` or `https`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub link: String,
}

impl PinText {
    /// Pinterest's limits.
    pub fn checked(&self) -> Result<Self> {
        Ok(Self {
            title: text::line("title", &self.title, 100)?,
            description: text::paragraph("description", &self.description, 800)?,
            alt_text: text::paragraph("alt text", &self.alt_text, 500)?,
            link: text::link("link", &self.link)?,
        })
    }
}

#[derive(Debug, Copy, Clone)]
pub struct Destination {
    pub board: Id<Board>,
    pub section: Option<Id<Section>>,
}

impl Member {
    /// `upload` is a [`crate::Site::scratch_file`] that holds a picture or a clip.
    pub async fn create_pin(
        &self,
        upload: TempPath,
        to: Destination,
        text: PinText,
    ) -> Result<PinView> {
        self.destination(to).await?;
        let text = text.checked()?;
        let hold = self.store_upload(upload, to.board.shard()).await?;
        self.write_pin(hold, to, text, None).await
    }

    /// Repins, or copies one's own pin. The new pin has the source's words unless given others.
    pub async fn save_pin(
        &self,
        source: Id<Pin>,
        to: Destination,
        text: Option<PinText>,
    ) -> Result<PinView> {
        let source = self.pin(source).await?;
        self.destination(to).await?;
        let text = text.map_or_else(|| Ok(source.text.clone()), |text| text.checked())?;
        let credit =
            (!source.board.secret).then(|| Source { pin: source.id, author: source.author.id() });
        let hold = self.site.hold(&source.picture, to.board.shard()).await?;
        self.write_pin(hold, to, text, credit).await
    }

    pub(super) async fn destination(&self, to: Destination) -> Result<BoardView> {
        let board = self.open_board(to.board).await?;
        if let Some(section) = to.section {
            self.section(&board, section).await?;
        }
        Ok(board)
    }

    async fn write_pin(
        &self,
        hold: Hold,
        to: Destination,
        text: PinText,
        source: Option<Source>,
    ) -> Result<PinView> {
        let (author, held) = (self.id(), hold.clone());
        let write = move |tx: &mut Tx<'_>| {
            // Again, under the board's lock: developing a picture takes long enough for it to change.
            let open =
                |board: &Board| board.state == State::Live && board.role(Some(author)).may_add();
            let board = tx.get(to.board)?.filter(open).ok_or(Error::NO_BOARD)?;
            let (created, picture) = (Time::now(), held.take_up(tx)?);
            let pin = tx.insert(Pin {
                author,
                board: to.board,
                section: to.section,
                picture,
                text: text.clone(),
                created,
                comments_off: false,
                position: ordering::top(created),
                told: board.facts(),
                source,
                trashed: None,
            })?;
            tx.enqueue(&Task::SettlePins(vec![pin.id]))?;
            Ok::<_, Error>(pin.id)
        };
        let id = self.store().write(to.board.shard(), write).await?;
        hold.confirm(self.store());
        self.pin(id).await
    }
}

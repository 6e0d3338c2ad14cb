//! Changing a pin's words, and whether it takes comments.

use pinloft_store::Id;

use super::Outcome;
use crate::{Destination, Error, Member, Pin, PinText, PinView, Result, text};

/// `None` leaves a field as it is, and an empty text clears it.
#[derive(Default)]
pub struct PinEdit {
    pub title: Option<String>,
    pub description: Option<String>,
    pub alt_text: Option<String>,
    pub link: Option<String>,
    pub comments_off: Option<bool>,
    pub move_to: Option<Destination>,
}

impl PinEdit {
    fn texts(&self) -> [&Option<String>; 4] {
        [&self.title, &self.description, &self.alt_text, &self.link]
    }

    fn apply(&self, to: &mut PinText) -> Result<()> {
        let fields = [&mut to.title, &mut to.description, &mut to.alt_text, &mut to.link];
        fields.into_iter().zip(self.texts()).for_each(|(field, edit)| text::replace(field, edit));
        *to = to.checked()?;
        Ok(())
    }
}

impl Member {
    pub async fn edit_pin(&self, id: Id<Pin>, edit: PinEdit) -> Result<PinView> {
        let pin = self.pin(id).await?;
        let only_moves = edit.move_to.is_some()
            && edit.comments_off.is_none()
            && edit.texts().iter().all(|text| text.is_none());
        if !only_moves && !pin.may_edit() {
            return Err(Error::Forbidden("Only the person who saved a pin can edit it."));
        }
        // Everything is checked before anything is written, so a refused edit changes nothing.
        edit.apply(&mut pin.text.clone())?;
        if let Some(to) = edit.move_to {
            self.move_pins(&[id], to).await?;
        }
        if !only_moves {
            self.site
                .change_pins([(id, edit)], |_, _, pin, edit| {
                    edit.apply(&mut pin.text)?;
                    text::replace(&mut pin.comments_off, &edit.comments_off);
                    Ok(Outcome::Changed)
                })
                .await?;
        }
        self.pin(id).await
    }
}

//! What each operation asks of the site.

use pinloft_domain::*;

use super::{Op, Shelf, cast::Cast, op::WORDS};
use crate::rig::{MONTH, Rig, set_secret};

/// Each pin has a word that it shares, and a hashtag of its own.
fn description(pin: usize, word: usize) -> String {
    format!("w{word} #t{}x{pin}", pin % WORDS)
}

impl Cast {
    pub async fn perform(&mut self, rig: &Rig, me: usize, op: &Op) -> Result<()> {
        let me = &self.member(rig, me).await;
        let (board, pin) =
            (|number: usize| self.boards[number], |number: usize| self.pins[number].0);
        let pins = |numbers: &[usize]| numbers.iter().copied().map(pin).collect::<Vec<_>>();
        let (person, username) =
            (|number: usize| self.people[number].0, |number: usize| &self.people[number].1);
        let next = self.pins.len();
        let text = PinText {
            title: format!("p{next}"),
            description: description(next, next % WORDS),
            ..PinText::default()
        };
        match *op {
            Op::FollowPerson(other, true) => me.follow_person(person(other)).await?,
            Op::FollowPerson(other, false) => me.unfollow_person(person(other)).await?,
            Op::FollowBoard(number, true) => me.follow_board(board(number)).await?,
            Op::FollowBoard(number, false) => me.unfollow_board(board(number)).await?,
            Op::Block(other, block) => me.set_block(username(other), block).await?,
            Op::CreateBoard { secret } => {
                let name = format!("b{}", self.boards.len());
                let new =
                    me.create_board(NewBoard { name, description: "w0".into(), secret }).await?;
                self.boards.push(new.id);
            }
            Op::SetSecret(number, secret) => set_secret(me, board(number), secret).await?,
            Op::MergeBoard { board: from, into } => {
                drop(me.merge_board(board(from), board(into)).await?)
            }
            Op::DeleteBoard(number) => me.delete_board(board(number)).await?,
            Op::RestoreBoard(number) => drop(me.restore_board(board(number)).await?),
            Op::CreateSection { board: on, name } => {
                drop(me.create_section(board(on), &format!("s{name}")).await?)
            }
            Op::MergeSection { board: on, name, into } => {
                let from = self.shelf(me, Shelf(on, Some(name))).await.section.unwrap();
                match self.shelf(me, Shelf(on, into)).await.section {
                    Some(into) => me.merge_section(board(on), from, into).await?,
                    None => me.delete_section(board(on), from).await?,
                }
            }
            Op::Invite { board: to, person } => {
                me.invite_to_board(board(to), username(person)).await?
            }
            Op::Accept(number) => drop(me.accept_invitation(board(number)).await?),
            Op::Remove { board: from, person } => {
                me.remove_member(board(from), username(person)).await?
            }
            Op::Pin { to, picture } => {
                let new =
                    me.create_pin(rig.upload(picture), self.shelf(me, to).await, text).await?;
                self.pins.push((new.id, new.picture.image));
            }
            Op::Repin { pin: source, to } => {
                let new = me.save_pin(pin(source), self.shelf(me, to).await, Some(text)).await?;
                self.pins.push((new.id, new.picture.image));
            }
            Op::Reword { pin: number, word } => {
                let edit =
                    PinEdit { description: Some(description(number, word)), ..PinEdit::default() };
                me.edit_pin(pin(number), edit).await?;
            }
            Op::Move { pins: ref numbers, to } => {
                me.move_pins(&pins(numbers), self.shelf(me, to).await).await?
            }
            Op::Reorder { pin: number, after } => {
                me.reorder_pin(pin(number), after.map(pin)).await?
            }
            Op::DeletePins(ref numbers) => me.delete_pins(&pins(numbers)).await?,
            Op::RestorePin(number) => me.restore_pins(&[pin(number)]).await?,
            Op::Like(number, like) => me.set_like(pin(number), like).await?,
            Op::Comment { pin: on, reply_to, mention } => {
                let mention = mention.map_or("nobody", |person| username(person).as_str());
                let text = format!("c{} @{mention}", self.comments.len());
                let new =
                    me.add_comment(pin(on), reply_to.map(|to| self.comments[to]), &text).await?;
                self.comments.push(new.id);
            }
            Op::DeleteComment(number) => me.delete_comment(self.comments[number]).await?,
            Op::EmptyTrash => me.empty_trash().await?,
            Op::WaitAMonth => rig.try_pass(MONTH).await.map_err(Error::Internal)?,
        }
        Ok(())
    }

    /// A section that cannot be found gets an id that names nothing.
    async fn shelf(&self, me: &Viewer, Shelf(board, name): Shelf) -> Destination {
        let board = self.boards[board];
        let Some(name) = name else { return Destination { board, section: None } };
        let section = async { me.section_at(&me.board(board).await?, &format!("s{name}")).await };
        Destination {
            board,
            section: Some(section.await.map_or(Id::from_raw(0), |found| found.id)),
        }
    }
}

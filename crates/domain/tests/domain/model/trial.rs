//! The site and the model side by side.

use std::collections::BTreeSet;

use pinloft_domain::Error;

use super::{
    Op,
    cast::Cast,
    check::{Demand, disagreements},
    op::Refusal,
    state::Model,
};
use crate::rig::{HOURS, Rig};

pub struct Trial {
    pub rig: Rig,
    pub model: Model,
    cast: Cast,
    /// Pins whose board or section was merged since the outbox was last empty.
    adrift: BTreeSet<usize>,
    /// Shown when the two disagree.
    story: Vec<String>,
}

impl Trial {
    pub async fn new(rig: Rig, people: usize, title: String) -> Self {
        let (cast, model) = (Cast::new(&rig, people).await, Model { people, ..Model::default() });
        rig.settle().await;
        Self { rig, model, cast, adrift: BTreeSet::new(), story: vec![title] }
    }

    /// Both must carry the operation out, or refuse it for the same reason.
    pub async fn act(&mut self, me: usize, op: &Op) {
        let outcome = self.cast.perform(&self.rig, me, op).await;
        self.expect(me, op, outcome);
    }

    /// Has the process die so many steps into an operation and its effects, and says if it did.
    /// The operation must then be whole if it was acknowledged, and else whole or not begun.
    pub async fn act_and_die(&mut self, me: usize, op: &Op, steps: u32) -> bool {
        let cast = self.cast.clone();
        self.rig.life.die_after(steps);
        let outcome = self.cast.perform(&self.rig, me, op).await;
        let _ = self.rig.try_pass(HOURS).await;
        if self.rig.life.spare() {
            self.expect(me, op, outcome);
            return false;
        }
        self.story.push(format!("the process dies {steps} steps into:"));
        self.rig.restart().await;
        if !matches!(outcome, Err(Error::Store(_) | Error::Internal(_))) {
            self.expect(me, op, outcome);
            self.check_secrecy().await;
        } else if matches!(
            op,
            Op::EmptyTrash | Op::WaitAMonth | Op::Move { .. } | Op::DeletePins(_)
        ) {
            self.finish(me, op).await;
        } else {
            self.settle().await;
            if self.disagreements(Demand::Everything).await.is_empty() {
                self.cast = cast;
                self.act(me, op).await;
            } else {
                self.cast.recover(self.rig.site.store()).await;
                self.expect(me, op, Ok(()));
            }
        }
        self.check().await;
        true
    }

    /// An operation on many items is whole only shard by shard, so it is asked for again.
    async fn finish(&mut self, me: usize, op: &Op) {
        self.settle().await;
        match op {
            Op::DeletePins(pins) => {
                for &pin in pins {
                    let _ = self.cast.perform(&self.rig, me, &Op::DeletePins(vec![pin])).await;
                }
            }
            // Where the pins that had moved stand among the rest is then open.
            Op::Move { pins, to } if pins.len() > 1 => {
                self.act(me, op).await;
                for &pin in pins {
                    self.model.boards[to.0].order.remove(pin);
                    self.model.boards[to.0].order.place_anywhere(pin);
                }
                return;
            }
            _ => self.cast.perform(&self.rig, me, op).await.unwrap(),
        }
        self.expect(me, op, Ok(()));
    }

    fn expect(&mut self, me: usize, op: &Op, outcome: Result<(), Error>) {
        self.story.push(format!("u{me} {op:?} -> {outcome:?}"));
        let shelves: Vec<_> = self.model.pins.iter().map(|pin| pin.shelf).collect();
        let outcome = outcome.map_err(|error| match error {
            Error::NotFound(_) => Refusal::Missing,
            Error::Forbidden(_) | Error::Invalid(_) | Error::Conflict(_) => Refusal::NotAllowed,
            _ => panic!("{}", self.story.join("\n")),
        });
        assert_eq!(outcome, self.model.apply(me, op), "{}", self.story.join("\n"));
        if matches!(op, Op::MergeBoard { .. } | Op::MergeSection { .. }) {
            self.adrift.extend(
                (0..shelves.len()).filter(|&pin| shelves[pin] != self.model.pins[pin].shelf),
            );
        }
    }

    /// Whether the outcome rightly depends on what is still in the outbox.
    pub fn needs_settling(&self, op: &Op) -> bool {
        match op {
            Op::Reorder { .. } | Op::EmptyTrash => true,
            Op::Move { pins, .. } | Op::DeletePins(pins) => {
                pins.iter().any(|pin| self.adrift.contains(pin))
            }
            Op::Repin { pin, .. }
            | Op::Reword { pin, .. }
            | Op::Comment { pin, .. }
            | Op::RestorePin(pin)
            | Op::Like(pin, _) => self.adrift.contains(pin),
            Op::DeleteComment(comment) => self.adrift.contains(&self.model.comments[*comment].pin),
            _ => false,
        }
    }

    pub async fn settle(&mut self) {
        self.rig.pass(HOURS).await;
        self.adrift.clear();
    }

    /// With the outbox empty, every answer to every viewer is the model's.
    pub async fn check(&mut self) {
        self.settle().await;
        self.demand(Demand::Everything).await;
    }

    /// Whatever is in the outbox, nobody is shown what the model hides from them.
    pub async fn check_secrecy(&self) {
        self.demand(Demand::Secrecy).await;
    }

    async fn demand(&self, demand: Demand) {
        let found = self.disagreements(demand).await;
        assert!(found.is_empty(), "{}\n\n{}", self.story.join("\n"), found.join("\n"));
    }

    async fn disagreements(&self, demand: Demand) -> Vec<String> {
        Box::pin(disagreements(&self.rig, &self.model, &self.cast, demand)).await
    }
}

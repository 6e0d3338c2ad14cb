//! Seeded random walks, in which many people do many things and the site must agree with the model.

use std::ops::Range;

use pinloft_store::Parcel;
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{
    model::{Op, Trial, choose},
    rig::{BackEnd, HOURS, Rig},
};

crate::on_every_back_end!(
    site_agrees_with_the_model,
    site_agrees_when_tasks_run_late_twice_and_out_of_order,
    site_agrees_when_the_process_keeps_dying,
);
crate::on!(needs_mysql, Mysql, "needs MySQL";
    site_agrees_with_the_model,
    site_agrees_when_tasks_run_late_twice_and_out_of_order,
    site_agrees_when_the_process_keeps_dying
);

const PEOPLE: usize = 6;
const CHECK_EVERY: usize = 20;

/// Each check asks Solr about a hundred questions, so a fleet's walks are shorter.
fn steps(back_end: BackEnd) -> usize {
    if matches!(back_end, BackEnd::Fleet) { 60 } else { 240 }
}

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(seeds) = std::env::var("PINLOFT_TEST_SEEDS") else { return usual };
    let (from, to) = seeds.split_once("..").expect("PINLOFT_TEST_SEEDS is a range such as 0..50");
    from.parse().unwrap()..to.parse().unwrap()
}

async fn begin(rig: Rig, seed: u64) -> (Trial, StdRng) {
    rig.site.reindex(&|_| {}).await.unwrap();
    (Trial::new(rig, PEOPLE, format!("seed {seed}")).await, StdRng::seed_from_u64(seed))
}

async fn site_agrees_with_the_model(back_end: BackEnd) {
    for seed in seeds(0..1) {
        let (mut trial, mut random) = begin(Rig::started(back_end).await, seed).await;
        for step in 1..=steps(back_end) {
            let (me, op) = choose(&trial.model, &mut random);
            if trial.needs_settling(&op) {
                trial.settle().await;
            }
            trial.act(me, &op).await;
            if step % CHECK_EVERY == 0 {
                trial.check().await;
            }
        }
    }
}

async fn site_agrees_when_tasks_run_late_twice_and_out_of_order(back_end: BackEnd) {
    for seed in seeds(1..3) {
        let (mut trial, mut random) = begin(Rig::held(back_end).await, seed).await;
        let mut post = Post { delivered: Vec::new(), random: StdRng::seed_from_u64(seed) };
        for step in 1..=steps(back_end) {
            let (me, op) = choose(&trial.model, &mut random);
            if trial.needs_settling(&op) {
                post.deliver_all(&trial.rig).await;
                trial.settle().await;
            }
            trial.act(me, &op).await;
            let hides =
                matches!(op, Op::SetSecret(_, true) | Op::Remove { .. } | Op::Block(_, true));
            if hides || step % CHECK_EVERY == 0 {
                trial.check_secrecy().await;
            }
            post.deliver_some(&trial.rig, 0.1).await;
            if step % CHECK_EVERY == 0 {
                trial.rig.is_sound().await;
                post.deliver_all(&trial.rig).await;
                trial.check().await;
            }
        }
        trial.rig.is_sound().await;
    }
}

async fn site_agrees_when_the_process_keeps_dying(back_end: BackEnd) {
    for seed in seeds(3..4) {
        let (mut trial, mut random) = begin(Rig::started(back_end).await, seed).await;
        for step in 1..=steps(back_end) / 2 {
            let (me, op) = choose(&trial.model, &mut random);
            trial.settle().await;
            if step % 6 == 0 && trial.model.clone().apply(me, &op).is_ok() {
                trial.act_and_die(me, &op, random.random_range(1..5)).await;
            } else {
                trial.act(me, &op).await;
            }
        }
        trial.check().await;
        trial.rig.is_sound().await;
    }
}

/// The worst post that the outbox allows.
struct Post {
    delivered: Vec<Parcel>,
    random: StdRng,
}

impl Post {
    /// Delivers about this share of what waits, in any order, among repeats of older parcels. Says
    /// whether anything waited.
    async fn deliver_some(&mut self, rig: &Rig, share: f64) -> bool {
        let mut due = rig.due(HOURS).await.unwrap();
        let any_waited = !due.is_empty();
        due.retain(|_| self.random.random_bool(share));
        due.shuffle(&mut self.random);
        for parcel in due {
            rig.deliver(&parcel).await.unwrap();
            self.delivered.push(parcel);
            // Recent ones, since theirs are the effects that later changes have undone.
            let recent = &self.delivered[self.delivered.len().saturating_sub(60)..];
            let repeat = recent.choose(&mut self.random).filter(|_| self.random.random_bool(0.5));
            if let Some(repeat) = repeat {
                rig.deliver(repeat).await.unwrap();
            }
        }
        any_waited
    }

    async fn deliver_all(&mut self, rig: &Rig) {
        while self.deliver_some(rig, 0.8).await {}
    }
}

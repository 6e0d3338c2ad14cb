//! The process dies after each step of each kind of operation, and of its effects.

use crate::{
    model::{Op, Op::*, Shelf, Trial},
    rig::{BackEnd, Rig},
};

crate::on!(sqlite, Sqlite;
    death_at_any_step_of_a_change_to_pins_loses_nothing,
    death_at_any_step_of_a_change_to_boards_loses_nothing,
    death_at_any_step_of_a_change_to_ties_loses_nothing
);
crate::on!(needs_mysql, Mysql, "needs MySQL";
    death_at_any_step_of_a_change_to_pins_loses_nothing,
    death_at_any_step_of_a_change_to_boards_loses_nothing,
    death_at_any_step_of_a_change_to_ties_loses_nothing
);

/// Three people on three shards. u0 has b0 and b3, u1 has b1 and is a member of b0, u2 has b2.
/// p0 is u0's on b0, and p1 is u1's repin of it, moved from b1 to a section of b0.
fn scene() -> Vec<(usize, Op)> {
    let public = || CreateBoard { secret: false };
    vec![
        (0, public()),
        (1, public()),
        (2, public()),
        (0, CreateBoard { secret: true }),
        (0, CreateSection { board: 0, name: 0 }),
        (0, Invite { board: 0, person: 1 }),
        (1, Accept(0)),
        (2, FollowBoard(0, true)),
        (0, FollowPerson(1, true)),
        (0, Pin { to: Shelf(0, None), picture: 0 }),
        (1, Repin { pin: 0, to: Shelf(1, None) }),
        (1, Move { pins: vec![1], to: Shelf(0, Some(0)) }),
        (2, Like(0, true)),
        (2, Comment { pin: 0, reply_to: None, mention: Some(1) }),
    ]
}

/// Plays the script again and again, with each operation dying one step later than in the round
/// before, until none has a step left to die at.
async fn die_at_every_step(back_end: BackEnd, script: &[(usize, Op)]) {
    let (mut can_die, mut deaths) = (vec![true; script.len()], 0);
    for steps in 1.. {
        let Some(last) = can_die.iter().rposition(|&can| can) else { break };
        let mut trial = Trial::new(Rig::held(back_end).await, 3, "the script".into()).await;
        for (me, op) in scene() {
            trial.act(me, &op).await;
        }
        for ((me, op), can_die) in script.iter().zip(&mut can_die).take(last + 1) {
            assert_eq!(trial.model.clone().apply(*me, op), Ok(()), "{op:?}");
            trial.settle().await;
            if *can_die {
                *can_die = trial.act_and_die(*me, op, steps).await;
                deaths += usize::from(*can_die);
            } else {
                trial.act(*me, op).await;
            }
        }
    }
    println!("{deaths} deaths in {} operations", script.len());
    assert!(deaths > 2 * script.len());
}

async fn death_at_any_step_of_a_change_to_pins_loses_nothing(back_end: BackEnd) {
    let script = [
        (1, Pin { to: Shelf(0, None), picture: 2 }),
        (2, Repin { pin: 2, to: Shelf(2, None) }),
        (1, Reword { pin: 1, word: 0 }),
        (0, Reorder { pin: 1, after: Some(0) }),
        (1, Move { pins: vec![1], to: Shelf(1, None) }),
        (1, DeletePins(vec![1])),
        (1, RestorePin(1)),
        (0, DeletePins(vec![0, 2])),
        (0, EmptyTrash),
        (2, DeletePins(vec![3])),
        (2, WaitAMonth),
    ];
    die_at_every_step(back_end, &script).await;
}

async fn death_at_any_step_of_a_change_to_boards_loses_nothing(back_end: BackEnd) {
    let script = [
        (0, SetSecret(0, true)),
        (0, SetSecret(0, false)),
        (0, Remove { board: 0, person: 1 }),
        (0, MergeBoard { board: 0, into: 3 }),
        (0, MergeSection { board: 3, name: 0, into: None }),
        (0, DeleteBoard(3)),
        (0, RestoreBoard(3)),
        (0, CreateBoard { secret: false }),
        (0, DeleteBoard(3)),
        (0, EmptyTrash),
    ];
    die_at_every_step(back_end, &script).await;
}

async fn death_at_any_step_of_a_change_to_ties_loses_nothing(back_end: BackEnd) {
    let script = [
        (2, FollowPerson(1, true)),
        (1, FollowBoard(0, true)),
        (2, FollowBoard(0, false)),
        (2, FollowPerson(1, false)),
        (1, Like(0, true)),
        (2, Like(0, false)),
        (1, Comment { pin: 0, reply_to: Some(0), mention: None }),
        (0, DeleteComment(0)),
        (0, Invite { board: 3, person: 2 }),
        (2, Accept(3)),
        (1, Block(0, true)),
        (1, Block(0, false)),
    ];
    die_at_every_step(back_end, &script).await;
}

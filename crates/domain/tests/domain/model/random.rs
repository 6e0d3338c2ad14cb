//! Choosing the next operation: mostly one that is allowed, and sometimes anything at all.

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::{
    Op, Shelf,
    op::{SECTION_NAMES, WORDS},
    state::Model,
};

/// How often each kind in `propose` is chosen.
const WEIGHTS: [u32; 25] =
    [8, 6, 5, 5, 7, 3, 3, 4, 4, 2, 8, 8, 3, 12, 10, 2, 8, 6, 6, 5, 7, 9, 2, 3, 1];

/// Who acts, and what they do.
pub fn choose(model: &Model, random: &mut StdRng) -> (usize, Op) {
    let kinds: Vec<_> = (0..WEIGHTS.len()).collect();
    loop {
        let kind = *kinds.choose_weighted(random, |&kind| WEIGHTS[kind]).unwrap();
        let may_be_refused = random.random_bool(0.15);
        for _ in 0..60 {
            let me = random.random_range(0..model.people);
            let Some(op) = propose(model, kind, me, random) else { continue };
            if may_be_refused || model.clone().apply(me, &op).is_ok() {
                return (me, op);
            }
        }
    }
}

fn propose(model: &Model, kind: usize, me: usize, random: &mut StdRng) -> Option<Op> {
    let mut below = |count: usize| (count > 0).then(|| random.random_range(0..count));
    let (person, yes, often) = (below(model.people)?, below(2)? == 0, below(4)? > 0);
    let [board, other_board] = [(); 2].map(|()| below(model.boards.len()));
    let [pin, other_pin] = [(); 2].map(|()| below(model.pins.len()));
    let [name, other_name] = [below(SECTION_NAMES)?, below(SECTION_NAMES)?];
    let (comment, word) = (below(model.comments.len()), below(WORDS)?);
    let to = board.map(|board| Shelf(board, yes.then_some(name)));
    let second = other_pin.filter(|_| !often && other_pin != pin);
    let pins = pin.map(|pin| [pin].into_iter().chain(second).collect());
    // Undoing something chosen blindly would seldom find anything to undo.
    let done = |pairs: &std::collections::BTreeSet<(usize, usize)>| {
        pairs.iter().find(|&&(who, _)| who == me).map(|&(_, what)| what)
    };
    Some(match kind {
        0 if often => Op::FollowPerson(person, true),
        0 => Op::FollowPerson(done(&model.followed_people)?, false),
        1 => Op::FollowBoard(board?, often),
        2 => done(&model.blocks).map_or(Op::Block(person, true), |other| Op::Block(other, false)),
        3 => Op::CreateBoard { secret: !often },
        4 => Op::SetSecret(board?, !model.boards[board?].secret),
        5 => Op::MergeBoard { board: board?, into: other_board? },
        6 => Op::DeleteBoard(board?),
        7 => Op::RestoreBoard(board?),
        8 => Op::CreateSection { board: board?, name },
        9 => Op::MergeSection { board: board?, name, into: often.then_some(other_name) },
        10 => Op::Invite { board: board?, person },
        11 => Op::Accept(board?),
        12 => Op::Remove { board: board?, person: *model.boards[board?].members.keys().next()? },
        13 => Op::Pin { to: to?, picture: if often { model.pins.len() } else { word } },
        14 => Op::Repin { pin: pin?, to: to? },
        15 => Op::Reword { pin: pin?, word },
        16 => Op::Move { pins: pins?, to: to? },
        17 => Op::Reorder { pin: pin?, after: other_pin.filter(|_| word > 0 || often) },
        18 => Op::DeletePins(pins?),
        19 => Op::RestorePin(pin?),
        20 if often => Op::Like(pin?, true),
        20 => Op::Like(done(&model.likes)?, false),
        21 => {
            let reply_to = comment.filter(|_| yes);
            let pin = reply_to.map(|to| model.comments[to].pin).or(pin)?;
            Op::Comment { pin, reply_to, mention: (word == 0).then_some(person) }
        }
        22 => Op::DeleteComment(comment?),
        23 => Op::EmptyTrash,
        _ => Op::WaitAMonth,
    })
}

//! A plain model of the site, in one piece of memory, and a way to run the two side by side.
//!
//! People, boards, pins and comments are numbered, and carry their number as their name: `u2`,
//! `b0`, `p17`, `c4`. So an answer from the site can be read without knowing any id.

mod apply;
mod cast;
mod check;
mod op;
mod order;
mod perform;
mod random;
mod state;
mod trial;

pub use self::{
    op::{Op, Shelf},
    random::choose,
    trial::Trial,
};

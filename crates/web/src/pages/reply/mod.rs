//! What a handler answers with: a [`Screen`] to show, a change that is [`Done`], or a [`Problem`].
//! Each travels in the response's extensions to [`Framed`], which knows the reader and renders it.

mod done;
mod frame;
mod notice;
mod problem;
mod screen;

pub use self::{
    done::Done,
    frame::{Framed, referrer},
    notice::{Notice, Undo},
    problem::{MISSING, Problem},
    screen::{Preview, Screen},
};

pub type Result<T, E = Problem> = std::result::Result<T, E>;

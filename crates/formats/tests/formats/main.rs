//! Each format, from files made here in the shape that its writer gives them.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

mod archives;
mod bookmarks;
mod export;
mod fuzzing;
mod gallery_dl;
mod needs_samples;
mod pinry;
mod pinterest;
mod reading;
mod sheets;

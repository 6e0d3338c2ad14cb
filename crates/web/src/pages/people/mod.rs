//! Joining, signing in, and profiles.

pub mod join;
pub mod profile;
pub mod sign_in;
mod tab;

pub use self::tab::Tab;

//! Saving from the web: choosing among a page's pictures, and pinning them.

pub mod choose;
pub mod pin;
pub mod preview;
pub mod tools;

//! The other programs that Pinloft is measured against.

pub mod mysql;
pub mod nginx;
mod pinry;
pub mod vips;

pub use pinry::Pinry;

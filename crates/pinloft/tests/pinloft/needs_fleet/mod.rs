//! What only a fleet promises. A test harms only servers that it started itself, and takes the
//! rest from `$PINLOFT_TEST_FLEET`.

mod bucket;
mod faults;
mod growth;
pub mod stage;
mod statistics;
mod survival;

//! The fleet's rows. Its servers share the cores, so most count round trips and CPU time.

pub mod cold;
pub mod repins;
pub mod scale;
pub mod warm;

use crate::table::Line;

pub fn capacity() -> Line {
    Line {
        yardstick: "Pinterest's 420 web and API servers".into(),
        target: "≤ 0.05".into(),
        ..Line::new("Servers for 22 million monthly users", "", "")
    }
}

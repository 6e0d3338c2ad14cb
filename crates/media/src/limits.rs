//! What is refused outright, and what has to wait for a lane of its own.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Error;

pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// A 200-megapixel phone saves 16,320 × 12,240.
pub const MAX_PIXELS: u64 = 260_000_000;
pub const MAX_SIDE: u32 = 200_000;
pub const MAX_FRAMES: u32 = 10_000;
/// Frames × pixels: 480 frames of 1920 × 1080.
pub const MAX_ANIMATION_PIXELS: u64 = 1_000_000_000;
pub const MAX_CLIP_MINUTES: u32 = 15;
pub(crate) const MAX_WEBP_SIDE: u32 = 16_383;

const ORDINARY_FILE_BYTES: u64 = 64 << 20;
const ORDINARY_PIXELS: u64 = 52_000_000;

/// Ordinary jobs run on every core. The other lanes take one job at a time, so that memory
/// stays bounded and a long job holds up no ordinary one.
#[derive(Copy, Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub(crate) enum Lane {
    Ordinary,
    Huge,
    Clip,
}

/// Why a job ended without a result.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Halt {
    Failed(Error),
    /// Nothing was written, and the job should be sent again in this lane.
    Needs(Lane),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Halt {
        Halt::Failed(error.into())
    }
}

impl Lane {
    pub fn memory_bytes(self) -> u64 {
        match self {
            Lane::Ordinary => 1 << 30,
            Lane::Huge => 6 << 30,
            Lane::Clip => 3 << 30,
        }
    }

    /// Generous, because workers yield the processor to everything else.
    pub fn patience(self) -> Duration {
        Duration::from_mins(match self {
            Lane::Ordinary => 1,
            Lane::Huge => 10,
            Lane::Clip => 60,
        })
    }

    /// Checks a picture's length before it is read into memory.
    pub fn admit_file(self, bytes: u64) -> Result<(), Halt> {
        self.admit_huge(bytes > ORDINARY_FILE_BYTES)
    }

    /// Checks the size that a header claims, before anything is allocated for it.
    pub fn admit(self, (width, height): (u32, u32), frames: u32) -> Result<(), Halt> {
        let pixels = u64::from(width) * u64::from(height);
        let side = width.max(height);
        if pixels == 0 {
            return Err(Error::damaged("the picture has no pixels").into());
        }
        if pixels > MAX_PIXELS || side > MAX_SIDE {
            return Err(Error::TooManyPixels { width, height }.into());
        }
        let total = pixels * u64::from(frames);
        let too_long = frames > MAX_FRAMES || total > MAX_ANIMATION_PIXELS;
        if frames > 1 && (too_long || side > MAX_WEBP_SIDE) {
            return Err(Error::AnimationTooLarge { frames, width, height }.into());
        }
        // A tall picture hardly shrinks, so each of its renditions is another large copy.
        let weight = if side > MAX_WEBP_SIDE { total * 2 } else { total };
        self.admit_huge(weight > ORDINARY_PIXELS)
    }

    fn admit_huge(self, is_huge: bool) -> Result<(), Halt> {
        if is_huge && self == Lane::Ordinary { Err(Halt::Needs(Lane::Huge)) } else { Ok(()) }
    }
}

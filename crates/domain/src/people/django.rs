//! The password hashes of accounts that came from Pinry: `pbkdf2_sha256$ROUNDS$SALT$HASH`. One
//! lasts until its password is changed.

use std::num::NonZero;

use base64::prelude::*;
use ring::pbkdf2::{PBKDF2_HMAC_SHA256, verify};

const MOST_ROUNDS: u32 = 5_000_000;

fn parts(hash: &str) -> Option<(NonZero<u32>, &str, Vec<u8>)> {
    let ["pbkdf2_sha256", rounds, salt, hash] = hash.split('$').collect::<Vec<_>>()[..] else {
        return None;
    };
    let rounds = rounds.parse().ok().filter(|rounds: &NonZero<u32>| rounds.get() <= MOST_ROUNDS)?;
    Some((rounds, salt, BASE64_STANDARD.decode(hash).ok().filter(|hash| hash.len() == 32)?))
}

pub(crate) fn is_djangos(hash: &str) -> bool {
    parts(hash).is_some()
}

/// `None` if the hash is of another kind.
pub(super) fn matches(password: &str, hash: &str) -> Option<bool> {
    let (rounds, salt, hash) = parts(hash)?;
    Some(verify(PBKDF2_HMAC_SHA256, rounds, salt.as_bytes(), password.as_bytes(), &hash).is_ok())
}

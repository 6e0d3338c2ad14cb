//! Random secrets for tokens and links, and the hashes that are stored in their place.

use pinloft_store::Id;
use sha2::{Digest, Sha256};

/// 192 random bits, so a plain hash of one cannot be reversed by guessing.
pub fn generate() -> String {
    hex::encode(rand::random::<[u8; 24]>())
}

/// Comparing hashes also keeps the comparison's timing from telling anything about the secret.
pub fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

/// A secret that says which object it opens.
pub fn join<T>(id: Id<T>, secret: &str) -> String {
    format!("{id}-{secret}")
}

pub fn split<T>(joined: &str) -> Option<(Id<T>, &str)> {
    let (id, secret) = joined.split_once('-')?;
    Some((id.parse().ok()?, secret))
}

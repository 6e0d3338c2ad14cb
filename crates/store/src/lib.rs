//! Sharded storage.

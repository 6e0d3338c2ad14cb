//! 64-bit ids that say where their object lives: `shard (16) | type (10) | local id (38)`.

use std::{cmp::Ordering, fmt, hash, marker::PhantomData, num::ParseIntError, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Object;

const LOCAL_BITS: u32 = 38;
const KIND_BITS: u32 = 10;

/// One database. Shards are numbered below 32,768, so that an id is a positive `i64`.
#[derive(Debug, Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Shard(pub u16);

impl Shard {
    /// The one unsharded database, for what must be unique or global. It holds only names.
    pub const DIRECTORY: Self = Self(u16::MAX);

    /// If a database is named as a shard or a directory is, what goes before that name.
    pub(crate) fn prefix_in(database: &str) -> Option<&str> {
        let numbered = || {
            let (prefix, number) = database.rsplit_once("db")?;
            (number.len() == 5 && number.parse::<u16>().is_ok()).then_some(prefix)
        };
        database.strip_suffix("directory").or_else(numbered)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DIRECTORY => f.write_str("directory"),
            Self(number) => write!(f, "db{number:05}"),
        }
    }
}

/// The type of an id that may name an object of any type.
pub enum Any {}

/// The id of a `T`. One that came from outside may name nothing, or another type; it reads as missing.
pub struct Id<T>(i64, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub const fn from_raw(raw: i64) -> Self {
        Self(raw, PhantomData)
    }

    pub const fn raw(self) -> i64 {
        self.0
    }

    pub fn shard(self) -> Shard {
        // A negative number belongs to no shard that can be opened.
        Shard(u16::try_from(self.0 >> (LOCAL_BITS + KIND_BITS)).unwrap_or(1 << 15))
    }

    pub fn local(self) -> i64 {
        self.0 & ((1 << LOCAL_BITS) - 1)
    }

    pub fn any(self) -> Id<Any> {
        Id::from_raw(self.0)
    }

    /// This id as the id of a `U`, if its type bits say so.
    pub fn cast<U: Object>(self) -> Option<Id<U>> {
        let kind = (self.0 >> LOCAL_BITS) & ((1 << KIND_BITS) - 1);
        (kind == i64::from(U::KIND.code)).then_some(Id::from_raw(self.0))
    }
}

impl<T: Object> Id<T> {
    pub fn new(shard: Shard, local: i64) -> Self {
        let prefix = i64::from(shard.0) << KIND_BITS | i64::from(T::KIND.code);
        Self::from_raw(prefix << LOCAL_BITS | local)
    }
}

// Written out because deriving would demand the same traits of `T`.
impl<T> Copy for Id<T> {}
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}
impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
impl<T> hash::Hash for Id<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(itoa::Buffer::new().format(self.0))
    }
}
impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> FromStr for Id<T> {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::from_raw)
    }
}

/// JSON carries ids as strings, because JavaScript rounds numbers above 2^53.
impl<T> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

impl<'de, T> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;
        impl de::Visitor<'_> for Digits {
            type Value = i64;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an id, as a string of digits")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<i64, E> {
                let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
                // Digits too many for an id are well formed, and name nothing.
                let id = digits.then(|| text.parse().unwrap_or(0));
                id.ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
            }
        }
        deserializer.deserialize_str(Digits).map(Self::from_raw)
    }
}

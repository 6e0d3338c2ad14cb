//! Memcached's meta commands (`doc/protocol.txt` in its source), and our keys and values in them.

use std::io;

use bytes::{Buf, BufMut};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

use crate::{Fill, Key, Lease, Lookup, Row};

const LEASE_SECONDS: u32 = 3;
const VALUE_SECONDS: u32 = 24 * 3600;
/// An item holds a mebibyte by default, with its key and header.
const LARGEST_VALUE: usize = 1_000_000;

/// A key has up to 250 bytes, and no spaces.
pub fn name(site: &str, key: &Key) -> String {
    match key {
        Key::Object { id, .. } => format!("{site}o{id:x}"),
        Key::Tally { relation, from } => format!("{site}t{from:x}.{relation}"),
        Key::Edge { relation, from, to } => format!("{site}e{from:x}.{relation}.{to:x}"),
        Key::Page { relation, from, version, after: (sequence, to), limit } => {
            format!("{site}p{from:x}.{relation}.{version}.{sequence:x}.{to:x}.{limit}")
        }
        Key::Name { shard, name } => {
            format!("{site}n{}.{}", shard.0, hex::encode(Sha256::digest(name.as_bytes())))
        }
    }
}

/// On a miss, `N` leaves a stub. Whoever made it is told `W`, and everyone after them `Z`.
pub fn get(name: &str) -> Vec<u8> {
    format!("mg {name} v f c N{LEASE_SECONDS}\r\n").into()
}

pub fn delete(name: &str) -> Vec<u8> {
    format!("md {name}\r\n").into()
}

/// An item's flags are its epoch plus one; a stub's are zero.
pub fn set(name: &str, Fill { lease: Lease { token, epoch }, rows, .. }: &Fill) -> Vec<u8> {
    let length: usize = rows.iter().map(|row| 24 + row.2.len()).sum();
    if length > LARGEST_VALUE {
        return format!("md {name} C{token}\r\n").into();
    }
    let head = format!("ms {name} {length} C{token} F{} T{VALUE_SECONDS}\r\n", epoch + 1);
    let mut command = Vec::from(head);
    for Row(a, b, data) in rows {
        command.put_i64(*a);
        command.put_i64(*b);
        command.put_u64(data.len() as u64);
        command.extend(data);
    }
    command.extend(b"\r\n");
    command
}

fn rows(mut value: &[u8]) -> Option<Vec<Row>> {
    let mut rows = Vec::new();
    while !value.is_empty() {
        let (a, b) = (value.try_get_i64().ok()?, value.try_get_i64().ok()?);
        let length = value.try_get_u64().ok()?.try_into().ok()?;
        rows.push(Row(a, b, value.split_off(..length)?.into()));
    }
    Some(rows)
}

pub fn sign_in(user: &str, password: &str) -> Vec<u8> {
    format!("set auth 0 0 {}\r\n{user} {password}\r\n", user.len() + 1 + password.len()).into()
}

#[derive(Default)]
pub struct Reply {
    value: Vec<u8>,
    flags: u32,
    cas: Option<u64>,
    someone_has_the_lease: bool,
}

impl Reply {
    pub async fn read(
        from: &mut (impl AsyncBufRead + Unpin),
        line: &mut String,
    ) -> io::Result<Self> {
        line.clear();
        from.read_line(line).await?;
        let (mut words, mut reply) = (line.split_ascii_whitespace(), Self::default());
        match words.next() {
            Some("VA") => {}
            Some("HD" | "NF" | "NS" | "EX" | "EN" | "MN" | "STORED") => return Ok(reply),
            None => return Err(io::ErrorKind::UnexpectedEof.into()),
            Some(_) => return Err(io::Error::other(line.trim())),
        }
        let length = words.next().and_then(|length| length.parse().ok());
        let length: usize = length.ok_or(io::ErrorKind::InvalidData)?;
        for word in words {
            match word.split_at_checked(1) {
                Some(("f", flags)) => reply.flags = flags.parse().unwrap_or(0),
                // Zero is what a server gives when CAS is switched off.
                Some(("c", cas)) => reply.cas = cas.parse().ok().filter(|&cas| cas != 0),
                Some(("Z", _)) => reply.someone_has_the_lease = true,
                _ => {}
            }
        }
        reply.value = vec![0; length + 2];
        from.read_exact(&mut reply.value).await?;
        reply.value.truncate(length);
        Ok(reply)
    }

    pub fn lookup(self, epoch: u32) -> Lookup {
        match (self.flags == epoch + 1).then(|| rows(&self.value)).flatten() {
            Some(rows) => Lookup::Rows(rows),
            None if self.someone_has_the_lease => Lookup::Filling,
            None => Lookup::Miss { lease: self.cas.map(|token| Lease { token, epoch }) },
        }
    }
}

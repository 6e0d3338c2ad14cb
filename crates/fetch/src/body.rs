//! An answer's bytes, unpacked, and held to a size and a deadline.

use std::{io::Write, mem};

use bytes::{Buf, Bytes};
use flate2::write::MultiGzDecoder;
use reqwest::{
    Response,
    header::{CONTENT_ENCODING, CONTENT_TYPE},
};
use tokio::time::{Instant, timeout_at};
use url::Url;

use crate::{Error, request::header};

/// Enough to tell any format by.
const HEAD: usize = 64;

pub struct Body {
    response: Response,
    deadline: Instant,
    most: u64,
    length: u64,
    gzip: Option<Box<MultiGzDecoder<Vec<u8>>>>,
    /// Received, and yet to be unpacked.
    packed: Bytes,
    head: Vec<u8>,
}

impl Body {
    pub(crate) async fn open(
        response: Response,
        most: u64,
        deadline: Instant,
    ) -> Result<Self, Error> {
        if response.content_length().is_some_and(|length| length > most) {
            return Err(Error::TooLarge(most));
        }
        let is_packed = header(&response, CONTENT_ENCODING).to_ascii_lowercase().contains("gzip");
        let gzip = is_packed.then(|| Box::new(MultiGzDecoder::new(Vec::new())));
        let (packed, head) = Default::default();
        let mut body = Self { response, deadline, most, length: 0, gzip, packed, head };
        while body.head.len() < HEAD
            && let Some(chunk) = body.read().await?
        {
            body.head.extend_from_slice(&chunk);
        }
        Ok(body)
    }

    /// The first bytes, until [`Self::chunk`] gives them out.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Error> {
        if self.head.is_empty() {
            self.read().await
        } else {
            Ok(Some(mem::take(&mut self.head).into()))
        }
    }

    /// Servers name types wrongly, so this goes by the bytes: every picture starts with some that
    /// no text holds.
    pub(crate) fn is_text(&self) -> bool {
        let is_binary = |byte: &u8| matches!(byte, 0..=8 | 0x0b | 0x0e..=0x1a | 0x1c..=0x1f);
        encoding_rs::Encoding::for_bom(&self.head).is_some()
            || !self.head.iter().take(HEAD).any(is_binary)
    }

    pub(crate) fn url(&self) -> &Url {
        self.response.url()
    }

    pub(crate) fn content_type(&self) -> String {
        header(&self.response, CONTENT_TYPE)
    }

    async fn read(&mut self) -> Result<Option<Bytes>, Error> {
        let chunk = self.unpack().await?;
        self.length += chunk.as_ref().map_or(0, Bytes::len) as u64;
        if self.length > self.most { Err(Error::TooLarge(self.most)) } else { Ok(chunk) }
    }

    /// A little at a time, since a few bytes can unpack to very many.
    async fn unpack(&mut self) -> Result<Option<Bytes>, Error> {
        let damaged = |_| Error::Unreachable("its compressed answer is damaged".into());
        if self.packed.is_empty() {
            let arrival = timeout_at(self.deadline, self.response.chunk()).await;
            let Some(chunk) = arrival.map_err(|_| Error::TimedOut)?? else {
                let rest = self.gzip.take().map(|gzip| gzip.finish()).transpose();
                return Ok(rest.map_err(damaged)?.map(Bytes::from));
            };
            self.packed = chunk;
        }
        let Some(gzip) = &mut self.gzip else { return Ok(Some(mem::take(&mut self.packed))) };
        let taken = gzip.write(&self.packed).map_err(damaged)?;
        // A decoder that takes nothing has met the end, and what follows is not part of it.
        self.packed.advance(if taken == 0 { self.packed.len() } else { taken });
        Ok(Some(mem::take(gzip.get_mut()).into()))
    }
}

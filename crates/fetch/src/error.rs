//! Why an address could not be read, in words for the person who gave it.

use std::{io, sync::Arc, time::Duration};

use reqwest::StatusCode;

use crate::{address::LONGEST_ADDRESS, request::MOST_REDIRECTS};

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error(
        "That is not a web address. It must start with http or https, and have at most \
         {LONGEST_ADDRESS} characters."
    )]
    BadAddress,
    #[error(
        "{0} is not on the public internet, so it was not asked. The admin can allow it with \
         --allow-fetch."
    )]
    NotPublic(String),
    #[error("The other site could not be read: {0}.")]
    Unreachable(String),
    #[error("The other site took too long to answer.")]
    TimedOut,
    #[error("The address redirects more than {MOST_REDIRECTS} times.")]
    TooManyRedirects,
    #[error("{}", refusal(*.status))]
    Status { status: u16, retry_after: Option<Duration> },
    #[error("What is at that address is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(u64),
    #[error("The address gave a web page, not a picture. The other site may want you to sign in.")]
    NotAPicture,
    /// This machine's own trouble.
    #[error(transparent)]
    Disk(Arc<io::Error>),
}

impl Error {
    /// Whether asking again later may work.
    pub fn is_passing(&self) -> bool {
        matches!(
            self,
            Self::Unreachable(_) | Self::TimedOut | Self::Status { status: 408 | 429 | 500.., .. }
        )
    }
}

fn refusal(status: u16) -> String {
    let reason = StatusCode::from_u16(status).ok().and_then(|code| code.canonical_reason());
    let meaning = match status {
        401 | 403 => "It may want you to sign in",
        404 | 410 => "Nothing is at that address",
        408 | 429 | 500.. => "Try again later",
        _ => "It did not give what was asked for",
    };
    format!("The other site answered {status} ({}). {meaning}.", reason.unwrap_or("an error"))
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Disk(error.into())
    }
}

/// The innermost cause is the one that says what happened, and may be the guard's own refusal.
impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            return Self::TimedOut;
        }
        let error = error.without_url();
        let mut cause: &(dyn std::error::Error + 'static) = &error;
        while let Some(inner) = cause.source() {
            cause = inner;
        }
        cause.downcast_ref().cloned().unwrap_or_else(|| Self::Unreachable(cause.to_string()))
    }
}

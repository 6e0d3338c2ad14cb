//! Why a file could not be developed, in words for the person who uploaded it.

use std::{fmt::Display, io};

use serde::{Deserialize, Serialize};

use crate::{
    MAX_ANIMATION_PIXELS, MAX_CLIP_MINUTES, MAX_FILE_BYTES, MAX_FRAMES, MAX_PIXELS, MAX_SIDE,
    limits::MAX_WEBP_SIDE,
};

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Error {
    #[error("The file is empty.")]
    Empty,
    #[error("The file is a web page, not a picture. Save the picture itself and upload that.")]
    WebPage,
    #[error("SVG files are not accepted, because they can hold scripts. Export it as a PNG.")]
    Svg,
    #[error(
        "The file is not a picture or clip in a supported format: JPEG, PNG, GIF, WebP, AVIF, \
         HEIC, TIFF, BMP, MP4, MOV or WebM."
    )]
    UnknownFormat,
    #[error("The file is larger than the limit of {} MiB.", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error(
        "The picture is too large: {width} × {height} pixels. The limit is {} megapixels, and \
         {MAX_SIDE} pixels on a side.",
        MAX_PIXELS / 1_000_000
    )]
    TooManyPixels { width: u32, height: u32 },
    #[error(
        "The animation is too large: {frames} frames of {width} × {height} pixels. The limit is \
         {MAX_FRAMES} frames, {} megapixels over all frames, and {MAX_WEBP_SIDE} pixels on a side.",
        MAX_ANIMATION_PIXELS / 1_000_000
    )]
    AnimationTooLarge { frames: u32, width: u32, height: u32 },
    #[error("The clip is longer than the limit of {MAX_CLIP_MINUTES} minutes.")]
    ClipTooLong,
    #[error(
        "Clips need ffmpeg, which this server lacks. Its admin can install it, for example with \
         `apt install ffmpeg` or `brew install ffmpeg`."
    )]
    NeedsFfmpeg,
    #[error("The file is damaged, or uses a feature that cannot be read: {0}")]
    Damaged(String),
    #[error("The file could not be read: it crashed the decoder or needs too much memory.")]
    Crashed,
    #[error("The file took too long to read.")]
    Stalled,
    #[error("The server's disk is full.")]
    DiskFull,
    /// The server's own trouble.
    #[error("The server could not process the picture: {0}")]
    Server(String),
}

impl Error {
    /// Whether the upload is to blame, so that sending it again would not help.
    pub fn is_input_fault(&self) -> bool {
        !matches!(self, Error::DiskFull | Error::Server(_))
    }

    pub(crate) fn damaged(cause: impl Display) -> Error {
        Error::Damaged(cause.to_string())
    }

    pub(crate) fn server(cause: impl Display) -> Error {
        Error::Server(cause.to_string())
    }
}

/// Decoders read from memory, so an I/O error is never the upload's fault.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Error::DiskFull,
            _ => Error::server(error),
        }
    }
}

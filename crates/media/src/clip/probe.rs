//! Asks `ffprobe` what a clip holds, and judges whether browsers play it as it is.

use std::{path::Path, time::Duration};

use serde::Deserialize;

use super::ffmpeg::Ffmpeg;
use crate::{Error, Format};

pub(super) struct Probe {
    pub size: (u32, u32),
    /// 0 when the file does not say.
    pub duration_ms: u32,
    container: Format,
    video: Stream,
    audio_codec: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    streams: Vec<Stream>,
    format: Container,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Container {
    duration: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stream {
    codec_type: String,
    codec_name: String,
    pix_fmt: String,
    color_transfer: String,
    width: u32,
    height: u32,
    disposition: Disposition,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Disposition {
    /// Set on cover art.
    attached_pic: u8,
}

impl Probe {
    pub fn of(clip: &Path, container: Format) -> Result<Probe, Error> {
        let json = Ffmpeg::probing(clip, container)
            .args("-of json -show_entries")
            .args(
                "format=duration:stream=codec_type,codec_name,pix_fmt,color_transfer,width,height\
                 :stream_disposition=attached_pic",
            )
            .run()?;
        let Answer { streams, format } = serde_json::from_slice(&json).map_err(Error::server)?;
        let audio = streams.iter().find(|stream| stream.codec_type == "audio");
        let audio_codec = audio.map(|stream| stream.codec_name.clone());
        let video = streams
            .into_iter()
            .find(|stream| stream.codec_type == "video" && stream.disposition.attached_pic == 0)
            .ok_or_else(|| Error::damaged("it holds no video"))?;
        let duration = Duration::try_from_secs_f64(format.duration.parse().unwrap_or(0.0));
        let duration_ms = duration.unwrap_or_default().as_millis().try_into().unwrap_or(u32::MAX);
        Ok(Probe { size: (video.width, video.height), duration_ms, container, video, audio_codec })
    }

    /// VP9 in an MP4 may be rotated, which a WebM cannot record.
    pub fn plays_as_webm(&self) -> bool {
        self.container == Format::WebM
            && matches!(self.video.codec_name.as_str(), "vp8" | "vp9")
            && self.has_plain_pixels()
            && matches!(self.audio_codec.as_deref(), None | Some("opus" | "vorbis"))
    }

    pub fn is_plain_h264(&self) -> bool {
        self.video.codec_name == "h264" && self.has_plain_pixels()
    }

    pub fn sounds_in_mp4(&self) -> bool {
        matches!(self.audio_codec.as_deref(), Some("aac" | "mp3"))
    }

    pub fn is_hdr(&self) -> bool {
        matches!(self.video.color_transfer.as_str(), "smpte2084" | "arib-std-b67")
    }

    fn has_plain_pixels(&self) -> bool {
        matches!(self.video.pix_fmt.as_str(), "yuv420p" | "yuvj420p") && !self.is_hdr()
    }
}

//! Turns a clip into one that browsers play and that holds only its picture and sound.

mod ffmpeg;
mod probe;

use std::path::Path;

use self::{
    ffmpeg::{Ffmpeg, has_filter},
    probe::Probe,
};
use crate::{
    Error, Format, MAX_CLIP_MINUTES,
    limits::{Halt, Lane},
};

const MAX_SECONDS: u32 = MAX_CLIP_MINUTES * 60;
/// Square pixels, at most 1920 on a side, and the even sides that H.264 needs.
const FIT: &str = "scale='trunc(max(2,iw*sar*min(1,1920/max(iw*sar,ih)))/2)*2'\
                   :'trunc(max(2,ih*min(1,1920/max(iw*sar,ih)))/2)*2',setsar=1";
const TONE_MAP: &str = "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,\
                        tonemap=mobius:desat=0,zscale=t=bt709:m=bt709:r=tv";

pub(crate) struct Cleaned {
    pub format: Format,
    pub duration_ms: u32,
    /// The first frame as it is displayed, as a BMP.
    pub poster: Vec<u8>,
}

pub(crate) fn clean(
    original: &Path,
    container: Format,
    output: &Path,
    lane: Lane,
) -> Result<Cleaned, Halt> {
    let probe = Probe::of(original, container)?;
    check_length(&probe)?;
    lane.admit(probe.size, 1)?;
    let format = if probe.plays_as_webm() { Format::WebM } else { Format::Mp4 };
    let keeps_video = format == Format::WebM || probe.is_plain_h264();
    if !keeps_video && lane != Lane::Clip {
        return Err(Halt::Needs(Lane::Clip));
    }

    // One video and one audio stream: phones and action cameras log positions in the others.
    let mut ffmpeg = Ffmpeg::converting(original, container);
    ffmpeg.args("-map 0:V:0 -map 0:a:0? -map_metadata -1 -map_chapters -1");
    // A recording may not state its length. The extra second shows that it was too long.
    ffmpeg.args(&format!("-t {}", MAX_SECONDS + 1));
    if format == Format::WebM {
        ffmpeg.args("-c copy -f webm");
    } else {
        if keeps_video {
            ffmpeg.args("-c:v copy");
        } else {
            let maps_tones = probe.is_hdr() && has_filter("zscale")?;
            ffmpeg.args(&format!("-vf {FIT},{}", if maps_tones { TONE_MAP } else { "null" }));
            ffmpeg.args("-c:v libx264 -preset veryfast -crf 23 -maxrate 8M -bufsize 16M");
            ffmpeg.args("-pix_fmt yuv420p -fpsmax 60 -threads 4");
        }
        ffmpeg.args(if probe.sounds_in_mp4() { "-c:a copy" } else { "-c:a aac -ac 2" });
        // Dashcams and drones write positions into the SEI messages between the frames.
        ffmpeg.args("-bsf:v filter_units=remove_types=6 -movflags +faststart -f mp4");
    }
    ffmpeg.write_to(output).run()?;

    let cleaned = Probe::of(output, format)?;
    check_length(&cleaned)?;
    let poster = Ffmpeg::converting(output, format)
        .args("-map 0:V:0 -frames:v 1 -vf scale='round(iw*sar)':ih")
        .args("-c:v bmp -pix_fmt bgr24 -f image2pipe pipe:1")
        .run()?;
    if poster.is_empty() {
        return Err(Error::damaged("none of its frames can be shown").into());
    }
    Ok(Cleaned { format, duration_ms: cleaned.duration_ms, poster })
}

fn check_length(probe: &Probe) -> Result<(), Error> {
    if probe.duration_ms > MAX_SECONDS * 1000 + 500 { Err(Error::ClipTooLong) } else { Ok(()) }
}

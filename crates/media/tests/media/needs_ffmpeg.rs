//! Clips, and the kinds of AVIF and TIFF that only ffmpeg can make for the tests.

use std::{fs, process::Command};

use image::ImageFormat;
use pinloft_media::{Error, Format, Rendition, Size};

use crate::{fixtures::*, studio::*};

const TWO_SECONDS: &str = "-loop 1 -r 5 -i quarters.png -f lavfi -i sine -t 2";
const PLACE: &str = "+51.5007-000.1246/";

/// Runs ffmpeg in the studio's folder, and returns the file named by its last argument.
fn ffmpeg(studio: &Studio, args: &str) -> Vec<u8> {
    fs::write(studio.path("quarters.png"), saved(quarters(320, 240), ImageFormat::Png)).unwrap();
    fs::write(studio.path("clear.png"), saved(half_clear(64, 64), ImageFormat::Png)).unwrap();
    let mut command = Command::new("ffmpeg");
    command.current_dir(&studio.folder).args(["-nostdin", "-v", "error", "-y"]);
    assert!(command.args(args.split(' ')).status().unwrap().success(), "ffmpeg {args}");
    fs::read(studio.path(args.rsplit(' ').next().unwrap())).unwrap()
}

fn codecs(clip: &Rendition) -> String {
    let args = "-v error -show_entries stream=codec_name -of default=nw=1:nk=1".split(' ');
    let output = Command::new("ffprobe").args(args).arg(&clip.file).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().replace('\n', " ")
}

#[tokio::test]
#[ignore = "needs ffmpeg"]
async fn a_clip_comes_out_playable_with_posters_and_no_location() {
    let studio = Studio::new();
    for (options, original, served, expected_codecs) in [
        ("-pix_fmt yuv420p in.mp4", Format::Mp4, Format::Mp4, "h264 aac"),
        ("-pix_fmt yuv444p in.mp4", Format::Mp4, Format::Mp4, "h264 aac"),
        (
            "-pix_fmt yuv420p -c:a pcm_s16le -timecode 1:0:0:0 in.mov",
            Format::Mov,
            Format::Mp4,
            "h264 aac",
        ),
        ("-c:v mpeg4 -an in.mov", Format::Mov, Format::Mp4, "h264"),
        (
            "-pix_fmt yuv420p -c:v libvpx -c:a libopus in.webm",
            Format::WebM,
            Format::WebM,
            "vp8 opus",
        ),
    ] {
        let tags = format!("-metadata location={PLACE} -metadata:s:v handler_name={PLACE}");
        let bytes = ffmpeg(&studio, &format!("{TWO_SECONDS} {tags} {options}"));
        let developed = studio.develop(&bytes).await.unwrap();
        assert_eq!((developed.format, developed.width, developed.height), (original, 320, 240));
        assert!(developed.duration_ms.unwrap().abs_diff(2000) < 250, "{options}");
        for size in Size::PICTURES {
            assert_colours(&cells(&pixels(rendition(&developed, size)), 2), &QUARTERS, options);
        }
        for clip in [rendition(&developed, Size::Video), &studio.full_size(&bytes).await] {
            assert_eq!((clip.format, codecs(clip).as_str()), (served, expected_codecs));
            assert!(!contains(clip, b"51.5007") && !contains(clip, b"loci"), "{options}");
            let file = fs::read(&clip.file).unwrap();
            let position = |name: &[u8]| file.windows(4).position(|window| window == name);
            assert!(position(b"moov") <= position(b"mdat"), "the index comes first");
        }
    }
}

#[tokio::test]
#[ignore = "needs ffmpeg"]
async fn a_position_hidden_between_the_frames_is_removed() {
    let studio = Studio::new();
    let message = "h264_metadata=sei_user_data=086f3693-b7b3-4f2c-9653-21492feee5b8+51.5007N";
    let bytes = ffmpeg(&studio, &format!("{TWO_SECONDS} -pix_fmt yuv420p -bsf:v {message} in.mp4"));
    assert!(bytes.windows(7).any(|window| window == b"51.5007"));
    assert!(!contains(&studio.full_size(&bytes).await, b"51.5007"));
}

#[tokio::test]
#[ignore = "needs ffmpeg"]
async fn a_clip_filmed_upright_stays_upright() {
    let studio = Studio::new();
    for codec in ["libx264", "mpeg4"] {
        let mut bytes =
            ffmpeg(&studio, &format!("{TWO_SECONDS} -pix_fmt yuv420p -c:v {codec} in.mov"));
        // The track's matrix, as a phone writes it for a quarter turn clockwise.
        let matrix = bytes.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
        let turn = [0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes);
        bytes[matrix..matrix + 20].copy_from_slice(turn.as_flattened());

        // The posters are taken from the cleaned clip, so they show how it plays.
        let developed = studio.develop(&bytes).await.unwrap();
        assert_eq!((developed.width, developed.height), (240, 320));
        let poster = pixels(rendition(&developed, Size::Large));
        assert_colours(&cells(&poster, 2), &[BLUE, RED, YELLOW, GREEN], codec);
    }
}

#[tokio::test]
#[ignore = "needs ffmpeg"]
async fn a_clip_that_cannot_be_used_is_told_why() {
    let studio = Studio::new();
    let long = ffmpeg(&studio, "-loop 1 -r 0.01 -i quarters.png -t 2000 -pix_fmt yuv420p in.mp4");
    assert_eq!(studio.develop(&long).await.unwrap_err(), Error::ClipTooLong);

    let sound = ffmpeg(&studio, "-f lavfi -i sine -t 1 in.mp4");
    assert!(studio.develop(&sound).await.unwrap_err().to_string().contains("no video"));

    let error = studio.develop(&long[..100]).await.unwrap_err();
    assert!(matches!(&error, Error::Damaged(cause) if !cause.contains('/')), "{error}");
}

#[tokio::test]
#[ignore = "needs ffmpeg"]
async fn the_sample_layouts_of_tiff_and_avif_keep_their_colours() {
    let studio = Studio::new();
    let palette = "pal8 -vf split[a][b];[a]palettegen[p];[b][p]paletteuse";
    let tiffs = [palette, "rgb48le", "rgba"].map(|layout| format!("{layout} in.tif"));
    let avifs = ["yuv420p", "yuv422p10le", "yuv444p12le", "gbrp"]
        .map(|layout| format!("{layout} -vf scale=161:121 -cpu-used 8 in.avif"));
    for options in tiffs.iter().chain(&avifs) {
        let bytes = ffmpeg(&studio, &format!("-i quarters.png -pix_fmt {options}"));
        let developed = studio.develop(&bytes).await.unwrap_or_else(|e| panic!("{options}: {e}"));
        assert_colours(&cells(&pixels(rendition(&developed, Size::Large)), 2), &QUARTERS, options);
    }
}

#[tokio::test]
#[ignore = "needs ffmpeg"]
async fn an_animated_avif_keeps_its_frames_and_transparency() {
    let studio = Studio::new();
    let planes = "hue=h=n*90,format=yuva444p,split[c][a];[c]format=yuv444p[c];[a]alphaextract[a]";
    let options = format!("-filter_complex {planes} -map [c] -map [a] -cpu-used 8 in.avif");
    let bytes = ffmpeg(&studio, &format!("-loop 1 -r 4 -t 1 -i clear.png {options}"));
    let developed = studio.develop(&bytes).await.unwrap();
    let shown = frames(rendition(&developed, Size::Tile));
    assert_eq!(shown.len(), 4);
    assert_eq!(shown[0].delay().numer_denom_ms(), (250, 1));
    assert_colours(&cells(shown[0].buffer(), 2), &[RED, WHITE, RED, WHITE], "first frame");
}

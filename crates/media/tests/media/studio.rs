//! A darkroom whose workers are this test program, and ways to look at what it makes.

use std::{
    env,
    ffi::OsString,
    fs,
    io::{Cursor, Write},
    path::PathBuf,
};

use image::{
    AnimationDecoder, Frame, RgbImage, RgbaImage, buffer::ConvertBuffer, codecs::webp::WebPDecoder,
};
use pinloft_media::{Darkroom, Developed, Error, Format, Rendition, Size, run_worker};
use tempfile::{NamedTempFile, TempDir};

/// A test filter that matches no test, and only marks the process as a worker.
const AS_WORKER: &str = "as-a-worker";
/// With more threads, the harness writes among the replies that its test is taking long.
const QUIET: &str = "--test-threads=1";

/// Run by a darkroom, this is its worker. Run as a test, it checks that it can be one.
#[test]
fn test_program_serves_as_a_worker() {
    if env::args().any(|arg| arg == AS_WORKER) {
        run_worker();
        return;
    }
    let runtime = tokio::runtime::Runtime::new().unwrap();
    assert_eq!(runtime.block_on(Studio::new().develop(b"")).unwrap_err(), Error::Empty);
}

pub struct Studio {
    pub darkroom: Darkroom,
    pub folder: TempDir,
}

impl Studio {
    pub fn new() -> Studio {
        Studio::with_prelude("")
    }

    /// Each worker first runs these shell commands in the studio's folder, and adds its process
    /// id to the file `pids`.
    pub fn with_prelude(prelude: &str) -> Studio {
        let folder = TempDir::new().unwrap();
        let script = format!("cd \"$0\"; echo $$ >> pids\n{prelude}\nexec \"$@\"");
        let mut args: Vec<OsString> = vec!["-c".into(), script.into(), folder.path().into()];
        args.push(env::current_exe().unwrap().into());
        args.extend(["test_program_serves_as_a_worker", AS_WORKER, QUIET].map(OsString::from));
        let darkroom = Darkroom::new("/bin/sh".into(), args, folder.path().join("scratch"));
        Studio { darkroom, folder }
    }

    /// The name says JPEG whatever the bytes are, since only the bytes may count.
    pub fn upload(&self, bytes: &[u8]) -> NamedTempFile {
        let mut file = NamedTempFile::with_suffix_in(".jpg", &self.folder).unwrap();
        file.write_all(bytes).unwrap();
        file
    }

    pub async fn develop(&self, bytes: &[u8]) -> Result<Developed, Error> {
        self.darkroom.develop(self.upload(bytes).path()).await
    }

    pub async fn full_size(&self, bytes: &[u8]) -> Rendition {
        self.darkroom.full_size(self.upload(bytes).path()).await.unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn scratch_files(&self) -> usize {
        fs::read_dir(self.path("scratch")).unwrap().count()
    }
}

pub fn rendition(developed: &Developed, size: Size) -> &Rendition {
    let mut found = developed.renditions.iter().filter(|r| r.sizes.contains(&size));
    let first = found.next().unwrap();
    assert!(found.next().is_none(), "{size:?} has two files");
    first
}

/// The first frame, read by another decoder than the one that reads uploads where there is one.
pub fn pixels(rendition: &Rendition) -> RgbaImage {
    let bytes = fs::read(&rendition.file).unwrap();
    let guessed = image::guess_format(&bytes).unwrap();
    assert_eq!(guessed.to_mime_type(), rendition.format.mime());
    if rendition.format != Format::Jpeg {
        return image::load_from_memory(&bytes).unwrap().into_rgba8();
    }
    let jpeg = libjpeg_turbo_rs::decompress_to(&bytes, libjpeg_turbo_rs::PixelFormat::Rgb).unwrap();
    let (width, height) = (jpeg.width.try_into().unwrap(), jpeg.height.try_into().unwrap());
    RgbImage::from_raw(width, height, jpeg.data).unwrap().convert()
}

/// Empty for a still.
pub fn frames(rendition: &Rendition) -> Vec<Frame> {
    let bytes = fs::read(&rendition.file).unwrap();
    match WebPDecoder::new(Cursor::new(bytes)) {
        Ok(mut webp) if webp.has_animation() => {
            webp.set_background_color([0; 4].into()).unwrap();
            webp.into_frames().collect_frames().unwrap()
        }
        _ => Vec::new(),
    }
}

/// The picture over white, averaged into `side` × `side` cells, row by row.
pub fn cells(picture: &RgbaImage, side: u32) -> Vec<[u8; 3]> {
    let mut sums = vec![([0_u64; 3], 0_u64); (side * side) as usize];
    for (x, y, pixel) in picture.enumerate_pixels() {
        let cell = |at: u32, length: u32| (2 * at + 1) * side / (2 * length);
        let index = cell(y, picture.height()) * side + cell(x, picture.width());
        let (sum, count) = &mut sums[index as usize];
        let alpha = u64::from(pixel[3]);
        for channel in 0..3 {
            sum[channel] += u64::from(pixel[channel]) * alpha + 255 * (255 - alpha);
        }
        *count += 255;
    }
    sums.iter().map(|(sum, count)| sum.map(|sum| (sum / count).try_into().unwrap())).collect()
}

#[track_caller]
pub fn assert_colours(found: &[[u8; 3]], expected: &[[u8; 3]], label: &str) {
    assert_eq!(found.len(), expected.len(), "{label}");
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(pairs.all(|(a, b)| a.abs_diff(*b) <= 12), "{label}: {found:?} is not {expected:?}");
}

/// Walks the file's structure, and fails on anything that is not needed to draw it.
pub fn assert_only_pixels(rendition: &Rendition) {
    let bytes = fs::read(&rendition.file).unwrap();
    let word = |at: usize| -> [u8; 4] { bytes[at..at + 4].try_into().unwrap() };
    match rendition.format {
        Format::Jpeg => {
            let mut at = 2;
            while bytes[at + 1] != 0xda {
                assert!([0xe0, 0xdb, 0xc0, 0xc4].contains(&bytes[at + 1]), "{:x}", bytes[at + 1]);
                at += 2 + usize::from(u16::from_be_bytes([bytes[at + 2], bytes[at + 3]]));
            }
            let end = bytes[at..].windows(2).position(|pair| pair == [0xff, 0xd9]).unwrap();
            assert_eq!(at + end + 2, bytes.len());
        }
        Format::WebP => {
            let mut at = 12;
            while at != bytes.len() {
                assert!([b"VP8 ", b"VP8X", b"ALPH", b"ANIM", b"ANMF"].contains(&&word(at)));
                at += 8 + (u32::from_le_bytes(word(at + 4)) as usize).next_multiple_of(2);
            }
        }
        Format::Png => {
            let mut at = 8;
            while at != bytes.len() {
                assert!([b"IHDR", b"IDAT", b"IEND"].contains(&&word(at + 4)));
                at += 12 + u32::from_be_bytes(word(at)) as usize;
            }
        }
        other => panic!("a picture came out as {other}"),
    }
}

pub fn contains(file: &Rendition, needle: &[u8]) -> bool {
    fs::read(&file.file).unwrap().windows(needle.len()).any(|window| window == needle)
}

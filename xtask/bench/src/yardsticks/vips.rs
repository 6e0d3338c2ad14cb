//! libvips on one thread, decoding each picture once and making Pinterest's four renditions.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::Result;
use pinloft_media::Size;
use xtask::{needs::Program, workspace::output};

use crate::process::cpu_time;

pub const VIPS: Program = Program("vips", "Debian's libvips-tools");
pub const THUMBNAIL: Program = Program("vipsthumbnail", VIPS.1);

const LARGEST: &str = "--size 1200x1000000>";
pub const RENDITIONS: [(Size, &str); 4] = [
    (Size::Large, LARGEST),
    (Size::Medium, "--size 600x1000000>"),
    (Size::Landscape, "--size 400x300> --smartcrop centre"),
    (Size::Square, "--size 150x150> --smartcrop centre"),
];

/// Where [`develop`] leaves a rendition.
pub fn rendition(folder: &Path, original: &Path, size: Size) -> PathBuf {
    named(folder, original, &format!("{}.jpg", size.name()))
}

fn named(folder: &Path, original: &Path, extension: &str) -> PathBuf {
    folder.join(original.file_name().unwrap_or_default()).with_extension(extension)
}

/// Returns the CPU time, less what it costs to start the programs.
pub fn develop(originals: &[PathBuf], folder: &Path) -> Result<Duration> {
    let decoded: Vec<_> = originals.iter().map(|original| named(folder, original, "v")).collect();
    let ((), starting) = cpu_time(|| {
        (0..=RENDITIONS.len()).try_for_each(|_| output(&mut thumbnail("--vips-version")?).map(drop))
    })?;
    let ((), working) = cpu_time(|| {
        let mut decode = thumbnail(&format!("{LARGEST} --export-profile srgb"))?;
        output(decode.args(originals).arg("-o").arg(folder.join("%s.v")))?;
        for (size, flags) in RENDITIONS {
            let names = folder.join(format!("%s.{}.jpg[Q=80,strip]", size.name()));
            // The decoded copy is upright but keeps its EXIF tag, and would be turned again.
            output(thumbnail(flags)?.arg("--no-rotate").args(&decoded).arg("-o").arg(names))?;
        }
        Ok(())
    })?;
    Ok(working.saturating_sub(starting))
}

fn thumbnail(flags: &str) -> Result<Command> {
    let mut command = THUMBNAIL.command()?;
    command.env("VIPS_CONCURRENCY", "1").args(flags.split(' '));
    Ok(command)
}

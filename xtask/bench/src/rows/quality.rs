//! How like the original a rendition is, judged against a lossless copy that neither side scaled.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pinloft_media::Size;
use tempfile::TempDir;
use xtask::{
    needs::{FFMPEG, Program},
    workspace::output,
};

use crate::yardsticks::vips::{VIPS, rendition};

pub const CONVERT: Program = Program("convert", "Debian's imagemagick");

/// Two crops may lie half a pixel apart, which SSIM punishes though nobody can see it.
const UNCROPPED: [Size; 2] = [Size::Large, Size::Medium];

/// Below this a rendition is wrong, such as turned on its side, and comparing it means nothing.
const SAME_PICTURE: f64 = 0.7;

/// The mean SSIM of the renditions in each of two folders.
pub fn ssim(originals: &[PathBuf], folders: [&Path; 2]) -> Result<[f64; 2]> {
    let scratch = TempDir::new()?;
    let (srgb, upright) = (scratch.path().join("srgb.v"), scratch.path().join("upright.ppm"));
    let mut sums = [0.0; 2];
    for original in originals {
        let profile = ["srgb", "--embedded", "--input-profile", "srgb"];
        output(VIPS.command()?.arg("icc_transform").args([original, &srgb]).args(profile))?;
        output(VIPS.command()?.arg("autorot").args([&srgb, &upright]))?;
        for size in UNCROPPED {
            for (sum, folder) in sums.iter_mut().zip(folders) {
                *sum += against(&upright, &rendition(folder, original, size))?;
            }
        }
    }
    Ok(sums.map(|sum| sum / (originals.len() * UNCROPPED.len()) as f64))
}

/// The two sides may round a height differently, so each gets a reference of its own size.
fn against(upright: &Path, rendition: &Path) -> Result<f64> {
    let reference = upright.with_file_name("reference.ppm");
    let size = output(CONVERT.command()?.arg(rendition).args(["-format", "%wx%h!", "info:"]))?;
    let resize = ["-filter", "Lanczos", "-resize", size.trim()];
    output(CONVERT.command()?.arg(upright).args(resize).arg(&reference))?;
    let mut ffmpeg = FFMPEG.command()?;
    ffmpeg.arg("-i").arg(rendition).arg("-i").arg(reference).arg("-lavfi");
    let filter = "[0]format=gray[a];[1]format=gray[b];[a][b]ssim=stats_file=-";
    let stats = output(ffmpeg.args([filter, "-f", "null", "-"]))?;
    let all = stats.split_whitespace().find_map(|field| field.strip_prefix("All:"));
    let ssim = all.context("ffmpeg printed no SSIM")?.parse()?;
    ensure!(ssim > SAME_PICTURE, "{} is not its original: SSIM {ssim}", rendition.display());
    Ok(ssim)
}

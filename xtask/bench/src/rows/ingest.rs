//! Making a photograph's renditions, beside libvips: CPU time, bytes and likeness.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use pinloft_media::Format;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use xtask::needs::samples;

use super::quality;
use crate::{
    Bench, pinloft,
    process::cpu_time,
    table::Line,
    timings::{Timings, milliseconds},
    yardsticks::vips::{self, RENDITIONS, rendition},
};

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let large = samples()?.join("images/jpeg-12mp-orientation-6.jpg");
    let photos = fs::read_dir(samples()?.join("photos"))?.map(|entry| Ok(entry?.path()));
    let mut small: Vec<PathBuf> = photos.collect::<Result<_>>()?;
    small.retain(|path| path.extension().is_some_and(|extension| extension == "jpg"));
    small.sort();
    small.truncate(60);
    let large = batch(bench, "12 megapixels", &vec![large; 10], 1)?;
    Ok([large, batch(bench, "640 pixels", &small, 8)?].concat())
}

/// The first `judged` of the photos are compared for likeness.
fn batch(bench: &Bench, name: &str, photos: &[PathBuf], judged: usize) -> Result<Vec<Line>> {
    let (folder, our_files, their_files) = (TempDir::new()?, TempDir::new()?, TempDir::new()?);
    let originals: Vec<_> =
        (0..photos.len()).map(|n| folder.path().join(format!("{n}.jpg"))).collect();
    photos.iter().zip(&originals).try_for_each(|(from, to)| fs::copy(from, to).map(drop))?;
    let (first, waits, our_cpu) = develop(bench, &originals, our_files.path())?;
    let their_cpu = vips::develop(&originals, their_files.path())?;

    let each = |cpu: Duration| format!("{} ms of CPU", milliseconds(cpu / photos.len() as u32));
    let warm = format!("{}, {}", each(our_cpu), waits.waits());
    let speed = (format!("libvips: {}", each(their_cpu)), their_cpu.div_duration_f64(our_cpu));
    let speed = Line::new(format!("Ingest, {name}"), warm, format!("{} ms", milliseconds(first)))
        .at_least(2.0, Some(speed));

    let (ours, theirs) =
        (kilobytes(&originals, our_files.path())?, kilobytes(&originals, their_files.path())?);
    let size = Line::new(format!("Size of the renditions, {name}"), format!("{ours:.1} KB"), "")
        .at_most(1.0, Some((format!("libvips: {theirs:.1} KB"), ours / theirs)));

    let [ours, theirs] =
        quality::ssim(&originals[..judged], [our_files.path(), their_files.path()])?;
    let likeness = Line::new(format!("SSIM of the renditions, {name}"), format!("{ours:.4}"), "")
        .at_least(1.0, Some((format!("libvips: {theirs:.4}"), ours / theirs)));
    Ok(vec![speed, size, likeness])
}

/// The wait for a new worker's first picture, the waits after that, and their CPU time.
fn develop(
    bench: &Bench,
    originals: &[PathBuf],
    folder: &Path,
) -> Result<(Duration, Timings, Duration)> {
    let runtime = Runtime::new()?;
    let _inside = runtime.enter();
    let darkroom = pinloft::darkroom(&bench.options, folder.into())?;
    let one = |original: &PathBuf| {
        let started = Instant::now();
        let developed = runtime.block_on(darkroom.develop(original))?;
        let wait = started.elapsed();
        for (size, _) in RENDITIONS {
            let made = developed.renditions.iter().find(|made| made.sizes.contains(&size));
            let made = made.context("a rendition is missing")?;
            ensure!(made.format == Format::Jpeg, "a rendition is not a JPEG, as libvips's are");
            let kept = rendition(folder, original, size);
            _ = fs::remove_file(&kept);
            fs::hard_link(&made.file, kept)?;
        }
        Ok(wait)
    };
    let first = one(&originals[0])?;
    let (waits, cpu) = cpu_time(|| originals.iter().map(one).collect())?;
    Ok((first, Timings::in_turn(waits), cpu))
}

/// Of one picture's four renditions together, on average.
fn kilobytes(originals: &[PathBuf], folder: &Path) -> Result<f64> {
    let files = |original| RENDITIONS.map(|(size, _)| rendition(folder, original, size));
    let bytes = originals
        .iter()
        .map(PathBuf::as_path)
        .flat_map(files)
        .map(|file| Ok(file.metadata()?.len()));
    Ok(bytes.sum::<Result<u64>>()? as f64 / 1000.0 / originals.len() as f64)
}

//! Finds the frames of an animated AVIF in its sample tables (ISO/IEC 14496-12).

use std::iter;

use heifer::heifer_isobmff::BoxIter;

use crate::MAX_FRAMES;

pub(super) struct Tracks<'a> {
    pub frames: u32,
    colour: Vec<&'a [u8]>,
    alpha: Vec<&'a [u8]>,
    durations_ms: Vec<u32>,
}

pub(super) struct Sample<'a> {
    pub colour: &'a [u8],
    pub alpha: Option<&'a [u8]>,
    pub duration_ms: u32,
}

impl<'a> Tracks<'a> {
    /// `None` for a still, and for an animation too damaged to show more than its still.
    pub fn find(file: &'a [u8]) -> Option<Tracks<'a>> {
        let tracks = || children(child(file, &[b"moov"]).unwrap_or_default(), b"trak");
        let is_alpha = |track: &&[u8]| child(track, &[b"tref", b"auxl"]).is_some();
        let colour = tracks().find(|track| !is_alpha(track))?;
        Some(Tracks {
            frames: table(colour, b"stsz")?.nth(1)?,
            colour: samples(file, colour).filter(|samples| !samples.is_empty())?,
            alpha: tracks().find(is_alpha).map_or(Some(Vec::new()), |t| samples(file, t))?,
            durations_ms: durations_ms(colour)?,
        })
    }

    pub fn samples(self) -> impl Iterator<Item = Sample<'a>> {
        let mut alpha = self.alpha.into_iter();
        let timed = self.colour.into_iter().zip(self.durations_ms).take(self.frames as usize);
        timed.map(move |(colour, duration_ms)| Sample { colour, alpha: alpha.next(), duration_ms })
    }
}

fn samples<'a>(file: &'a [u8], track: &[u8]) -> Option<Vec<&'a [u8]>> {
    let mut sizes = table(track, b"stsz")?;
    let (common_size, count) = (sizes.next()?, sizes.next()?.min(MAX_FRAMES));
    let mut sizes = sizes.chain(iter::repeat(common_size)).take(count as usize);
    // Files within the size limit leave the upper half of a 64-bit offset empty.
    let offsets: Vec<u32> = match table(track, b"stco") {
        Some(narrow) => narrow.skip(1).collect(),
        None => table(track, b"co64")?.skip(2).step_by(2).collect(),
    };
    let runs: Vec<u32> = table(track, b"stsc")?.skip(1).collect();
    let mut runs = runs.as_chunks::<3>().0.iter().peekable();

    let (mut samples, mut per_chunk) = (Vec::new(), 0);
    for (chunk, offset) in (1..).zip(offsets) {
        if let Some([_, count, _]) = runs.next_if(|[first_chunk, ..]| *first_chunk == chunk) {
            per_chunk = *count as usize;
        }
        let mut rest = file.get(offset as usize..)?;
        for size in sizes.by_ref().take(per_chunk) {
            samples.push(rest.split_off(..size as usize)?);
        }
    }
    Some(samples)
}

fn durations_ms(track: &[u8]) -> Option<Vec<u32>> {
    let header = child(track, &[b"mdia", b"mdhd"])?;
    // Version 1 has 64-bit dates before the time scale.
    let per_second = u64::from(words(header).nth(if *header.first()? == 1 { 5 } else { 3 })?);
    let runs: Vec<u32> = table(track, b"stts")?.skip(1).collect();
    let runs = runs.as_chunks::<2>().0.iter();
    runs.flat_map(|&[count, ticks]| iter::repeat_n(u64::from(ticks), count as usize))
        .take(MAX_FRAMES as usize)
        .map(|ticks| (ticks * 1000).checked_div(per_second)?.try_into().ok())
        .collect()
}

/// The numbers in one of a track's sample tables, after its version.
fn table<'a>(track: &'a [u8], name: &[u8; 4]) -> Option<impl Iterator<Item = u32> + use<'a>> {
    Some(words(child(track, &[b"mdia", b"minf", b"stbl", name])?).skip(1))
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|word| u32::from_be_bytes(*word))
}

fn child<'a>(parent: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(parent, |parent, name| children(parent, name).next())
}

fn children<'a>(parent: &'a [u8], name: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let boxes = BoxIter::new(parent).map_while(Result::ok);
    boxes.filter(move |found| found.header.box_type.0 == *name).map(|found| found.content)
}

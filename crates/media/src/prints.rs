//! Makes every wanted size of one frame, each from the cheapest larger copy that will do.

use crate::{
    Error, Size,
    colour::ToSrgb,
    decode::Frame,
    orientation::Orientation,
    raster::Raster,
    resize::{crop, shrink},
    size::master_size,
};

/// One file to make, shared by the sizes that come out identical.
pub(crate) struct Print {
    /// The first size wanted, which names the file.
    pub size: Size,
    pub sizes: Vec<Size>,
    pub dimensions: (u32, u32),
    pub moves: bool,
}

/// How the stored frames of one picture become its prints.
pub(crate) struct Plan {
    pub displayed: (u32, u32),
    pub prints: Vec<Print>,
    orientation: Orientation,
    to_srgb: ToSrgb,
    master: (u32, u32),
}

impl Plan {
    /// `sizes` come largest first.
    pub fn new(
        stored: (u32, u32),
        orientation: Orientation,
        to_srgb: ToSrgb,
        sizes: &[Size],
        animated: bool,
    ) -> Plan {
        let displayed = orientation.turn_size(stored);
        let mut prints: Vec<Print> = Vec::new();
        for &size in sizes {
            let dimensions = size.dimensions(displayed.0, displayed.1);
            let moves = animated && !size.is_cropped();
            match prints.iter_mut().find(|p| (p.dimensions, p.moves) == (dimensions, moves)) {
                Some(same) => same.sizes.push(size),
                None => prints.push(Print { size, sizes: vec![size], dimensions, moves }),
            }
        }
        Plan { displayed, prints, orientation, to_srgb, master: master_size(displayed, sizes) }
    }

    /// The frame upright and in sRGB. Shrinking comes first, which makes the other steps cheap.
    pub fn master(&self, frame: Frame) -> Result<Raster, Error> {
        let size = self.orientation.turn_size(self.master);
        let mut raster = frame.pixels;
        if raster.size() != size {
            raster = shrink(&raster, size)?;
        }
        self.to_srgb.convert(self.orientation.turn(raster))
    }

    /// Hands `take` the pixels of each print that is `wanted`.
    pub fn print(
        &self,
        master: &Raster,
        wanted: impl Fn(&Print) -> bool,
        mut take: impl FnMut(&Print, &Raster) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut smaller: Vec<Raster> = Vec::new();
        for print in self.prints.iter().filter(|print| wanted(print)) {
            // With twice the pixels needed, shrinking again loses nothing visible.
            let needed = print.size.uncropped(self.displayed);
            let ample = |copy: &&Raster| copy.width >= needed.0 * 2 && copy.height >= needed.1;
            let source = smaller.iter().rfind(ample).unwrap_or(master);
            if print.dimensions == master.size() {
                take(print, master)?;
            } else if print.size.is_cropped() {
                take(print, &crop(source, self.displayed, print.dimensions)?)?;
            } else {
                let raster = shrink(source, print.dimensions)?;
                take(print, &raster)?;
                smaller.push(raster);
            }
        }
        Ok(())
    }
}

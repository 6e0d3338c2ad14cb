//! Decodes the AV1 pictures inside an AVIF to RGBA.

use heifer::{
    Image,
    color::{ColorParams, frame_to_rgba},
    heifer_hevc_dec::recon::Frame,
};
use re_rav1d::{Decoder, PixelLayout, PlanarImageComponent as Plane, Settings, pixel::YUVRange};

use crate::{Error, colour::Cicp};

pub(super) struct Av1 {
    decoder: Decoder,
    /// The colour space that the stream names, once a picture has been decoded.
    pub cicp: Option<Cicp>,
}

impl Av1 {
    /// Refuses pictures with more pixels than the `admitted` size, which only the container
    /// claimed. Encoders may pad to a multiple of 64.
    pub fn new(admitted: (u32, u32)) -> Result<Av1, Error> {
        let padded = |side: u32| side.saturating_add(64);
        let mut settings = Settings::new();
        settings.set_n_threads(1);
        settings.set_max_frame_delay(1);
        settings.set_all_layers(false);
        settings.set_frame_size_limit(padded(admitted.0).saturating_mul(padded(admitted.1)));
        Ok(Av1 { decoder: Decoder::with_settings(&settings).map_err(Error::server)?, cicp: None })
    }

    /// `params` are the container's, which override the stream's.
    pub fn decode(&mut self, data: &[u8], params: Option<ColorParams>) -> Result<Image, Error> {
        if data.is_empty() {
            return Err(Error::damaged("a picture has no data"));
        }
        self.decoder.send_data(data.to_vec(), None, None, None).map_err(Error::damaged)?;
        let picture = self.decoder.get_picture().map_err(Error::damaged)?;
        self.cicp = Some(Cicp {
            primaries: picture.color_primaries() as u16,
            transfer: picture.transfer_characteristic() as u16,
        });
        let params = params.unwrap_or(ColorParams {
            matrix: picture.matrix_coefficients() as u16,
            full_range: picture.color_range() == YUVRange::Full,
        });
        Ok(frame_to_rgba(&planes(&picture), params))
    }
}

/// AV1 and HEVC share their YCbCr layouts, so the HEIC library converts both.
fn planes(picture: &re_rav1d::Picture) -> Frame {
    let (width, height) = (picture.width(), picture.height());
    let (chroma_format, chroma) = match picture.pixel_layout() {
        PixelLayout::I400 => (0, (0, 0)),
        PixelLayout::I420 => (1, (width.div_ceil(2), height.div_ceil(2))),
        PixelLayout::I422 => (2, (width.div_ceil(2), height)),
        PixelLayout::I444 => (3, (width, height)),
    };
    // The conversion infers subsampling from the planes' sizes, so odd sides are padded.
    let padded =
        |side: u32, chroma: u32| if (1..side).contains(&chroma) { chroma * 2 } else { side };
    let luma = (padded(width, chroma.0), padded(height, chroma.1));
    let depth = u8::try_from(picture.bit_depth()).unwrap_or(8);
    Frame {
        widths: [luma.0, chroma.0, chroma.0],
        heights: [luma.1, chroma.1, chroma.1],
        planes: [(Plane::Y, luma), (Plane::U, chroma), (Plane::V, chroma)]
            .map(|(plane, size)| samples(picture, plane, size)),
        bit_depth: [depth; 2],
        chroma_format,
        full_range: false,
        matrix_coeffs: 0,
    }
}

fn samples(picture: &re_rav1d::Picture, plane: Plane, (width, height): (u32, u32)) -> Vec<u16> {
    let (width, height) = (width as usize, height as usize);
    let mut samples = vec![0; width * height];
    if samples.is_empty() {
        return samples;
    }
    let bytes = picture.plane(plane);
    let rows = bytes.chunks_exact(picture.stride(plane) as usize);
    for (to, from) in samples.chunks_exact_mut(width).zip(rows) {
        if picture.bit_depth() == 8 {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = u16::from(*from));
        } else {
            let wide = from.as_chunks().0;
            to.iter_mut().zip(wide).for_each(|(to, from)| *to = u16::from_ne_bytes(*from));
        }
    }
    samples
}

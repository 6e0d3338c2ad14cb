//! Tone-maps HDR pictures (PQ and HLG, ITU-R BT.2100) to sRGB.

use moxcms::ColorProfile;

use super::Cicp;

const PQ: u16 = 16;
const HLG: u16 = 18;
/// The brightness of paper in an HDR picture, in cd/m² (ITU-R BT.2408).
const WHITE_NITS: f32 = 203.0;
/// Light up to this share of white is kept as it is. Everything brighter shares what is left.
const KNEE: f32 = 0.5;
const LEVELS: u16 = 4095;

pub(crate) struct ToneMap {
    /// The light of each sample value, where 1 is white.
    light: Vec<f32>,
    to_srgb_primaries: [[f32; 3]; 3],
    /// The sRGB value of each of `LEVELS` steps of light.
    encoded: Vec<u8>,
}

impl ToneMap {
    pub fn is_needed(cicp: &Cicp) -> bool {
        matches!(cicp.transfer, PQ | HLG)
    }

    /// For samples that run from 0 to `max`.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "all in range")]
    pub fn new(cicp: Cicp, max: u16) -> ToneMap {
        let nits = if cicp.transfer == PQ { pq_nits } else { hlg_nits };
        let steps = |max: u16| (0..=max).map(move |step| f32::from(step) / f32::from(max));
        let source = cicp.profile().unwrap_or_else(ColorProfile::new_bt2020);
        let matrix = source.transform_matrix(&ColorProfile::new_srgb());
        ToneMap {
            light: steps(max).map(|signal| nits(signal) / WHITE_NITS).collect(),
            to_srgb_primaries: matrix.v.map(|row| row.map(|value| value as f32)),
            encoded: steps(LEVELS).map(|light| (srgb(light) * 255.0).round() as u8).collect(),
        }
    }

    /// Converts RGBA samples to eight bits of sRGB.
    pub fn apply(&self, rgba: &[u16]) -> Vec<u8> {
        rgba.as_chunks().0.iter().flat_map(|pixel| self.pixel(*pixel)).collect()
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "all in range")]
    fn pixel(&self, [colour @ .., alpha]: [u16; 4]) -> [u8; 4] {
        let [r, g, b] = colour.map(|v| self.light.get(usize::from(v)).copied().unwrap_or(1.0));
        let light = self.to_srgb_primaries.map(|[x, y, z]| (x * r + y * g + z * b).max(0.0));
        // Dimming all three channels by the brightest keeps the hue.
        let peak = light.into_iter().fold(0.0, f32::max);
        let gain = if peak > KNEE { roll_off(peak) / peak } else { 1.0 };
        let [r, g, b] = light.map(|light| {
            let step = (light * gain * f32::from(LEVELS) + 0.5) as usize;
            self.encoded.get(step).copied().unwrap_or(u8::MAX)
        });
        [r, g, b, (usize::from(alpha) * 255 / (self.light.len() - 1)) as u8]
    }
}

/// Leaves the knee at a slope of one, and never quite reaches white.
fn roll_off(light: f32) -> f32 {
    let excess = (light - KNEE) / (1.0 - KNEE);
    KNEE + (1.0 - KNEE) * excess / (1.0 + excess)
}

fn pq_nits(signal: f32) -> f32 {
    let power = signal.powf(32.0 / 2523.0);
    let ratio = (power - 107.0 / 128.0).max(0.0) / (2413.0 / 128.0 - 2392.0 / 128.0 * power);
    10_000.0 * ratio.powf(16_384.0 / 2610.0)
}

/// On the 1,000 cd/m² reference display, with its system gamma applied to each channel.
fn hlg_nits(signal: f32) -> f32 {
    let scene = if signal <= 0.5 {
        signal * signal / 3.0
    } else {
        (((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0
    };
    1000.0 * scene.powf(1.2)
}

fn srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

//! The colours of a batch at every lightness, and the mixing of colours in integer arithmetic.

use super::Target;
use crate::{ColourScale, Rgba};
use glam::Vec3;
use std::hint::select_unpredictable;

/// The share of its strongest channel that a colour keeps in its darkest shade.
const DARKEST_SHADE: f32 = 0.34;

/// A colour with its channels 16 bits apart, so that one multiplication scales all three.
#[derive(Clone, Copy)]
pub(super) struct WideColour(u64);

impl WideColour {
    const CHANNELS: u64 = 0x00ff_00ff_00ff;
    const WHITE: Self = Self(Self::CHANNELS);

    /// Moves green past red and blue, which are already far enough apart.
    #[inline(always)]
    pub fn new(colour: Rgba) -> Self {
        let word = u64::from(u32::from_le_bytes(colour) & 0x00ff_ffff);
        Self((word | word << 24) & Self::CHANNELS)
    }

    /// The opaque mixture that has `weight` 256ths of the other colour.
    #[inline(always)]
    pub fn mix(self, other: Self, weight: u32) -> Rgba {
        const HALVES: u64 = 0x0080_0080_0080;
        const OPAQUE: u32 = 0xff00_0000;

        let sum = self.0 * u64::from(256 - weight) + other.0 * u64::from(weight) + HALVES;
        let mixed = sum >> 8 & Self::CHANNELS;
        ((mixed | mixed >> 24) as u32 | OPAQUE).to_le_bytes()
    }
}

/// The colour and the darkest shade of every colour index.
pub(super) struct Shades([[WideColour; 2]; 256]);

impl Shades {
    /// Colours for a painter that wants only the depths.
    pub const BLACK: Self = Self([[WideColour(0); 2]; 256]);

    pub fn new(colour_scale: &ColourScale, target: &Target) -> Self {
        let colours = colour_scale.lookup_table(target.run, target.is_dark_theme);
        let mut shades = Self::BLACK;
        let mut first = 0;
        // Most of a table is one colour, over and over.
        for same in colours.chunk_by(|a, b| a == b) {
            let pair = [same[0], darkest_shade(same[0])].map(WideColour::new);
            shades.0[first..first + same.len()].fill(pair);
            first += same.len();
        }
        shades
    }

    pub fn colour(&self, colour_index: u8) -> Rgba {
        self.lit(colour_index, 0)
    }

    /// A colour at a `lightness` that is given in 256ths.
    #[inline(always)]
    pub fn lit(&self, colour_index: u8, lightness: i32) -> Rgba {
        let [colour, darkest] = self.0[usize::from(colour_index)];
        let extreme = select_unpredictable(lightness < 0, darkest, WideColour::WHITE);
        colour.mix(extreme, lightness.unsigned_abs().min(256))
    }
}

/// A colour at a lightness of −1. Light in a shadow has bounced off the material several times,
/// so the shade is more saturated than the colour, and pale colours do not turn grey.
/// `web/webgl/meshes.glsl` has the same formula.
fn darkest_shade(colour: Rgba) -> Rgba {
    let [red, green, blue, opacity] = colour;
    let channels = Vec3::new(red.into(), green.into(), blue.into());
    let hue = channels / channels.max_element().max(1.0);
    let shade = DARKEST_SHADE * channels * hue * hue + 0.5;
    [shade.x as u8, shade.y as u8, shade.z as u8, opacity]
}

//! The colours of a batch at every lightness, and the mixing of colours in integer arithmetic.

use crate::{ColourScale, LookupTable, Rgba};
use glam::Vec3;
use std::cell::OnceCell;
use std::hint::select_unpredictable;

/// The share of its strongest channel that a colour keeps in its darkest shade.
const DARKEST_SHADE: f32 = 0.34;

/// The opaque mixture of two colours that has `weight` 256ths of the second.
#[inline(always)]
pub(super) fn mix(first: Rgba, second: Rgba, weight: u32) -> Rgba {
    // Red and blue are far enough apart in the word to be scaled by one multiplication.
    const RED_AND_BLUE: u32 = 0x00ff_00ff;
    const GREEN: u32 = 0x0000_ff00;
    const HALVES: u32 = 0x0080_8080;
    const OPAQUE: u32 = 0xff00_0000;

    // The differences wrap round if they are negative, and the sum wraps back.
    let mixed = |mask: u32| {
        let from = u32::from_le_bytes(first) & mask;
        let change = (u32::from_le_bytes(second) & mask).wrapping_sub(from).wrapping_mul(weight);
        (from << 8 | HALVES & mask).wrapping_add(change) >> 8 & mask
    };
    (mixed(RED_AND_BLUE) | mixed(GREEN) | OPAQUE).to_le_bytes()
}

/// The colours of a colour scale at every lightness.
pub(super) struct Shades {
    pub colours: LookupTable,
    darkest: LookupTable,
    /// The ramp of each colour of a discrete scale, which is made when it is first needed.
    ramps: Vec<OnceCell<Box<LookupTable>>>,
}

impl Shades {
    pub fn new(colour_scale: &ColourScale, run: usize, is_dark_theme: bool) -> Self {
        let colours = colour_scale.lookup_table(run, is_dark_theme);
        let mut darkest = colours;
        // Most of a table is one colour, over and over.
        for same in darkest.chunk_by_mut(|a, b| a == b) {
            same.fill(darkest_shade(same[0]));
        }
        let ramp_count = match colour_scale {
            ColourScale::Paints(paints) if !colour_scale.is_continuous() => paints.len(),
            _ => 0,
        };
        Self { colours, darkest, ramps: vec![OnceCell::new(); ramp_count] }
    }

    /// A colour at a `lightness` that is given in 256ths.
    #[inline(always)]
    pub fn lit(&self, colour_index: u8, lightness: i32) -> Rgba {
        let index = usize::from(colour_index);
        let extreme = select_unpredictable(lightness < 0, self.darkest[index], [u8::MAX; 4]);
        mix(self.colours[index], extreme, lightness.unsigned_abs().min(256))
    }

    /// One colour of a discrete scale at every lightness. The table's index is a signed byte, which
    /// is the lightness in 128ths.
    #[inline]
    pub fn ramp(&self, colour_index: u8) -> Option<&LookupTable> {
        let entry = |index: usize| self.lit(colour_index, 2 * i32::from(index as i8) + 1);
        let ramp = self.ramps.get(usize::from(colour_index))?;
        Some(ramp.get_or_init(|| Box::new(std::array::from_fn(entry))))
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

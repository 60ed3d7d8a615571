//! Many shaded discs of one size, each with its own colour. This is how particles are drawn.

use super::{Colour, Paint};
use glam::Vec2;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// The shade of a bead that a colour map does not apply to.
pub const NO_SHADE: u8 = 255;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ColourMap {
    /// From dark blue through pink to yellow.
    Warmth,
    /// From violet through green to yellow.
    Depth,
    /// Its two ends meet, as those of an angle do.
    Wheel,
}

impl ColourMap {
    /// The shade at a `share` of the way along a map. What lies beyond an end gets that end's.
    pub fn shade(share: f64) -> u8 {
        (share.clamp(0.0, 1.0) * f64::from(NO_SHADE - 1) + 0.5) as u8
    }

    /// Even steps along a map, for its legend.
    pub fn ramp() -> [u8; 9] {
        std::array::from_fn(|step| Self::shade(step as f64 / 8.0))
    }

    pub fn rgb(self, shade: u8) -> [u8; 3] {
        let share = f64::from(shade) / f64::from(NO_SHADE - 1);
        // The very darkest and lightest would be lost against one of the two themes.
        let inner = 0.21 + 0.71 * share;
        match self {
            Self::Warmth => colorous::PLASMA.eval_continuous(inner),
            Self::Depth => colorous::VIRIDIS.eval_continuous(inner),
            Self::Wheel => colorous::RAINBOW.eval_continuous(share),
        }
        .into_array()
    }
}

/// What a bead's shade stands for.
#[derive(Debug, Clone, PartialEq)]
pub enum Shading {
    /// A place in this list.
    Paints(Vec<Paint>),
    Map(ColourMap),
}

impl Shading {
    /// From all of one colour, through the stage's own, to all of another.
    pub fn diverging(low: Colour, high: Colour) -> Self {
        Self::graded(&|share| if share < 0.5 { low } else { high }.tint((2.0 * share - 1.0).abs()))
    }

    /// Like a map, but it follows the theme: a paint for each share from 0 to 1.
    pub fn graded(paint: &dyn Fn(f64) -> Paint) -> Self {
        let share = |shade| f64::from(shade) / f64::from(NO_SHADE - 1);
        Self::Paints((0..NO_SHADE).map(|shade| paint(share(shade))).collect())
    }

    /// Whether neighbouring shades look alike.
    pub fn is_gradual(&self) -> bool {
        !matches!(self, Self::Paints(paints) if paints.len() < NO_SHADE.into())
    }

    /// A paint that follows the theme, or else the map that has the colour.
    pub fn of(&self, shade: u8) -> Result<Paint, ColourMap> {
        match self {
            Self::Map(map) if shade != NO_SHADE => Err(*map),
            Self::Paints(paints) if usize::from(shade) < paints.len() => {
                Ok(paints[usize::from(shade)])
            }
            _ => Ok(Colour::Metal.into()),
        }
    }

    pub fn table(&self, run: usize, dark: bool) -> [Rgba; 256] {
        std::array::from_fn(|shade| {
            let [red, green, blue] = self
                .of(shade as u8)
                .map_or_else(|map| map.rgb(shade as u8), |paint| paint.rgb(run, dark));
            [red, green, blue, u8::MAX]
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Beads {
    pub centres: Vec<Vec2>,
    pub shades: Vec<u8>,
    pub radius: f64,
    pub shading: Shading,
}

/// A bead's colour is multiplied by this, `offset` pixels from its centre: lit from the upper left,
/// and darker at the rim. One of only a few pixels is left flat. `web/beads.glsl` does the same.
pub fn lighting(offset: Vec2, radius: f32) -> f32 {
    let (along, relief) = (offset / radius, ((radius - 1.5) / 3.0).clamp(0.0, 1.0));
    let rim = (offset.length() - 0.93 * radius + 1.0).clamp(0.0, 1.0);
    1.0 + relief * (0.13 - 0.15 * (along + 0.35).length_squared() - 0.12 * rim)
}

/// How much of a pixel the bead covers.
pub fn coverage(offset: Vec2, radius: f32) -> f32 {
    (radius + 0.5 - offset.length()).clamp(0.0, 1.0)
}

//! Indexed colour. Sprites, heatmaps and triangles store one byte for each colour, the *colour
//! index*, and a [`ColourScale`] says what each index means.

use crate::{Colour, Paint};
use glam::{Vec3, vec3};

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// The colour of every colour index, in one theme.
pub type LookupTable = [Rgba; 256];

/// The colour index of something that has no value. A sprite with it is grey, and a cell of a
/// heatmap is transparent.
pub const NO_COLOUR: u8 = 255;

/// The colour index at the top of a continuous scale.
const MAX_INDEX: u8 = NO_COLOUR - 1;

/// The position of a colour index along a continuous scale, from 0 to 1.
pub(crate) fn fraction_of(index: u8) -> f64 {
    f64::from(index) / f64::from(MAX_INDEX)
}

/// A standard colour map, which is the same in both themes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ColourMap {
    /// A sequential map from dark blue through pink to yellow.
    Plasma,
    /// A sequential map from violet through green to yellow.
    Viridis,
    /// A cyclic map, for angles.
    Rainbow,
    /// The colours of lit water, from deep blue through turquoise to the white of foam.
    Water,
}

/// The evenly spaced colours between which [`ColourMap::Water`] is interpolated.
const WATER_STOPS: [Vec3; 6] = [
    vec3(8.0, 48.0, 104.0),
    vec3(10.0, 86.0, 160.0),
    vec3(20.0, 134.0, 200.0),
    vec3(64.0, 188.0, 226.0),
    vec3(164.0, 231.0, 244.0),
    vec3(255.0, 255.0, 255.0),
];

fn water_rgb(fraction: f64) -> [u8; 3] {
    let intervals = WATER_STOPS.len() - 1;
    let position = fraction as f32 * intervals as f32;
    let stop = (position as usize).min(intervals - 1);
    let colour = WATER_STOPS[stop].lerp(WATER_STOPS[stop + 1], position - stop as f32);
    colour.round().to_array().map(|channel| channel as u8)
}

impl ColourMap {
    /// The colour index at a `fraction` of the way along a map. The fraction is clamped to [0, 1].
    pub fn index(fraction: f64) -> u8 {
        (fraction.clamp(0.0, 1.0) * f64::from(MAX_INDEX) + 0.5) as u8
    }

    /// Evenly spaced colour indices, for a legend.
    pub fn legend_indices() -> [u8; 9] {
        std::array::from_fn(|step| Self::index(step as f64 / 8.0))
    }

    pub fn rgb(self, index: u8) -> [u8; 3] {
        let fraction = fraction_of(index);
        // The darkest and the lightest colours would be lost against one of the two themes.
        let trimmed = 0.21 + 0.71 * fraction;
        let colour = match self {
            Self::Plasma => colorous::PLASMA.eval_continuous(trimmed),
            Self::Viridis => colorous::VIRIDIS.eval_continuous(trimmed),
            Self::Rainbow => colorous::RAINBOW.eval_continuous(fraction),
            Self::Water => return water_rgb(fraction),
        };
        colour.into_array()
    }
}

/// A mapping from colour indices to colours.
#[derive(Debug, Clone, PartialEq)]
pub enum ColourScale {
    /// A colour index selects a paint from this list.
    Paints(Vec<Paint>),
    /// A colour index is a position along this map.
    Map(ColourMap),
}

/// The colour that a scale gives to one index.
pub(crate) enum ScaleColour {
    Themed(Paint),
    Fixed([u8; 3]),
}

impl ColourScale {
    /// A continuous scale from the colour `low`, through the stage's colour, to the colour `high`.
    pub fn diverging(low: Colour, high: Colour) -> Self {
        Self::from_fn(&|fraction| {
            let colour = if fraction < 0.5 { low } else { high };
            colour.tint((2.0 * fraction - 1.0).abs())
        })
    }

    /// A continuous scale that follows the theme. `paint` is called with fractions from 0 to 1.
    pub fn from_fn(paint: &dyn Fn(f64) -> Paint) -> Self {
        Self::Paints((0..=MAX_INDEX).map(|index| paint(fraction_of(index))).collect())
    }

    /// Whether neighbouring indices have similar colours.
    pub fn is_continuous(&self) -> bool {
        match self {
            Self::Paints(paints) => paints.len() > MAX_INDEX.into(),
            Self::Map(_) => true,
        }
    }

    pub(crate) fn colour(&self, index: u8) -> ScaleColour {
        match self {
            Self::Map(map) if index != NO_COLOUR => ScaleColour::Fixed(map.rgb(index)),
            Self::Paints(paints) if usize::from(index) < paints.len() => {
                ScaleColour::Themed(paints[usize::from(index)])
            }
            _ => ScaleColour::Themed(Colour::Metal.into()),
        }
    }

    /// The opaque colour of every index, for the run with index `run`, in one theme.
    pub fn lookup_table(&self, run: usize, is_dark_theme: bool) -> LookupTable {
        let rgba = |index: u8| {
            let [red, green, blue] = match self.colour(index) {
                ScaleColour::Themed(paint) => paint.rgb(run, is_dark_theme),
                ScaleColour::Fixed(rgb) => rgb,
            };
            [red, green, blue, u8::MAX]
        };

        // Most scales list only a few paints, and all their other indices share one colour.
        let defined = match self {
            Self::Paints(paints) => paints.len(),
            Self::Map(_) => NO_COLOUR.into(),
        };
        let mut table = [rgba(NO_COLOUR); 256];
        for (index, entry) in table.iter_mut().enumerate().take(defined) {
            *entry = rgba(index as u8);
        }
        table
    }
}

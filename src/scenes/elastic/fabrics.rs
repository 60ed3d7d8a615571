//! Named kinds of cloth, and how cloth is drawn. The constants are typical values, and were not
//! measured on any one sample.

use crate::cloth_surface::{ClothSurface, Square};
use draw::{Colour, ColourMap, ColourScale, Drawing, Drawing3d, Material};
use lab::Choice;
use physics::elastic::cloth::Fabric;

/// The strain at the top of the colour map.
const FULL_SCALE_STRAIN: f64 = 0.1;
/// How much of the light on one side of a fabric shows on the other, from 0 to 1.
const TRANSLUCENCY: f64 = 0.3;
/// The colour index of a fabric's darkest check. The indices 0 and 1 are its other checks.
pub const DARK_CHECK: u8 = 2;
/// The first of two colour indices for stripes, which are the same in every fabric.
pub const FIRST_STRIPE: u8 = 3;

const SILK: Fabric = Fabric {
    density: 0.05,
    stretch_stiffness: 500.0,
    shear_stiffness: 1.0,
    bending_stiffness: 1e-6,
    damping: 0.002,
};
const WOOL: Fabric = Fabric {
    density: 0.3,
    stretch_stiffness: 600.0,
    shear_stiffness: 15.0,
    bending_stiffness: 6e-5,
    damping: 0.01,
};
const HESSIAN: Fabric = Fabric {
    density: 0.35,
    stretch_stiffness: 5000.0,
    shear_stiffness: 60.0,
    bending_stiffness: 1.2e-3,
    damping: 0.01,
};
const PAPER: Fabric = Fabric {
    density: 0.08,
    stretch_stiffness: 20_000.0,
    shear_stiffness: 8000.0,
    bending_stiffness: 1e-3,
    damping: 0.002,
};

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum FabricPreset {
    #[choice("custom", "Custom")]
    Custom,
    #[choice("silk", "Silk")]
    Silk,
    #[choice("wool", "Wool")]
    Wool,
    #[choice("hessian", "Hessian (burlap)")]
    Hessian,
    #[choice("paper", "Paper")]
    Paper,
}

impl FabricPreset {
    /// The material constants, unless the student sets them.
    pub fn constants(self) -> Option<Fabric> {
        match self {
            Self::Custom => None,
            Self::Silk => Some(SILK),
            Self::Wool => Some(WOOL),
            Self::Hessian => Some(HESSIAN),
            Self::Paper => Some(PAPER),
        }
    }

    /// Draws cloth in this fabric's colours. `pattern` gives the colour index of each square.
    pub fn draw(
        self,
        surface: &ClothSurface,
        pattern: &dyn Fn(Square) -> u8,
        space: &mut Drawing3d,
    ) {
        let (check_tints, specular) = match self {
            Self::Paper => ([0.4, 0.48, 0.4], 0.05),
            Self::Silk => ([0.9, 0.85, 0.8], 0.5),
            Self::Hessian => ([0.6, 0.7, 0.6], 0.0),
            Self::Custom | Self::Wool => ([0.3, 0.62, 0.95], 0.08),
        };
        let mut paints = check_tints.map(|tint| Colour::Run.tint(tint)).to_vec();
        paints.extend([Colour::Cloud.into(), Colour::Water.tint(0.5)]);

        let by_triangle = |triangle, _| pattern(surface.square_of(triangle));
        let material = Material::indexed(ColourScale::Paints(paints), &by_triangle);
        space.mesh(&surface.mesh, material.with_specular(specular).with_translucency(TRANSLUCENCY));
    }
}

/// The colour index of a square in a gingham pattern, on a grid with `columns` of nodes. The
/// checks are about an eighth of the width. They follow the threads, and so show how the cloth
/// shears.
pub fn gingham(columns: u32, square: Square) -> u8 {
    let squares_per_check = (columns + 3).max(8) / 8;
    (square.column / squares_per_check % 2 + square.row / squares_per_check % 2) as u8
}

/// Draws cloth coloured by its strain.
pub fn draw_strain(surface: &ClothSurface, space: &mut Drawing3d) {
    let colour_index =
        |_, vertex: usize| ColourMap::index(surface.strains[vertex] / FULL_SCALE_STRAIN);
    let material = Material::indexed(ColourScale::Map(ColourMap::Viridis), &colour_index);
    space.mesh(&surface.mesh, material.with_specular(0.1));
}

/// Draws the legend for [`draw_strain`].
pub fn draw_strain_legend(drawing: &mut Drawing) {
    let low = drawing.quantity(0.0, "%");
    let high = drawing.quantity(100.0 * FULL_SCALE_STRAIN, "%");
    drawing.colour_bar(ColourScale::Map(ColourMap::Viridis), low, high);
}

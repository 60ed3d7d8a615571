//! Where the fine dye starts, and where more of it enters, in each set-up.

use super::fine_dye::{CLEAR, COOL, FineDye, WARM};
use super::scenarios::{COOLING_RATE, HEAT_SOURCE};
use super::settings::{Scenario, Settings};
use glam::{DVec2, IVec2, ivec2};
use physics::fields::flow::{Disc, Fluid};
use std::f64::consts::TAU;

/// The number of streaklines that enter the tunnel.
const STREAKLINE_COUNT: f64 = 18.0;
/// The strength of those streaklines, relative to the dye that the disc releases.
const STREAKLINE_STRENGTH: f64 = 0.5;
/// The streaklines are renewed in this many columns of dye at the inlet.
const INLET_COLUMNS: i32 = 3;
/// The disc dyes the fluid within this many of the fluid's cells of its surface.
const DISC_LAYER_THICKNESS: f64 = 0.9;
/// The number of pairs of stripes across a closed box.
const STRIPE_PAIR_COUNT: f64 = 4.0;

impl Settings {
    pub fn initial_fine_dye(&self, fluid: &Fluid) -> Option<FineDye> {
        FineDye::new(fluid, &|point| match self.setup {
            Scenario::Tunnel => streaklines(point.y),
            Scenario::Smoke if HEAT_SOURCE.contains(point) => WARM,
            Scenario::Smoke => CLEAR,
            Scenario::Cavity | Scenario::Vortex => stripes(point.x),
        })
    }

    /// Adds the fine dye that enters during one step.
    pub fn supply_fine_dye(&self, dye: &mut FineDye, fluid: &Fluid) {
        if self.setup == Scenario::Smoke {
            dye.fade(libm::exp(-COOLING_RATE * self.dt) as f32);
            dye.add_patch(&HEAT_SOURCE, &|_| WARM);
        }
        if self.setup == Scenario::Tunnel {
            let inlet_end = ivec2(INLET_COLUMNS, dye.size.y);
            dye.update_cells(IVec2::ZERO, inlet_end, &|point, _| streaklines(point.y));
        }
        // Each side of the disc has its own colour, which marks the vortices that it sheds.
        if let Some(disc) = fluid.domain.obstacle {
            let radius = disc.radius + DISC_LAYER_THICKNESS * fluid.domain.spacing();
            let colour = |offset: DVec2| if offset.y > 0.0 { WARM } else { COOL };
            dye.add_patch(&Disc { radius, ..disc }, &colour);
        }
    }
}

/// The dye at a `height` in the tunnel: thin lines, warm in the upper half and cool in the lower.
fn streaklines(height: f64) -> f32 {
    let line = (-2.0 * libm::cos(TAU * STREAKLINE_COUNT * height) - 1.0).max(0.0);
    from_signed_strength((STREAKLINE_STRENGTH * line).copysign(height - 0.5))
}

/// Stripes of the two colours in turn, with clear fluid between them.
fn stripes(x: f64) -> f32 {
    let wave = libm::sin(TAU * STRIPE_PAIR_COUNT * x);
    from_signed_strength((6.0 * wave.abs() - 3.0).clamp(0.0, 1.0).copysign(wave))
}

/// Converts a strength that runs from −1, the coolest, to 1, the warmest.
fn from_signed_strength(strength: f64) -> f32 {
    CLEAR + (WARM - CLEAR) * strength as f32
}

//! What water is known to do, from outside any simulation.

use glam::{DVec2, dvec2};
use std::f64::consts::{PI, TAU};

/// In kg/m³.
pub const DENSITY: f64 = 1000.0;

/// The front of a column of width a and height 2a that is let go, in widths, against t √(2g/a).
/// Martin and Moyce, Phil. Trans. R. Soc. A 244, 312 (1952).
pub const DAM_BREAK: [DVec2; 6] = [
    dvec2(0.84, 1.22),
    dvec2(1.19, 1.44),
    dvec2(1.63, 1.89),
    dvec2(1.98, 2.33),
    dvec2(2.51, 3.00),
    dvec2(2.98, 3.67),
];

/// The slowest small wave is half a wavelength across the tank, and ω² = g k tanh kd.
pub fn sloshing_period(width: f64, depth: f64, gravity: f64) -> f64 {
    let k = PI / width;
    TAU / (gravity * k * libm::tanh(k * depth)).sqrt()
}

//! Lengths from differences of places. A difference counts 2⁻³² of the period, so its unit along x
//! is not that along y. Squared lengths are kept in the unit along x, which saves a product.

use super::Place;
use bytemuck::cast;
use glam::DVec2;
use std::hint::black_box;
use wide::{f32x4, i32x4};

/// Four separations, as x₀ y₀ x₁ y₁ and x₂ y₂ x₃ y₃.
pub type Separations = [f32x4; 2];

#[derive(Clone, Copy)]
pub struct Gauge {
    pub unit: DVec2,
    y_weight: f32x4,
}

impl Gauge {
    pub fn new(period: DVec2) -> Self {
        let unit = period / (f64::from(u32::MAX) + 1.0);
        Self { unit, y_weight: f32x4::splat((unit.y * unit.y / (unit.x * unit.x)) as f32) }
    }

    #[inline(always)]
    pub fn squares(&self, separations: Separations) -> f32x4 {
        let [a, b] = separations.map(|d| (d * d).to_array());
        let xs = f32x4::from_array([a[0], a[2], b[0], b[2]]);
        let ys = f32x4::from_array([a[1], a[3], b[1], b[3]]);
        xs + ys * self.y_weight
    }

    /// A bit for each of four places, set if its square from `own` is under `limit`.
    #[inline(always)]
    pub fn within(&self, limit: f32x4, own: Place, others: [Place; 4]) -> usize {
        let (own, others): (i32x4, [i32x4; 2]) = (cast([own; 2]), cast(others));
        self.squares(others.map(|two| f32x4::from_i32x4(own - two))).simd_lt(limit).to_bitmask()
            as usize
    }

    /// What [`Self::squares`] gives for a separation this long.
    pub fn squared_length(&self, length: f64) -> f32x4 {
        before_the_loop(f32x4::splat((length * length / (self.unit.x * self.unit.x)) as f32))
    }
}

/// Browsers put off a calculation until it is needed, even if that repeats it in every turn of a
/// loop. They cannot when they do not see where the value came from.
#[inline(always)]
pub fn before_the_loop<T>(value: T) -> T {
    black_box(value)
}

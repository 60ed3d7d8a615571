//! Water that starts as a perfect lattice has no pressure. It would drop, and ring like a bell.

use super::{Search, Sph};
use crate::numeric::Mechanical;
use bytemuck::{cast_slice, cast_slice_mut};
use glam::DVec2;

const MOST_STEPS: usize = 300;
/// Many particles get fewer steps, so that a start takes no longer than this many of one particle.
const MOST_WORK: usize = 1_500_000;

impl Sph {
    /// Where a particle comes to lie, in a column of some `depth`, under the weight of those above it.
    pub fn sunk(&self, x: DVec2, depth: f64) -> DVec2 {
        let per_metre = self.gravity.length() / (self.water.sound_speed * self.water.sound_speed);
        x.with_y(x.y - per_metre * x.y * (depth - x.y / 2.0))
    }

    /// The top rows lack neighbours, and sink further. This lets them, against a friction that
    /// stills the slowest sound in that `depth`.
    pub fn settle(&mut self, x: &mut [DVec2], depth: f64) {
        let dt = self.water.limits(self.gravity.length()).into_iter().fold(f64::INFINITY, f64::min);
        let kept = libm::exp(-2.0 * self.water.sound_speed / depth * dt);
        let (mut v, mut a) = (vec![DVec2::ZERO; x.len()], vec![DVec2::ZERO; x.len()]);
        let search = std::mem::replace(&mut self.search, Search::Tuned);
        for _ in 0..MOST_STEPS.min(MOST_WORK / x.len().max(1)) {
            self.acceleration(0.0, cast_slice(x), cast_slice(&v), cast_slice_mut(&mut a));
            for ((x, v), a) in x.iter_mut().zip(&mut v).zip(&a) {
                *v = kept * *v + dt * a;
                *x += dt * *v;
                self.tank.reflect(x, v);
            }
        }
        self.search = search;
    }
}

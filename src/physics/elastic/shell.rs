//! An elastic surface, after Terzopoulos and others, "Elastically deformable models" (1987). Its shape
//! is fixed by its metric, which gives lengths and angles, and by its curvature. Each has an energy:
//!
//! ψ = ½ K t (Eᵤᵤ + Eᵥᵥ)² + ½ G t ((Eᵤᵤ − Eᵥᵥ)² + 4 Eᵤᵥ²) + ½ D κ²,
//!
//! where E is half the change of the metric, t the thickness, and D = Y t³ / 12(1 − ν²).

use super::pattern::facings;
use super::{Conditions, Hinge, Metric, Pattern, Tether};
use glam::DVec3;

#[derive(Debug, Clone, Copy)]
pub struct Plate {
    pub youngs: f64,
    pub poisson: f64,
    pub thickness: f64,
}

impl Plate {
    pub fn rigidity(&self) -> f64 {
        self.youngs * self.thickness * self.thickness * self.thickness
            / (12.0 * (1.0 - self.poisson * self.poisson))
    }

    pub fn metric(&self, pattern: &Pattern) -> Conditions<Metric, 3> {
        let [k, g] = [-1.0, 1.0]
            .map(|sign| self.youngs * self.thickness / (2.0 + 2.0 * sign * self.poisson));
        let kinds = [(Metric::SWELLING, k), (Metric::SQUASHING, g), (Metric::SHEAR, g)];
        let all = pattern.frames().flat_map(|frame| {
            kinds.map(|(mix, modulus)| Metric { frame, mix, stiffness: modulus * frame.area })
        });
        Conditions::new(all.collect(), 0.0)
    }

    /// A hinge on the line of a clamp has only one triangle to bend in, and so is twice as stiff.
    pub fn curvature(&self, pattern: &Pattern, is_pinned: &[bool]) -> Conditions<Hinge, 4> {
        let mut hinges = Hinge::all(pattern, self.rigidity(), 0.0);
        for hinge in hinges
            .all
            .iter_mut()
            .filter(|hinge| hinge.nodes[..2].iter().all(|&node| is_pinned[node as usize]))
        {
            hinge.stiffness *= 2.0;
        }
        hinges
    }
}

/// A pressure on the back of the surface, as it lies now.
pub fn pressed(triangles: &[[u32; 3]], x: &[DVec3], pressure: f64) -> Vec<Tether> {
    facings(triangles, x)
        .into_iter()
        .enumerate()
        .map(|(node, facing)| Tether::load(node, pressure * facing))
        .collect()
}

//! An elastic surface, after Terzopoulos and others, "Elastically deformable models" (1987). Its shape
//! is fixed by its metric, which gives lengths and angles, and by its curvature. Each has an energy:
//!
//! ψ = ½ K t (Eᵤᵤ + Eᵥᵥ)² + ½ G t ((Eᵤᵤ − Eᵥᵥ)² + 4 Eᵤᵥ²) + ½ D κ²,
//!
//! where E is half the change of the metric, t the thickness, and D = Y t³ / 12(1 − ν²).

use super::pattern::facings;
use super::{Conditions, Frame, Metric, Pattern, Stretch, Tether};
use glam::DVec3;

/// A node and its six neighbours, as in [`Pattern::disc`].
const STAR: usize = 7;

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

    /// κ is the length of the Laplacian of the position, by the cotangent formula. With a clamped edge,
    /// that gives all the energy of bending. A node on the clamp bends on one side only, and counts twice.
    pub fn curvature(
        &self,
        pattern: &Pattern,
        is_pinned: &[bool],
    ) -> Conditions<Stretch<STAR>, STAR> {
        let lone =
            |node| Stretch { nodes: [node; STAR], weights: [0.0; STAR], rest: 0.0, stiffness: 0.0 };
        let mut stars: Vec<_> = (0..pattern.rest.len() as u32).map(lone).collect();
        for Frame { nodes, u, v, area } in pattern.frames() {
            for (i, j) in (0..9).map(|pair| (pair / 3, pair % 3)) {
                let star = &mut stars[nodes[i] as usize];
                let spare = star.nodes.iter().rposition(|&node| node == nodes[i]);
                let place = star
                    .nodes
                    .iter()
                    .position(|&node| node == nodes[j])
                    .or(spare)
                    .expect("a star has a centre");
                star.nodes[place] = nodes[j];
                star.weights[place] += area * (u[i] * u[j] + v[i] * v[j]);
            }
        }
        for (star, area) in stars.iter_mut().zip(pattern.masses(1.0)) {
            star.stiffness =
                self.rigidity() / area * if is_pinned[star.nodes[0] as usize] { 2.0 } else { 1.0 };
        }
        stars.retain(|star| star.nodes.iter().any(|&node| !is_pinned[node as usize]));
        Conditions::new(stars, 0.0)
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

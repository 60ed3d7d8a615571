//! Atoms in a plane, in reduced units: the mass, the diameter σ, the well depth ε and Boltzmann's
//! constant are all 1. Positions and velocities are flat arrays, x₀ y₀ x₁ y₁ ….
//! Positions are never wrapped, so an atom's whole journey can be read from them.

pub mod density;
pub mod diffusion;
pub mod dimer;
pub mod distributions;
pub mod forces;
pub mod grains;
pub mod heat;
pub mod lattice;
pub mod pairs;
pub mod potential;
pub mod structure;
pub mod system;
mod tuned;

use glam::DVec2;

/// A flat array, read two numbers at a time.
pub fn points(flat: &[f64]) -> impl ExactSizeIterator<Item = DVec2> + Clone {
    flat.chunks_exact(2).map(DVec2::from_slice)
}

pub fn point(flat: &[f64], atom: usize) -> DVec2 {
    DVec2::from_slice(&flat[2 * atom..])
}

pub fn add_to(flat: &mut [f64], atom: usize, change: DVec2) {
    flat[2 * atom] += change.x;
    flat[2 * atom + 1] += change.y;
}

pub fn flatten(points: impl IntoIterator<Item = DVec2>) -> Vec<f64> {
    points.into_iter().flat_map(|point| point.to_array()).collect()
}

pub fn mean(flat: &[f64]) -> DVec2 {
    points(flat).sum::<DVec2>() / points(flat).len() as f64
}

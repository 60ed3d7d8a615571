//! Order and clustering, measured from the positions alone.
//!
//! ψ₆ of an atom is the mean of e^(6iθ) over the directions θ of its bonds. It has size 1 when
//! the bonds are 60° apart. See Halperin and Nelson, Phys. Rev. Lett. 41, 121 (1978).

use super::points;
use crate::physics::cell_list::{CellList, Container};
use glam::DVec2;

/// Atoms closer than this are neighbours. It lies between the first shell and the second.
pub const BOND_LENGTH: f64 = 1.5;
/// An atom with this many neighbours is part of a lump rather than passing by.
const CLUSTERED_FROM: u32 = 3;
/// How well an atom's ψ₆ must agree with its neighbours' for it to count as crystalline.
const ORDERED_FROM: f64 = 0.5;

pub struct Structure {
    /// Each pair of neighbours (i, j), with xᵢ − xⱼ.
    pub bonds: Vec<(usize, usize, DVec2)>,
    neighbours: Vec<u32>,
    /// Each atom's ψ₆, as a point of the complex plane; 0 without neighbours.
    psi6: Vec<DVec2>,
    /// The mean over an atom's neighbours of Re(ψ₆ ψ₆*).
    agreement: Vec<f64>,
}

impl Structure {
    pub fn measure(container: Container, positions: &[f64]) -> Self {
        let atoms = points(positions).len();
        let mut cells = CellList::new(container, BOND_LENGTH, atoms);
        cells.fill(points(positions));
        // More bonds than this means atoms on top of each other, and a run about to end.
        let most_bonds = 20 * atoms;
        let mut bonds = Vec::with_capacity(3 * atoms);
        cells.for_each_pair(|i, j, d| {
            if bonds.len() < most_bonds {
                bonds.push((i, j, d));
            }
        });

        let mut neighbours = vec![0; atoms];
        let mut psi6 = vec![DVec2::ZERO; atoms];
        for &(i, j, d) in &bonds {
            for atom in [i, j] {
                neighbours[atom] += 1;
                psi6[atom] += sixfold(d);
            }
        }
        psi6.iter_mut()
            .zip(&neighbours)
            .for_each(|(psi, &count)| *psi /= f64::from(u32::max(count, 1)));

        let mut agreement = vec![0.0; atoms];
        for &(i, j, _) in &bonds {
            for atom in [i, j] {
                agreement[atom] += psi6[i].dot(psi6[j]) / f64::from(neighbours[atom]);
            }
        }
        Self { bonds, neighbours, psi6, agreement }
    }

    /// The size of the mean ψ₆: 1 for a single crystal, near 0 when the directions disagree.
    pub fn global_order(&self) -> f64 {
        self.psi6.iter().sum::<DVec2>().length() / self.psi6.len() as f64
    }

    pub fn is_clustered(&self, atom: usize) -> bool {
        self.neighbours[atom] >= CLUSTERED_FROM
    }

    /// Local, so that it also holds inside each grain of a crystal that has several.
    pub fn is_ordered(&self, atom: usize) -> bool {
        self.is_clustered(atom) && self.agreement[atom] > ORDERED_FROM
    }

    /// The share of the atoms that pass a test.
    pub fn share(&self, test: fn(&Self, usize) -> bool) -> f64 {
        let atoms = self.neighbours.len();
        (0..atoms).filter(|&atom| test(self, atom)).count() as f64 / atoms as f64
    }
}

/// e^(6iθ) for the direction θ of `d`. Rotating by a unit vector multiplies complex numbers.
fn sixfold(d: DVec2) -> DVec2 {
    let once = d.normalize_or_zero();
    let twice = once.rotate(once);
    twice.rotate(twice).rotate(twice)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    Solid,
    /// Ordered in part, or too sluggish to flow: melting, freezing or jammed.
    Between,
    Liquid,
    /// Lumps and free atoms in comparable numbers.
    Mixed,
    Gas,
}

impl Phase {
    /// Told by what the atoms do. The temperature is not asked.
    pub fn of(clustered: f64, ordered: f64, diffusion: f64) -> Self {
        let is_crystalline = ordered > 0.5 * clustered;
        let flows = diffusion > 0.01;
        match (clustered, is_crystalline, flows) {
            (..0.3, _, _) => Self::Gas,
            (..0.6, _, _) => Self::Mixed,
            (_, true, false) => Self::Solid,
            (_, false, true) => Self::Liquid,
            _ => Self::Between,
        }
    }
}

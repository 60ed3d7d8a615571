//! Order and clustering, measured from the positions alone.
//!
//! ψ₆ of an atom is the mean of e^(6iθ) over the directions θ of its bonds. It has size 1 when
//! the bonds are 60° apart. See Halperin and Nelson, Phys. Rev. Lett. 41, 121 (1978).

use super::pairs::Pairs;
use glam::DVec2;

/// Atoms closer than this are neighbours. It lies between the first shell and the second.
pub const BOND_LENGTH: f64 = 1.5;
/// An atom with this many neighbours is part of a lump rather than passing by.
const CLUSTERED_FROM: u16 = 3;
/// How well an atom's ψ₆ must agree with its neighbours' for it to count as crystalline.
const ORDERED_FROM: f32 = 0.5;

pub struct Structure {
    pub neighbours: Vec<u16>,
    /// Each atom's ψ₆, as a point of the complex plane; 0 without neighbours.
    pub psi6: Vec<DVec2>,
    /// The sum over an atom's neighbours of Re(ψ₆ ψ₆*).
    agreement: Vec<f32>,
    /// NaN without bonds.
    pub mean_bond_length: f64,
}

impl Structure {
    pub fn measure(pairs: &Pairs, positions: &[f64]) -> Self {
        let atoms = positions.len() / 2;
        let (mut neighbours, mut psi6) = (vec![0u16; atoms], vec![DVec2::ZERO; atoms]);
        let (mut bonds, mut length) = (Vec::with_capacity(3 * atoms), 0.0);
        pairs.for_each(positions, BOND_LENGTH, |i, j, d| {
            let direction = sixfold(d);
            for atom in [i, j] {
                neighbours[atom] = neighbours[atom].saturating_add(1);
                psi6[atom] += direction;
            }
            bonds.push([i as u32, j as u32]);
            length += d.length();
        });
        for (psi, &count) in psi6.iter_mut().zip(&neighbours) {
            *psi /= f64::from(count.max(1));
        }

        let mut agreement = vec![0.0; atoms];
        for [i, j] in bonds.iter().map(|bond| bond.map(|atom| atom as usize)) {
            let alike = psi6[i].dot(psi6[j]) as f32;
            agreement[i] += alike;
            agreement[j] += alike;
        }
        Self { neighbours, psi6, agreement, mean_bond_length: length / bonds.len() as f64 }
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
        self.is_clustered(atom)
            && self.agreement[atom] > ORDERED_FROM * f32::from(self.neighbours[atom])
    }

    /// The share of the atoms that pass a test.
    pub fn share(&self, test: impl Fn(&Self, usize) -> bool) -> f64 {
        let atoms = self.neighbours.len();
        (0..atoms).filter(|&atom| test(self, atom)).count() as f64 / atoms as f64
    }
}

/// e^(6iθ) for the direction θ of `d`. `rotate` multiplies complex numbers.
fn sixfold(d: DVec2) -> DVec2 {
    let twice = d.rotate(d) / d.length_squared().max(f64::MIN_POSITIVE);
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
    pub fn of(clustered: f64, ordered: f64, diffusion: Option<f64>) -> Self {
        let is_crystalline = ordered > 0.5 * clustered;
        let flows = diffusion.map_or(!is_crystalline, |diffusion| diffusion > 0.01);
        match (clustered, is_crystalline, flows) {
            (..0.3, _, _) => Self::Gas,
            (..0.6, _, _) => Self::Mixed,
            (_, true, false) => Self::Solid,
            (_, false, true) => Self::Liquid,
            _ => Self::Between,
        }
    }
}

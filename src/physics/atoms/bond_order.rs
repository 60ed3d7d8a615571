//! Bond-orientational order and clustering, measured from the positions alone.
//!
//! The local order parameter ψ₆ of an atom is the mean of e^(6iθ) over the directions θ of the bonds
//! to its neighbours. Its modulus is 1 when the bonds are 60° apart, as in a triangular lattice.
//! See Halperin and Nelson, Phys. Rev. Lett. 41, 121 (1978).

use super::pairs::PairForces;
use glam::DVec2;

/// Atoms closer than this, in σ, are bonded. It lies between the first and the second shell of neighbours.
pub const MAX_BOND_LENGTH: f64 = 1.5;
/// An atom with this many neighbours is part of a cluster, and is not just passing by.
pub const MIN_CLUSTER_COORDINATION: u16 = 3;
/// An atom is crystalline if the mean of Re(ψ₆ ψ₆*) with its neighbours is above this.
const MIN_CRYSTAL_CORRELATION: f32 = 0.5;

/// The local structure round every atom at one time.
pub struct BondOrder {
    /// The coordination number of each atom: how many neighbours it has.
    pub coordination: Vec<u16>,
    /// The ψ₆ of each atom, as a complex number. It is zero for an atom with no neighbours.
    pub psi6: Vec<DVec2>,
    /// The mean length of the bonds, in σ. It is NaN if there are none.
    pub mean_bond_length: f64,
    /// The sum of Re(ψ₆ᵢ ψ₆ⱼ*) over the neighbours j of each atom i.
    correlation_sums: Vec<f32>,
}

impl BondOrder {
    /// The positions must be those for which `pairs` last computed the forces.
    pub fn measure(pairs: &PairForces, positions: &[f64]) -> Self {
        let atom_count = positions.len() / 2;
        let mut coordination = vec![0u16; atom_count];
        let mut psi6 = vec![DVec2::ZERO; atom_count];
        // A triangular lattice has three bonds for each atom.
        let mut bonds = Vec::with_capacity(3 * atom_count);
        let mut total_length = 0.0;

        // Find the bonds, and average e^(6iθ) over those of each atom.
        pairs.for_each_pair(positions, MAX_BOND_LENGTH, |i, j, separation| {
            let phase = sixfold_phase(separation);
            for atom in [i, j] {
                coordination[atom] = coordination[atom].saturating_add(1);
                psi6[atom] += phase;
            }
            bonds.push([i as u32, j as u32]);
            total_length += separation.length();
        });
        for (psi, &count) in psi6.iter_mut().zip(&coordination) {
            *psi /= f64::from(count.max(1));
        }

        // Correlate the ψ₆ at the two ends of each bond.
        let mut correlation_sums = vec![0.0; atom_count];
        for bond in &bonds {
            let [i, j] = bond.map(|atom| atom as usize);
            let correlation = psi6[i].dot(psi6[j]) as f32;
            correlation_sums[i] += correlation;
            correlation_sums[j] += correlation;
        }

        let mean_bond_length = total_length / bonds.len() as f64;
        Self { coordination, psi6, mean_bond_length, correlation_sums }
    }

    /// The global order parameter |⟨ψ₆⟩|. It is 1 for a single crystal, and near 0 when the local
    /// orientations disagree.
    pub fn global_order(&self) -> f64 {
        self.psi6.iter().sum::<DVec2>().length() / self.psi6.len() as f64
    }

    /// Whether an atom has enough neighbours to be part of a liquid or a solid.
    pub fn is_clustered(&self, atom: usize) -> bool {
        self.coordination[atom] >= MIN_CLUSTER_COORDINATION
    }

    /// Whether an atom's ψ₆ agrees with its neighbours'. The test is local, so it also holds inside
    /// each grain of a polycrystal.
    pub fn is_crystalline(&self, atom: usize) -> bool {
        let threshold = MIN_CRYSTAL_CORRELATION * f32::from(self.coordination[atom]);
        self.is_clustered(atom) && self.correlation_sums[atom] > threshold
    }

    /// The fraction of the atoms that are in clusters.
    pub fn clustered_fraction(&self) -> f64 {
        self.fraction_where(|atom| self.is_clustered(atom))
    }

    /// The fraction of the atoms that are crystalline.
    pub fn crystalline_fraction(&self) -> f64 {
        self.fraction_where(|atom| self.is_crystalline(atom))
    }

    fn fraction_where(&self, test: impl Fn(usize) -> bool) -> f64 {
        let atom_count = self.coordination.len();
        (0..atom_count).filter(|&atom| test(atom)).count() as f64 / atom_count as f64
    }
}

/// The complex number e^(6iθ), where θ is the direction of a bond. `rotate` multiplies complex numbers.
fn sixfold_phase(bond: DVec2) -> DVec2 {
    let twofold = bond.rotate(bond) / bond.length_squared().max(f64::MIN_POSITIVE);
    twofold.rotate(twofold).rotate(twofold)
}

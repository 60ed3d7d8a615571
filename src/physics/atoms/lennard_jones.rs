//! The Lennard-Jones potential, V(r) = 4(r⁻¹² − r⁻⁶), cut at 2.5 and shifted to be zero there.
//!
//! Plain f64 arithmetic, written to be read. See Frenkel and Smit, *Understanding Molecular
//! Simulation*, chapters 3 and 4.

use super::{add_to, points};
use crate::numeric::Mechanical;
use crate::physics::cell_list::{CellList, Container};
use glam::DVec2;

pub const CUTOFF: f64 = 2.5;
/// 2^(1/6), where the force is zero.
pub const WELL: f64 = 1.122_462_048_309_373;

const CUTOFF_6: f64 = CUTOFF * CUTOFF * CUTOFF * CUTOFF * CUTOFF * CUTOFF;
const SHIFT: f64 = 4.0 * (1.0 / (CUTOFF_6 * CUTOFF_6) - 1.0 / CUTOFF_6);

/// An atom feels a wall from this far off, which is just short of a lattice's outermost sites.
pub const WALL_RANGE: f64 = 0.25;
const WALL_STRENGTH: f64 = 80.0;

/// The energy of a pair within the cutoff, and its repulsion times its distance, −r dV/dr.
/// Both come from r² alone, so no square root is taken.
pub fn pair(r_squared: f64) -> (f64, f64) {
    let attraction = 1.0 / (r_squared * r_squared * r_squared);
    let repulsion = attraction * attraction;
    (4.0 * (repulsion - attraction) - SHIFT, 24.0 * (2.0 * repulsion - attraction))
}

/// The energy of an atom that has come to a share s of a wall's range, 80 (s − 1 − ln s), and the
/// wall's push. It sets in smoothly and grows without bound, so a wall neither heats nor leaks.
fn wall(gap: f64) -> (f64, f64) {
    let share = gap / WALL_RANGE;
    if share >= 1.0 {
        return (0.0, 0.0);
    }
    (
        WALL_STRENGTH * (share - 1.0 - libm::log(share)),
        WALL_STRENGTH * (1.0 / gap - 1.0 / WALL_RANGE),
    )
}

#[derive(Clone)]
pub struct LennardJones {
    pub container: Container,
    cells: CellList,
    /// The potential energy at the positions last evaluated.
    pub potential: f64,
    /// Σ r · f over the pairs, at the same positions.
    pub virial: f64,
}

impl LennardJones {
    pub fn new(container: Container, atoms: usize) -> Self {
        Self {
            container,
            cells: CellList::new(container, CUTOFF, atoms),
            potential: 0.0,
            virial: 0.0,
        }
    }

    /// Fills `forces`, and adds up the potential energy and the virial on the way.
    pub fn evaluate(&mut self, positions: &[f64], forces: &mut [f64]) {
        forces.fill(0.0);
        let (mut potential, mut virial) = (0.0, 0.0);
        self.cells.fill(points(positions));
        self.cells.for_each_pair(|i, j, d| {
            let (energy, r_times_force) = pair(d.length_squared());
            let force_on_i = d * (r_times_force / d.length_squared());
            add_to(forces, i, force_on_i);
            add_to(forces, j, -force_on_i);
            potential += energy;
            virial += r_times_force;
        });
        if !self.container.periodic {
            potential += self.push_from_walls(positions, forces);
        }
        (self.potential, self.virial) = (potential, virial);
    }

    fn push_from_walls(&self, positions: &[f64], forces: &mut [f64]) -> f64 {
        let sides = self.container.size.to_array().into_iter().cycle();
        let mut energy = 0.0;
        for ((&position, force), side) in positions.iter().zip(forces).zip(sides) {
            let (near, far) = (wall(position), wall(side - position));
            energy += near.0 + far.0;
            *force += near.1 - far.1;
        }
        energy
    }

    /// The virial pressure in two dimensions, (2K + Σ r · f) / 2A, where K is the thermal energy.
    pub fn pressure(&self, thermal_energy: f64) -> f64 {
        (2.0 * thermal_energy + self.virial) / (2.0 * self.container.area())
    }

    /// Whether an atom can be at `point`: anywhere in a periodic box, strictly inside walls.
    pub fn allows(&self, point: DVec2) -> bool {
        let Container { size, periodic } = self.container;
        if periodic {
            point.is_finite()
        } else {
            point.cmpgt(DVec2::ZERO).all() && point.cmplt(size).all()
        }
    }
}

impl Mechanical for LennardJones {
    fn acceleration(&mut self, _t: f64, x: &[f64], _v: &[f64], a: &mut [f64]) {
        self.evaluate(x, a);
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}

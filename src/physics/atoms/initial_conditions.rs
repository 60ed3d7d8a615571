//! The initial state of a box of atoms: where they are, which are pinned, and how fast they move.

use super::lattice::{self, TriangularLattice};
use super::potential::CUTOFF;
use super::temperature::thermal_velocities;
use super::{bounding_box, flatten, polycrystal, vectors};
use crate::cell_list::SimulationBox;
use glam::DVec2;
use numeric::Random;
use parameter::Choice;

/// The ratio of width to height of the box round a notched bar.
pub const BAR_BOX_ASPECT_RATIO: f64 = 2.4;

/// A pinned layer is as thick as the force's range, so the free atoms feel a whole crystal behind it.
const PINNED_THICKNESS: f64 = CUTOFF;
/// The fraction of the atoms that [`Pinning::Scattered`] pins.
const SCATTERED_FRACTION: f64 = 0.05;

/// How the atoms are laid out at the start.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Arrangement {
    /// A triangular lattice that is stretched to fill the box.
    #[choice("spread", "Uniform lattice")]
    Spread,
    /// One round crystal at its natural spacing.
    #[choice("crystal", "Single crystal")]
    Crystal,
    /// A polycrystal that fills the box.
    #[choice("grains", "Polycrystal")]
    Polycrystal,
    /// A crystal across the middle of a long box, for studying the coexistence of two phases.
    #[choice("slab", "Slab")]
    Slab,
    /// A specimen for a tensile test.
    #[choice("bar", "Notched bar")]
    NotchedBar,
}

impl Arrangement {
    /// A box of the given mean density, and the positions of the atoms in it. If there is no room
    /// for this arrangement, or there are too few atoms, they are spread over the box instead.
    pub fn generate(
        self,
        atom_count: usize,
        density: f64,
        periodic: bool,
        random: &mut Random,
    ) -> (SimulationBox, Vec<DVec2>) {
        let lattice = TriangularLattice::for_atoms(atom_count, density);
        let size = match self {
            Self::Spread | Self::Crystal | Self::Polycrystal => lattice.size(),
            Self::Slab => lattice::slab_box_size(atom_count, density),
            Self::NotchedBar => {
                let height = (atom_count as f64 / density / BAR_BOX_ASPECT_RATIO).sqrt();
                DVec2::new(BAR_BOX_ASPECT_RATIO, 1.0) * height
            }
        };
        let bounds = SimulationBox { size, periodic };

        let positions = match self {
            Self::Spread => None,
            Self::Crystal => lattice::round_crystal(atom_count, size),
            Self::Polycrystal => polycrystal::generate(atom_count, bounds, random),
            Self::Slab => Some(lattice::slab(atom_count, density)),
            Self::NotchedBar => lattice::notched_bar(atom_count, size),
        };
        match positions {
            Some(positions) => (bounds, positions),
            None => (SimulationBox { size: lattice.size(), periodic }, lattice.spread(atom_count)),
        }
    }
}

/// Which atoms are pinned.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Pinning {
    /// Every atom is free.
    #[choice("none", "None")]
    None,
    /// A layer at the left end and one at the right, which serve as grips.
    #[choice("ends", "Both ends")]
    Ends,
    /// A layer at the bottom, which serves as a substrate.
    #[choice("floor", "Bottom rows")]
    Floor,
    /// A few atoms chosen at random, which serve as obstacles.
    #[choice("scattered", "One atom in twenty")]
    Scattered,
}

impl Pinning {
    /// Whether each atom is pinned.
    pub fn select(self, positions: &[DVec2], random: &mut Random) -> Vec<bool> {
        let (min, max) = bounding_box(positions);
        let is_at_an_end = |at: &DVec2| (at.x - min.x).min(max.x - at.x) < PINNED_THICKNESS;
        let is_on_floor = |at: &DVec2| at.y - min.y < PINNED_THICKNESS;
        match self {
            Self::None => vec![false; positions.len()],
            Self::Ends => positions.iter().map(is_at_an_end).collect(),
            Self::Floor => positions.iter().map(is_on_floor).collect(),
            Self::Scattered => random.subset_mask(SCATTERED_FRACTION, positions.len()),
        }
    }
}

/// Random velocities at a temperature for the free atoms, and zero for the pinned ones.
pub fn random_velocities(
    positions: &[DVec2],
    is_pinned: &[bool],
    temperature: f64,
    random: &mut Random,
) -> Vec<DVec2> {
    let free_atoms: Vec<usize> = (0..positions.len()).filter(|&atom| !is_pinned[atom]).collect();
    let free_positions = flatten(free_atoms.iter().map(|&atom| positions[atom]));
    let free_velocities = thermal_velocities(&free_positions, temperature, random);

    let mut velocities = vec![DVec2::ZERO; positions.len()];
    for (&atom, velocity) in free_atoms.iter().zip(vectors(&free_velocities)) {
        velocities[atom] = velocity;
    }
    velocities
}

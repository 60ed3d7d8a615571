//! The starting state: built from the parameters, or taken as the experiment wrote it.

use super::{Arrangement, Boundary, MOST_ATOMS, Settings};
use crate::draw::{figures, text};
use crate::lab::{InputError, State};
use crate::numeric::Random;
use crate::physics::atoms::lattice::Lattice;
use crate::physics::atoms::lennard_jones::{CUTOFF, LennardJones};
use crate::physics::atoms::{flatten, heat};
use crate::physics::cell_list::Container;
use glam::DVec2;

const SMALLEST_SIDE: f64 = 0.1;

/// The force law in its box, then positions and velocities.
pub fn build(
    settings: &Settings,
    state: Option<&State>,
    random: &mut Random,
) -> Result<(LennardJones, Vec<f64>, Vec<f64>), InputError> {
    let (forces, positions, velocities) = match state {
        Some(state) => as_written(settings, state).map_err(|error| error.within("state"))?,
        None => on_lattice(settings)?,
    };
    let positions = flatten(positions);
    let thermal = || heat::thermal_velocities(&positions, settings.target_temperature, random);
    let velocities = velocities.map_or_else(thermal, flatten);
    Ok((forces, positions, velocities))
}

type Start = (LennardJones, Vec<DVec2>, Option<Vec<DVec2>>);

fn on_lattice(settings: &Settings) -> Result<Start, InputError> {
    let atoms = settings.atoms as usize;
    let lattice = Lattice::holding(atoms, settings.density);
    let forces = in_box(settings, lattice.size(), atoms).map_err(|error| error.within("atoms"))?;
    // A crystal with no room around it is the same as a full box.
    let crystal =
        (settings.arrangement == Arrangement::Crystal).then(|| lattice.crystal(atoms)).flatten();
    Ok((forces, crystal.unwrap_or_else(|| lattice.spread(atoms)), None))
}

fn as_written(settings: &Settings, state: &State) -> Result<Start, InputError> {
    let refuse = |place: &str, cause| Err(InputError::new(place, cause));
    let Some(positions) = state.points("positions")? else {
        return refuse("positions", text!("input.missing", "is missing."));
    };
    let (atoms, velocities) = (positions.len(), state.points("velocities")?);
    if !(1..=MOST_ATOMS as usize).contains(&atoms) {
        return refuse(
            "positions",
            text!(
                "lennard-jones.atom_count",
                "has {count} atoms; the limits are 1 to {most}.",
                count = atoms,
                most = MOST_ATOMS as usize
            ),
        );
    }
    if let Some(count) = velocities.as_ref().map(Vec::len).filter(|&count| count != atoms) {
        return refuse(
            "velocities",
            text!(
                "lennard-jones.unmatched",
                "has {count} entries for {atoms} atoms.",
                count = count,
                atoms = atoms
            ),
        );
    }
    let size =
        state.pair("box")?.unwrap_or_else(|| Lattice::holding(atoms, settings.density).size());
    let forces = in_box(settings, size, atoms).map_err(|error| error.within("box"))?;
    if let Some(atom) = positions.iter().position(|&point| !forces.allows(point)) {
        return refuse(
            &format!("positions[{atom}]"),
            text!("lennard-jones.outside", "is not inside the walls."),
        );
    }
    Ok((forces, positions, velocities))
}

fn in_box(settings: &Settings, size: DVec2, atoms: usize) -> Result<LennardJones, InputError> {
    let (periodic, side) = (settings.boundary == Boundary::Periodic, size.min_element());
    if periodic && side < 2.0 * CUTOFF {
        return Err(text!("lennard-jones.small_box", "the box is only {side} σ across. A periodic box needs {least} σ, or an atom would feel two copies of another. Add atoms, lower the density or use walls.",
            side = figures::rounded(side, 6), least = 2.0 * CUTOFF).into());
    }
    if side < SMALLEST_SIDE {
        return Err(text!(
            "lennard-jones.no_box",
            "each side must be at least {least} σ.",
            least = SMALLEST_SIDE
        )
        .into());
    }
    Ok(LennardJones::new(Container { size, periodic }, atoms))
}

//! A network as the arrays of an experiment's state, and the kit with which the page edits them.

use super::Structure;
use super::settings::{
    MASS_RANGE, MAX_MASSES, MAX_SPRINGS, NON_NEGATIVE_RANGE, RESTITUTION_RANGE, Settings,
};
use crate::state::{read_particles, write_particles};
use draw::text;
use glam::DVec2;
use lab::{Column, InputError, Kit, Param, Parts, State};
use physics::particles::spring_network::SpringNetwork;
use physics::particles::springs::Spring;

/// The names of all the arrays.
pub const ARRAY_NAMES: &[&str] = &[
    "positions",
    "velocities",
    "masses",
    "elasticities",
    "pinned",
    "springs",
    "stiffnesses",
    "dampings",
    "rest_lengths",
    "amplitudes",
    "phases",
];

/// The largest number of entries in an array, which has one for each mass or one for each spring.
pub fn max_entries(name: &str) -> usize {
    match name {
        "positions" | "velocities" | "masses" | "elasticities" | "pinned" => MAX_MASSES,
        _ => MAX_SPRINGS,
    }
}

/// The parts that the user can build with, and the properties that a new part gets.
pub fn kit(settings: &Settings) -> Kit {
    Kit {
        nodes: Parts {
            label: text!("network.part.node", "Mass"),
            array: "positions",
            columns: mass_columns(settings).into(),
        },
        links: Parts {
            label: text!("network.part.link", "Spring"),
            array: "springs",
            columns: spring_columns(settings).into(),
        },
        pin: "pinned",
        length: "rest_lengths",
        grid: if settings.snap { settings.grid } else { 0.0 },
    }
}

fn mass_columns(settings: &Settings) -> [Column; 3] {
    [
        Column {
            array: "masses",
            label: text!("network.part.mass", "Mass"),
            unit: "kg",
            usual: settings.mass,
            limits: MASS_RANGE,
        },
        Column {
            array: "elasticities",
            label: text!("network.part.elasticity", "Restitution"),
            unit: "",
            usual: settings.elasticity,
            limits: RESTITUTION_RANGE,
        },
        Column {
            array: "pinned",
            label: text!("network.part.pinned", "Pinned"),
            unit: "",
            usual: f64::from(settings.new_pinned),
            limits: [0.0, 1.0],
        },
    ]
}

fn spring_columns(settings: &Settings) -> [Column; 5] {
    [
        Column {
            array: "stiffnesses",
            label: text!("network.part.stiffness", "Stiffness"),
            unit: "N/m",
            usual: settings.stiffness,
            limits: NON_NEGATIVE_RANGE,
        },
        Column {
            array: "dampings",
            label: text!("network.part.damping", "Damping"),
            unit: "N·s/m",
            usual: settings.damping,
            limits: NON_NEGATIVE_RANGE,
        },
        Column {
            array: "rest_lengths",
            label: text!("network.part.length", "Rest length"),
            unit: "px",
            usual: 0.0,
            limits: NON_NEGATIVE_RANGE,
        },
        Column {
            array: "amplitudes",
            label: text!("network.part.amplitude", "Muscle amplitude"),
            unit: "",
            usual: 0.0,
            limits: [0.0, 1.0],
        },
        Column {
            array: "phases",
            label: text!("network.part.phase", "Muscle phase"),
            unit: "turns",
            usual: 0.0,
            limits: [-1e3, 1e3],
        },
    ]
}

/// Reads a structure from a state. An array that is left out gets the values of a new part.
pub fn read(state: &State, settings: &Settings) -> Result<Structure, InputError> {
    let mut masses = read_particles(state, MAX_MASSES)?;
    let [mass_values, restitutions, pinned] =
        read_columns(state, mass_columns(settings), masses.len())?;
    for (i, particle) in masses.iter_mut().enumerate() {
        particle.mass = mass_values[i];
        particle.is_pinned = pinned[i] != 0.0;
    }

    let positions: Vec<_> = masses.iter().map(|particle| particle.position).collect();
    let springs = read_springs(state, settings, &positions)?;
    Ok(Structure { masses, restitutions, springs })
}

/// Reads the springs between masses at `x`. Without the array `rest_lengths`, each starts slack.
fn read_springs(
    state: &State,
    settings: &Settings,
    x: &[DVec2],
) -> Result<Vec<Spring>, InputError> {
    let index_pairs = state.points("springs")?.unwrap_or_default();
    State::check_max_length("springs", index_pairs.len(), MAX_SPRINGS)?;
    let [stiffnesses, dampings, rest_lengths, amplitudes, phases] =
        read_columns(state, spring_columns(settings), index_pairs.len())?;
    let has_rest_lengths = state.0.contains_key("rest_lengths");

    let mut springs = Vec::new();
    for (i, pair) in index_pairs.iter().enumerate() {
        let ends = [read_spring_end(i, pair.x, x.len())?, read_spring_end(i, pair.y, x.len())?];
        let mut spring = Spring::between(x, ends, stiffnesses[i], dampings[i]);
        if has_rest_lengths {
            spring.rest_length = rest_lengths[i];
        }
        spring.amplitude = amplitudes[i];
        spring.phase = phases[i];
        springs.push(spring);
    }
    Ok(springs)
}

/// Checks that one end of a spring is the index of a mass.
fn read_spring_end(spring: usize, index: f64, mass_count: usize) -> Result<usize, InputError> {
    let limits = [0.0, mass_count as f64 - 1.0];
    let must_be_integer = true;
    match Param::check_number(index, limits, must_be_integer, "") {
        Ok(index) => Ok(index as usize),
        Err(_) => Err(InputError::new(
            format!("springs[{spring}]"),
            text!(
                "network.no_mass",
                "there is no mass {index}. They are counted from 0.",
                index = index
            ),
        )),
    }
}

/// Reads the array of each column, which must have `count` entries.
fn read_columns<const N: usize>(
    state: &State,
    columns: [Column; N],
    count: usize,
) -> Result<[Vec<f64>; N], InputError> {
    let mut arrays = [const { Vec::new() }; N];
    for (array, column) in arrays.iter_mut().zip(columns) {
        *array = state.column(column.array, count, column.usual, column.limits)?;
    }
    Ok(arrays)
}

/// Writes the present state of a network. What a spring has yielded becomes part of its rest
/// length.
pub fn write(network: &SpringNetwork) -> State {
    let particles = &network.particles;
    let springs = || network.springs.list.iter();
    let ends = |spring: &Spring| DVec2::from(spring.ends.map(|end| end as f64));
    let rest_length = |spring: &Spring| (spring.rest_length + spring.plastic_extension).max(0.0);

    write_particles(particles)
        .with_numbers("masses", particles.masses.iter().copied())
        .with_numbers("elasticities", network.discs.iter().map(|disc| disc.restitution))
        .with_numbers("pinned", particles.pinned.iter().map(|&is_pinned| f64::from(is_pinned)))
        .with_points("springs", springs().map(ends))
        .with_numbers("stiffnesses", springs().map(|spring| spring.stiffness))
        .with_numbers("dampings", springs().map(|spring| spring.damping))
        .with_numbers("rest_lengths", springs().map(rest_length))
        .with_numbers("amplitudes", springs().map(|spring| spring.amplitude))
        .with_numbers("phases", springs().map(|spring| spring.phase))
}

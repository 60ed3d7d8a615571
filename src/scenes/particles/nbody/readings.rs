//! The probes and diagrams of the N-body scene, and the note that explains it.

use super::{ForceMethod, NBodySystem};
use crate::conservation::{HasTotals, SI_UNITS, conservation_probes};
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::DVec2;
use lab::{Plot, Probe, Reading};
use physics::particles::gravitation::barnes_hut::{self, ErrorAndCost};
use physics::particles::gravitation::kepler::KeplerOrbit;

/// The number of bodies on which the tree's error is measured. Each needs a direct sum.
const ERROR_SAMPLES: usize = 100;
/// The opening angles at which the diagrams measure the error and the cost.
const PLOTTED_ANGLES: [f64; 8] = [0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.2, 1.5];

pub fn probes() -> Vec<Probe<NBodySystem>> {
    let probe = Probe::<NBodySystem>::new;
    let mut probes = conservation_probes(SI_UNITS);
    probes.extend([
        probe("energy_share", "Relative energy change", "%", |s| {
            Ok(100.0 * relative_energy_change(s))
        }),
        probe("virial_ratio", "Virial ratio 2K/|U|", "", |s| {
            Ok(2.0 * s.particles.state().kinetic_energy() / s.potential_energy().abs())
        }),
        probe("size", "Radius of gyration", "m", |s| Ok(s.particles.state().radius_of_gyration())),
        probe("from_start", "Largest displacement", "m", max_displacement),
        probe("separation", "Separation", "m", separation),
        probe("orbit_period", "Orbital period", "s", |s| Ok(ellipse(s)?.period())),
        probe("orbit_eccentricity", "Eccentricity", "", |s| Ok(ellipse(s)?.eccentricity.length())),
        probe("orbit_turn", "Apsidal precession", "°", |s| {
            Ok((-ellipse(s)?.eccentricity).to_angle().to_degrees())
        }),
        probe("force_error", "Force error", "%", |s| Ok(100.0 * error_and_cost(s).relative_error)),
        probe("pulls", "Interactions per body", "", |s| {
            Ok(error_and_cost(s).interactions_per_body.round())
        })
        .integer(),
    ]);
    probes
}

fn relative_energy_change(system: &NBodySystem) -> f64 {
    system.energy_change() / system.baseline().energy.abs()
}

fn max_displacement(system: &NBodySystem) -> Reading {
    let pairs = system.particles.positions().iter().zip(&system.initial_positions);
    Ok(pairs.map(|(now, &start)| now.distance(start)).fold(0.0, f64::max))
}

/// The distance between the first two bodies.
fn separation(system: &NBodySystem) -> Reading {
    match *system.particles.positions() {
        [first, second, ..] => Ok(first.distance(second)),
        _ => Err(text!("nbody.alone", "only for two or more bodies")),
    }
}

fn ellipse(system: &NBodySystem) -> Result<KeplerOrbit, Text> {
    system.osculating_ellipse().ok_or_else(|| text!("nbody.no_ellipse", "only for a bound pair"))
}

/// The error and the cost that the tree would have at each opening angle, for the present
/// positions.
fn measure_tree(system: &NBodySystem, opening_angles: &[f64]) -> Vec<ErrorAndCost> {
    let law = system.settings.gravitation().law;
    barnes_hut::measure_error_and_cost(law, system.particles.state(), opening_angles, ERROR_SAMPLES)
}

/// The error and the cost of the method that the run uses.
fn error_and_cost(system: &NBodySystem) -> ErrorAndCost {
    *system.cached_error_and_cost.get_or_init(|| match system.settings.forces {
        ForceMethod::Direct => {
            let other_bodies = (system.particles.count() - 1) as f64;
            ErrorAndCost { relative_error: 0.0, interactions_per_body: other_bodies }
        }
        ForceMethod::BarnesHut => measure_tree(system, &[system.settings.opening_angle])[0],
    })
}

pub fn diagrams() -> Vec<Plot<NBodySystem>> {
    let angle = || (text!("nbody.axis.angle", "Opening angle"), "");
    let error = (text!("nbody.axis.error", "Force error"), "%");
    let cost = (text!("nbody.axis.pulls", "Interactions per body"), "");
    vec![
        Plot::diagram("tree_error", "Error of the tree", [angle(), error], error_diagram),
        Plot::diagram("tree_cost", "Cost of the tree", [angle(), cost], cost_diagram),
    ]
}

fn error_diagram(system: &NBodySystem) -> Diagram {
    against_opening_angle(system, |measured| 100.0 * measured.relative_error)
}

fn cost_diagram(system: &NBodySystem) -> Diagram {
    let mut diagram = against_opening_angle(system, |measured| measured.interactions_per_body);
    let direct_cost = (system.particles.count() - 1) as f64;
    diagram.include(DVec2::new(0.0, direct_cost));
    diagram
        .add_function(Mark::Guide, Colour::Quiet, |_| direct_cost)
        .set_name(text!("nbody.all_pairs", "Direct sum"));
    diagram
}

/// Plots a quantity against the opening angle, with a dot at the run's own angle.
fn against_opening_angle(system: &NBodySystem, quantity: fn(ErrorAndCost) -> f64) -> Diagram {
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [1.5, 1.0]));
    let mut curve = Vec::new();
    for (angle, measured) in PLOTTED_ANGLES.into_iter().zip(measure_tree(system, &PLOTTED_ANGLES)) {
        let value = quantity(measured);
        curve.push(DVec2::new(angle, value));
        diagram.include(DVec2::new(angle, figures::nice_ceiling(value.max(1.0))));
    }
    diagram.add(Mark::Line, Colour::Run, curve);

    let own_angle = system.settings.gravitation().opening_angle.unwrap_or(0.0);
    diagram.add(Mark::Dots, Colour::Run, [DVec2::new(own_angle, quantity(error_and_cost(system)))]);
    diagram
}

pub fn explanation(system: &NBodySystem) -> Text {
    let count = system.particles.count();
    if system.settings.forces == ForceMethod::BarnesHut {
        let measured = error_and_cost(system);
        return text!(
            "nbody.about_tree",
            "The tree sums {pulls} interactions per body instead of {others}, with a force error of {error}%.",
            pulls = measured.interactions_per_body.round().to_string(),
            others = count - 1,
            error = figures::rounded(100.0 * measured.relative_error, 2)
        );
    }
    if system.settings.drag > 0.0 {
        return text!(
            "nbody.about_drag",
            "Drag dissipates energy until the forces on each body balance."
        );
    }

    let has_many_bodies = system.trails.is_empty();
    if has_many_bodies || !relative_energy_change(system).is_finite() {
        text!(
            "nbody.about_direct",
            "The direct sum gives each of the {pairs} pairs equal and opposite forces, so it conserves momentum.",
            pairs = (count as u64 * (count as u64 - 1) / 2).to_string()
        )
    } else {
        text!(
            "nbody.about_energy",
            "Numerical error has changed the energy by {gained}%.",
            gained = figures::rounded(100.0 * relative_energy_change(system), 2)
        )
    }
}

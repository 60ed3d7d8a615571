//! What is measured on the atoms, and what the measurements say.

use super::{Atoms, Thermostat};
use crate::draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use crate::lab::{Line, Plot, Probe, Reading};
use crate::physics::atoms::diffusion::WINDOW;
use crate::physics::atoms::heat;
use crate::physics::atoms::lennard_jones::{CUTOFF, pair};
use crate::physics::atoms::structure::{Phase, Structure};
use glam::DVec2;

/// An insulated box whose energy per atom is off by more than this is no longer trusted.
const NOTICEABLE_DRIFT: f64 = 0.05;

pub fn probes() -> Vec<Probe> {
    let new = Probe::new::<Atoms>;
    vec![
        new("temperature", "Temperature", "ε", temperature),
        new("pressure", "Pressure", "ε/σ²", |a| {
            Ok(a.forces.pressure(heat::thermal_energy(a.integrator.velocities())))
        }),
        new("energy_per_atom", "Energy per atom", "ε", |a| per_atom(a, a.energy())),
        new("kinetic_per_atom", "Kinetic per atom", "ε", |a| per_atom(a, a.kinetic_energy())),
        new("potential_per_atom", "Potential per atom", "ε", |a| per_atom(a, a.forces.potential)),
        new("added_per_atom", "Added per atom", "ε", |a| per_atom(a, a.ledger.added)),
        new("energy_error_per_atom", "Energy error per atom", "ε", |a| {
            per_atom(a, a.ledger.error(a.energy()))
        }),
        new("psi6", "Crystal order ψ₆", "", |a| Ok(a.structure().global_order())),
        new("ordered", "Share in a crystal", "", |a| {
            Ok(a.structure().share(Structure::is_ordered))
        }),
        new("clustered", "Share in a cluster", "", |a| {
            Ok(a.structure().share(Structure::is_clustered))
        }),
        new("msd", "Mean squared displacement", "σ²", |a| {
            Ok(a.diffusion.mean_squared_displacement(a.integrator.positions()))
        }),
        new("diffusion", "Diffusion over 10 τ", "σ²/τ", diffusion),
    ]
}

pub fn plots() -> Vec<Plot> {
    let energies = [
        Line::in_time("energy_per_atom", Colour::Run),
        Line::in_time("kinetic_per_atom", Colour::Motion),
        Line::in_time("potential_per_atom", Colour::Force),
    ];
    let axes = [
        (text!("lennard-jones.axis.distance", "Distance"), "σ"),
        (text!("lennard-jones.axis.energy", "Energy"), "ε"),
    ];
    vec![
        Plot::lines("ledger", "Energy ledger", energies),
        Plot::diagram("pair_potential", "Pair potential", axes, pair_potential),
    ]
}

fn per_atom(a: &Atoms, total: f64) -> Reading {
    Ok(total / a.count() as f64)
}

fn temperature(a: &Atoms) -> Reading {
    heat::temperature(a.integrator.velocities())
        .ok_or_else(|| text!("lennard-jones.alone", "none for one atom"))
}

fn diffusion(a: &Atoms) -> Reading {
    a.diffusion
        .coefficient
        .ok_or_else(|| text!("lennard-jones.window", "after {window} τ", window = WINDOW))
}

/// The energy error per atom of an insulated box. A bath carries such error off as heat.
pub fn drift(a: &Atoms) -> Option<f64> {
    (a.settings.thermostat == Thermostat::None)
        .then(|| a.ledger.error(a.energy()) / a.count() as f64)
}

/// The potential, with the mean distance between neighbours marked on it.
fn pair_potential(a: &Atoms) -> Diagram {
    let potential = |r: f64| if r < CUTOFF { pair(r * r).0 } else { 0.0 };
    let mut diagram = Diagram::showing(Rect::new([0.9, -1.25], [2.6, 1.25]));
    diagram.graph(Mark::Line, Colour::Ink, potential);
    let bonds = &a.structure().bonds;
    let distance = bonds.iter().map(|bond| bond.2.length()).sum::<f64>() / bonds.len() as f64;
    diagram.add(Mark::Dots, Colour::Run, [DVec2::new(distance, potential(distance))]);
    diagram
}

fn measured_phase(a: &Atoms) -> Option<Phase> {
    let share = |test| a.structure().share(test);
    Some(Phase::of(
        share(Structure::is_clustered),
        share(Structure::is_ordered),
        a.diffusion.coefficient?,
    ))
}

pub fn phase(a: &Atoms) -> Text {
    match measured_phase(a) {
        None => text!("lennard-jones.measuring", "not yet measured"),
        Some(Phase::Solid) => text!("lennard-jones.solid", "solid"),
        Some(Phase::Between) => text!("lennard-jones.between", "between solid and liquid"),
        Some(Phase::Liquid) => text!("lennard-jones.liquid", "liquid"),
        Some(Phase::Mixed) => text!("lennard-jones.mixed", "clusters and gas"),
        Some(Phase::Gas) => text!("lennard-jones.gas", "gas"),
    }
}

pub fn explanation(a: &Atoms) -> Text {
    if let Some(drift) = drift(a).filter(|drift| drift.abs() > NOTICEABLE_DRIFT) {
        return text!(
            "lennard-jones.about_drift",
            "The integrator has changed the energy by {drift} ε per atom. That is error, not physics: use Verlet or a smaller step.",
            drift = figures::rounded(drift, 2)
        );
    }
    let percent = |test| (100.0 * a.structure().share(test)).round();
    let (ordered, clustered) = (percent(Structure::is_ordered), percent(Structure::is_clustered));
    let d = figures::rounded(a.diffusion.coefficient.unwrap_or(0.0), 2);
    match measured_phase(a) {
        None => text!(
            "lennard-jones.about_measuring",
            "Watching for {window} τ to see how far the atoms wander.",
            window = WINDOW
        ),
        Some(Phase::Solid) => text!(
            "lennard-jones.about_solid",
            "Solid: {ordered}% sit in a crystal, and stay put.",
            ordered = ordered
        ),
        Some(Phase::Between) => text!(
            "lennard-jones.about_between",
            "Melting or freezing: {ordered}% sit in a crystal, with D = {d} σ²/τ.",
            ordered = ordered,
            d = d
        ),
        Some(Phase::Liquid) => text!(
            "lennard-jones.about_liquid",
            "Liquid: {clustered}% keep close, yet they flow (D = {d} σ²/τ).",
            clustered = clustered,
            d = d
        ),
        Some(Phase::Mixed) => text!(
            "lennard-jones.about_mixed",
            "Clusters and gas: {clustered}% cling, and the rest fly free.",
            clustered = clustered
        ),
        Some(Phase::Gas) => text!(
            "lennard-jones.about_gas",
            "Gas: {clustered}% have three neighbours or more.",
            clustered = clustered
        ),
    }
}

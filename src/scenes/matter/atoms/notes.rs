//! What the measurements say.

use super::settings::{PistonMode, Settings};
use super::{Atoms, probes};
use crate::draw::{Text, figures, text};
use crate::physics::atoms::diffusion::WINDOW;
use crate::physics::atoms::structure::{Phase, Structure};

/// An insulated box whose energy per atom is off by more than this is no longer trusted.
const NOTICEABLE_DRIFT: f64 = 0.05;

fn measured_phase(a: &Atoms) -> Option<Phase> {
    let share = |test: fn(&Structure, usize) -> bool| a.system.structure().share(test);
    Some(Phase::of(
        share(Structure::is_clustered),
        share(Structure::is_ordered),
        a.diary.diffusion.coefficient?,
    ))
}

pub fn phase(a: &Atoms) -> Text {
    name(measured_phase(a))
}

pub fn name(phase: Option<Phase>) -> Text {
    match phase {
        None => text!("lennard-jones.measuring", "not yet measured"),
        Some(Phase::Solid) => text!("lennard-jones.solid", "solid"),
        Some(Phase::Between) => text!("lennard-jones.between", "between solid and liquid"),
        Some(Phase::Liquid) => text!("lennard-jones.liquid", "liquid"),
        Some(Phase::Mixed) => text!("lennard-jones.mixed", "clusters and gas"),
        Some(Phase::Gas) => text!("lennard-jones.gas", "gas"),
    }
}

pub fn explanation(a: &Atoms) -> Text {
    if let Some(drift) = probes::drift(a).filter(|drift| drift.abs() > NOTICEABLE_DRIFT) {
        return text!(
            "lennard-jones.about_drift",
            "The integrator has changed the energy by {drift} ε per atom. That is error, not physics: use Verlet or a smaller step.",
            drift = figures::rounded(drift, 2)
        );
    }
    let Settings { gravity, piston, piston_height, pull, .. } = a.settings;
    let is_periodic = a.system.forces.room().periodic;
    if is_periodic && gravity > 0.0 {
        return text!(
            "lennard-jones.about_falling",
            "A periodic box has no floor, so the atoms all fall together. Choose walls."
        );
    }
    if is_periodic && (piston == PistonMode::Loaded || piston_height < 1.0) {
        return text!(
            "lennard-jones.about_no_piston",
            "A periodic box has no piston. Choose walls."
        );
    }
    if pull != 0.0 && a.system.forces.pins.is_empty() {
        return text!(
            "lennard-jones.about_no_grips",
            "There is nothing to pull on. Pin both ends."
        );
    }
    let percent =
        |test: fn(&Structure, usize) -> bool| (100.0 * a.system.structure().share(test)).round();
    let (ordered, clustered) = (percent(Structure::is_ordered), percent(Structure::is_clustered));
    let d = figures::rounded(a.diary.diffusion.coefficient.unwrap_or(0.0), 2);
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

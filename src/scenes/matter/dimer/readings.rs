//! What is measured on the two atoms, and the sentence that says whether they are bound.

use super::simulation::AtomPair;
use draw::{Text, figures, text};
use lab::{Probe, Simulation};

pub fn probes() -> Vec<Probe<AtomPair>> {
    let probe = Probe::<AtomPair>::new;
    vec![
        probe("r", "Distance", "σ", |s| Ok(s.now().x)).without_zero_baseline(),
        probe("v", "Velocity", "σ/τ", |s| Ok(s.now().v)),
        probe("force", "Force", "ε/σ", |s| Ok(s.model.force(s.now().x))),
        probe("energy", "Energy", "ε", |s| Ok(s.energy())),
        probe("kinetic", "Kinetic energy", "ε", |s| Ok(s.model.kinetic_energy(s.now().v))),
        probe("potential", "Potential energy", "ε", |s| Ok(s.model.potential_energy(s.now().x))),
        probe("period", "Period", "τ", |s| s.meter.period().ok_or_else(too_soon)),
        probe("spring_period", "Period of the fitted spring", "τ", |s| {
            Ok(s.model.harmonic_period())
        }),
        probe("closest", "Closest approach", "σ", |s| Ok(s.closest_approach)),
    ]
}

fn too_soon() -> Text {
    text!("dimer.no_period", "needs one full oscillation")
}

pub fn about_motion(pair: &AtomPair) -> Text {
    if pair.is_unstable() {
        return text!(
            "dimer.about_error",
            "The integrator has added energy. That is error, not physics: use a smaller step."
        );
    }

    let (inner, outer) = pair.model.turning_points(pair.energy());
    let energy = figures::rounded(pair.energy(), 3);
    let nearest = figures::rounded(inner, 3);
    match outer {
        Some(outer) if pair.model.is_harmonic => text!(
            "dimer.about_spring",
            "A spring oscillates symmetrically, from {nearest} to {furthest} σ, and never breaks.",
            nearest = nearest,
            furthest = figures::rounded(outer, 3)
        ),
        Some(outer) => text!(
            "dimer.about_bound",
            "Bound: the energy, {energy} ε, is negative, so the atoms turn back at {nearest} and {furthest} σ.",
            energy = energy,
            nearest = nearest,
            furthest = figures::rounded(outer, 3)
        ),
        None => text!(
            "dimer.about_free",
            "Unbound: with an energy of {energy} ε, the atoms can approach to {nearest} σ, and then separate for ever.",
            energy = energy,
            nearest = nearest
        ),
    }
}

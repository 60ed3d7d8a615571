//! The probes and the note of the cloth scene.

use super::settings::{Apparatus, Method};
use super::simulation::Cloth;
use crate::GRAVITY;
use crate::diagnostics::{convergence_warning, solver_probes};
use draw::{Text, figures, text};
use lab::Probe;

pub fn probes() -> Vec<Probe<Cloth>> {
    let probe = Probe::<Cloth>::new;
    let mut probes = vec![
        probe("energy", "Total energy", "J", |s| Ok(swing_energy(s) + s.elastic_energy())),
        probe("kinetic", "Kinetic energy", "J", |s| Ok(s.body.kinetic_energy())),
        probe("swing_energy", "Kinetic + gravitational energy", "J", |s| Ok(swing_energy(s))),
        probe("strain", "Largest strain", "", |s| Ok(max_strain(s))),
        probe("drop", "Depth of centre of mass", "m", |s| Ok(-s.body.centre_of_mass().z)),
        probe("sway", "Sideways displacement", "m", |s| Ok(s.body.centre_of_mass().y)),
        probe("downwind", "Lengthwise displacement", "m", |s| Ok(s.body.centre_of_mass().x)),
        probe("sinking", "Sinking speed", "m/s", |s| Ok(-s.body.mean_velocity().z)),
        probe("stable_step", "Explicit stability limit", "s", |s| Ok(s.settings.max_stable_step())),
    ];
    probes.extend(solver_probes());
    probes
}

/// The kinetic plus the gravitational energy, which is zero when the sheet hangs straight down at
/// rest.
fn swing_energy(cloth: &Cloth) -> f64 {
    let height = cloth.body.centre_of_mass().z + cloth.settings.size / 2.0;
    cloth.body.kinetic_energy() + cloth.body.mass() * GRAVITY * height
}

fn max_strain(cloth: &Cloth) -> f64 {
    cloth.strains().into_iter().fold(0.0, f64::max)
}

pub fn explanation(cloth: &Cloth) -> Text {
    if let Some(warning) = convergence_warning(cloth) {
        return warning;
    }
    let settings = &cloth.settings;
    if settings.setup == Apparatus::Falling {
        return text!(
            "cloth.about_falling",
            "The sheet sinks at {speed} m/s. The air presses hardest near its leading edge, and so tips it back.",
            speed = figures::rounded(-cloth.body.mean_velocity().z, 2)
        );
    }

    let strain_percent = figures::rounded(100.0 * max_strain(cloth), 2);
    match settings.method {
        Method::Explicit => text!(
            "cloth.about_explicit",
            "The substep is {share} times the stability limit. Above 1, the fastest vibration grows without bound.",
            share = figures::rounded(settings.substep() / settings.max_stable_step(), 2)
        ),
        Method::Implicit => text!(
            "cloth.about_implicit",
            "The time step is {times} times the explicit stability limit, and the largest strain is {strain}%.",
            times = figures::rounded(settings.dt / settings.max_stable_step(), 2),
            strain = strain_percent
        ),
        Method::Xpbd => text!(
            "cloth.about_xpbd",
            "XPBD projects each distance constraint once per substep, which leaves a strain of up to {strain}%.",
            strain = strain_percent
        ),
    }
}

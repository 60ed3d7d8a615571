//! What can be measured on the mass and its spring.

use super::simulation::MassOnSpring;
use draw::{Text, text};
use glam::DVec2;
use lab::{Probe, Reading};
use physics::oscillator::{DampingRegime, PhasePoint};
use std::f64::consts::TAU;

pub fn all() -> Vec<Probe<MassOnSpring>> {
    let probe = Probe::<MassOnSpring>::new;
    let closed_form = Probe::<MassOnSpring>::closed_form;
    vec![
        probe("x", "Position", "m", |s| Ok(s.now().x)),
        probe("v", "Velocity", "m/s", |s| Ok(s.now().v)),
        probe("energy", "Energy", "J", |s| Ok(s.energy())),
        probe("kinetic", "Kinetic energy", "J", |s| Ok(s.model.kinetic_energy(s.now().v))),
        probe("potential", "Potential energy", "J", |s| Ok(s.model.potential_energy(s.now().x))),
        probe("dissipated", "Dissipated energy", "J", |s| Ok(s.ledger.dissipated)),
        probe("added", "Added energy", "J", |s| Ok(s.ledger.added)),
        probe("energy_error", "Energy error", "J", |s| Ok(s.ledger.error(s.energy()))),
        probe("energy_ratio", "Energy ratio", "", energy_ratio),
        closed_form("x_exact", "Exact position", "m", |s, t| Ok(exact_state(s, t)?.x)),
        closed_form("v_exact", "Exact velocity", "m/s", |s, t| Ok(exact_state(s, t)?.v)),
        probe("error", "Error", "m", global_error),
        closed_form("envelope", "Envelope", "m", |s, t| envelope(s, t, 1.0)),
        closed_form("envelope_below", "Lower envelope", "m", |s, t| envelope(s, t, -1.0)),
        probe("period", "Period", "s", |s| s.meter.period().ok_or_else(too_soon)),
        probe("period_exact", "Exact period", "s", exact_period),
        probe("amplitude", "Amplitude", "m", |s| s.meter.amplitude().ok_or_else(too_soon)),
        probe("damping_ratio", "Damping ratio", "", |s| Ok(s.model.damping_ratio())),
        probe("displacement", "Displacement from equilibrium", "m", displacement),
        closed_form("settling_band", "2% band", "m", |s, _| Ok(s.meter.settling_band())),
        probe("settling_time", "Settling time", "s", settling_time),
    ]
}

/// The exact state at time `t`, continued from the last release or change of a parameter.
pub fn exact_state(spring: &MassOnSpring, t: f64) -> Result<PhasePoint, Text> {
    require_linear(spring)?;
    Ok(spring.model.exact_state(spring.meter.start, t))
}

/// The present energy over the energy at the last release or change of a parameter.
pub fn energy_ratio(spring: &MassOnSpring) -> Reading {
    let initial_energy = spring.model.energy(spring.meter.start);
    if initial_energy == 0.0 {
        return Err(text!("oscillator.no_energy", "the initial energy is zero"));
    }
    Ok(spring.energy() / initial_energy)
}

/// The distance from the exact state in the phase plane, where v / ω₀ is a length. Unlike the
/// error in x alone, it does not dip to zero twice in each period.
fn global_error(spring: &MassOnSpring) -> Reading {
    let now = spring.now();
    let exact = exact_state(spring, now.t)?;
    let scaled_velocity_error = (now.v - exact.v) / spring.model.natural_frequency();
    Ok(DVec2::new(now.x - exact.x, scaled_velocity_error).length())
}

/// The upper bound on the position if `sign` is 1, and the lower bound if it is −1.
fn envelope(spring: &MassOnSpring, t: f64, sign: f64) -> Reading {
    require_free_oscillation(spring)?;
    Ok(spring.model.equilibrium() + sign * spring.model.envelope(spring.meter.start, t))
}

fn exact_period(spring: &MassOnSpring) -> Reading {
    require_free_oscillation(spring)?;
    let damped_frequency = spring.model.characteristic_roots()[0].y;
    Ok(TAU / damped_frequency)
}

fn displacement(spring: &MassOnSpring) -> Reading {
    Ok(spring.now().x - spring.model.equilibrium())
}

pub fn settling_time(spring: &MassOnSpring) -> Reading {
    require_undriven(spring)?;
    let time = spring.meter.settling_time(&spring.model, spring.now());
    time.ok_or_else(|| text!("oscillator.unsettled", "not yet settled"))
}

fn too_soon() -> Text {
    text!("oscillator.not_swung", "needs one full oscillation")
}

fn require_linear(spring: &MassOnSpring) -> Result<(), Text> {
    if spring.model.stiffening != 0.0 {
        return Err(text!("oscillator.nonlinear", "only for a linear spring"));
    }
    Ok(())
}

fn require_undriven(spring: &MassOnSpring) -> Result<(), Text> {
    if spring.model.drive.amplitude != 0.0 {
        return Err(text!("oscillator.driven", "only without a drive"));
    }
    Ok(())
}

fn require_free_oscillation(spring: &MassOnSpring) -> Result<(), Text> {
    require_linear(spring)?;
    require_undriven(spring)?;
    match spring.model.regime() {
        DampingRegime::Undamped | DampingRegime::Underdamped => Ok(()),
        DampingRegime::CriticallyDamped | DampingRegime::Overdamped => {
            Err(text!("oscillator.no_swing", "it does not oscillate"))
        }
    }
}

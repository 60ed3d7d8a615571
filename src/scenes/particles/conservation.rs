//! Probes of the energy, the momentum and the angular momentum of a particle system.

use glam::DVec2;
use lab::{Probe, Simulation};
use physics::particles::ParticleState;

/// The totals that an isolated system conserves.
#[derive(Debug, Clone, Copy, Default)]
pub struct Totals {
    pub energy: f64,
    pub momentum: DVec2,
    pub angular_momentum: f64,
}

/// A simulation whose energy and momenta can be added up.
pub trait HasTotals: Simulation {
    fn particle_state(&self) -> ParticleState<'_>;

    fn potential_energy(&self) -> f64;

    /// The totals at the start, or after the last drag or edit. Changes are measured from them.
    fn baseline(&self) -> Totals;

    fn totals(&self) -> Totals {
        let state = self.particle_state();
        Totals {
            energy: state.kinetic_energy() + self.potential_energy(),
            momentum: state.momentum(),
            angular_momentum: state.angular_momentum(),
        }
    }

    fn energy_change(&self) -> f64 {
        self.totals().energy - self.baseline().energy
    }
}

/// The units in which a scene reports its totals.
pub struct TotalUnits {
    pub energy: &'static str,
    pub momentum: &'static str,
    pub angular_momentum: &'static str,
}

pub const SI_UNITS: TotalUnits =
    TotalUnits { energy: "J", momentum: "kg·m/s", angular_momentum: "kg·m²/s" };

pub fn conservation_probes<S: HasTotals>(units: TotalUnits) -> Vec<Probe<S>> {
    let probe = Probe::<S>::new;
    vec![
        probe("energy", "Total energy", units.energy, |s| Ok(s.totals().energy)),
        probe("kinetic", "Kinetic energy", units.energy, |s| {
            Ok(s.particle_state().kinetic_energy())
        }),
        probe("energy_change", "Change of energy", units.energy, |s| Ok(s.energy_change())),
        probe("momentum_change", "Change of momentum", units.momentum, |s| {
            Ok(s.particle_state().momentum().distance(s.baseline().momentum))
        }),
        probe("angular_momentum", "Angular momentum", units.angular_momentum, |s| {
            Ok(s.particle_state().angular_momentum())
        }),
        probe(
            "angular_momentum_change",
            "Change of angular momentum",
            units.angular_momentum,
            |s| Ok(s.particle_state().angular_momentum() - s.baseline().angular_momentum),
        ),
    ]
}

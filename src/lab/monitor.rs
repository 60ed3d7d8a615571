//! Holds a run to its scene's invariants. A run that breaks one goes on, with a warning that says
//! what has gone wrong.

use crate::DynSimulation;
use crate::description::{InvariantInfo, Law};
use draw::{Text, text};

/// A system at rest has no scale, and its energy still moves by this fraction through rounding.
const ROUNDING_ALLOWANCE: f64 = 1e-9;

/// Watches the invariants of one run.
#[derive(Default)]
pub struct Monitor {
    baselines: Vec<Baseline>,
    /// The warning about the first invariant that was broken.
    pub warning: Option<Text>,
}

impl Monitor {
    /// Starts afresh. Call this after an edit, which may change any quantity.
    pub fn reset_baselines(&mut self) {
        self.baselines.clear();
    }

    pub fn check(&mut self, invariants: &[InvariantInfo], simulation: &dyn DynSimulation, t: f64) {
        self.baselines.resize(invariants.len(), Baseline::default());
        for (invariant, baseline) in invariants.iter().zip(&mut self.baselines) {
            if self.warning.is_none() {
                self.warning = baseline.check(invariant, simulation, t);
            }
        }
    }
}

/// The values that one invariant is being held to.
#[derive(Clone, Copy, Default)]
struct Baseline {
    reference: Option<f64>,
    largest_scale: f64,
}

impl Baseline {
    /// Returns a warning if the invariant is now broken.
    fn check(
        &mut self,
        invariant: &InvariantInfo,
        simulation: &dyn DynSimulation,
        t: f64,
    ) -> Option<Text> {
        let Ok(value) = simulation.read(&invariant.quantity, t) else {
            self.reference = None;
            return None;
        };

        let mut tolerance = invariant.absolute_tolerance;
        if let Some((fraction, scale)) = &invariant.relative_tolerance {
            let scale = simulation.read(scale, t).unwrap_or(0.0);
            self.largest_scale = self.largest_scale.max(scale.abs());
            tolerance += fraction * self.largest_scale;
        }

        let reference = match (invariant.law, self.reference) {
            // What a start or a drag has left out of bounds is given time to come back.
            (Law::Bounded, None) if value.abs() > tolerance => return None,
            (Law::Bounded, _) => 0.0,
            (_, None) => value,
            (Law::Conserved, Some(first)) => first,
            (Law::NonIncreasing, Some(lowest)) => lowest.min(value),
        };
        self.reference = Some(reference);

        let rounding = ROUNDING_ALLOWANCE * reference.abs();
        let is_broken = (value - reference).abs() > tolerance + rounding;
        is_broken.then(|| warning(invariant, value > reference))
    }
}

/// The warning holds no number, since the quantity may be hidden or withheld.
fn warning(invariant: &InvariantInfo, has_risen: bool) -> Text {
    let quantity = invariant.quantity.label.clone();
    match invariant.law {
        Law::Bounded => text!(
            "invariant.exceeded",
            "This run can no longer be trusted: “{quantity}” has become too large for the model.",
            quantity = quantity
        ),
        _ if invariant.is_energy && has_risen => text!(
            "invariant.energy_added",
            "The method has added energy that no force supplied. This growth is numerical error, not physics."
        ),
        _ if invariant.is_energy => text!(
            "invariant.energy_removed",
            "The method has removed energy that no force dissipated. This decay is numerical damping, not physics."
        ),
        _ if has_risen => text!(
            "invariant.grown",
            "This run can no longer be trusted: numerical error has made “{quantity}” rise.",
            quantity = quantity
        ),
        _ => text!(
            "invariant.fallen",
            "This run can no longer be trusted: numerical error has made “{quantity}” fall.",
            quantity = quantity
        ),
    }
}

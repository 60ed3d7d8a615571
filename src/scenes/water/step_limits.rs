//! Messages that explain the stability limits on a time step.

use draw::{Text, figures, text};
use lab::Interruption;
use physics::substeps::{LimitViolation, StabilityCondition, StepLimit};

/// Says whether a step of `step` seconds keeps within the limit.
pub fn explain(limit: StepLimit, step: f64) -> Text {
    match limit.check(step) {
        Err(violation) => describe_violation(violation),
        Ok(()) => text!(
            "limit.kept",
            "A step of {step} s is within {limit}, which is {longest} s here. It is the strictest of the three stability limits.",
            step = figures::rounded(step, 3),
            limit = name(limit.condition),
            longest = figures::rounded(limit.max_step, 3)
        ),
    }
}

pub fn describe_violation(violation: LimitViolation) -> Text {
    text!(
        "limit.broken",
        "A step of {step} s exceeds {limit}, which is {longest} s here.",
        step = figures::rounded(violation.step, 3),
        limit = name(violation.limit.condition),
        longest = figures::rounded(violation.limit.max_step, 3)
    )
}

/// Ends a run whose step would exceed a limit.
pub fn failure(violation: LimitViolation) -> Interruption {
    Interruption::Failed(describe_violation(violation))
}

fn name(condition: StabilityCondition) -> Text {
    match condition {
        StabilityCondition::Advection => text!("limit.cfl", "the CFL limit, 0.8 Δx/u"),
        StabilityCondition::Capillary => text!("limit.ripples", "the capillary limit, √(ρΔx³/4πσ)"),
        StabilityCondition::GridViscosity => {
            text!("limit.viscosity", "the viscous limit, 0.1 Δx²/ν")
        }
        StabilityCondition::Acoustic => text!("limit.sound", "the acoustic limit, 0.5 R/c"),
        StabilityCondition::ParticleViscosity => {
            text!("limit.smoothed_viscosity", "the viscous limit, 0.02 R²/ν")
        }
        StabilityCondition::BodyForce => text!("limit.force", "the force limit, 0.2 √(R/g)"),
    }
}

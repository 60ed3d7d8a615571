//! What every scene of bodies in a plane reports: its state, its failures and its invariant.

use draw::text;
use lab::{Interruption, Invariant, Probe, Reading, Simulation, State};
use physics::rigid::{StepError, World};

/// The deepest overlap that a run may have, in metres. It is a fifth of the thinnest body.
pub const MAX_PENETRATION: f64 = 0.02;

/// Explains to the user why a step was not taken.
pub fn to_interruption(error: StepError) -> Interruption {
    match error {
        StepError::TooManyPairs => Interruption::Failed(text!(
            "bodies.crowded",
            "In one step each body could reach more than 32 others. Use a smaller time step."
        )),
        StepError::Diverged => Interruption::Diverged(text!(
            "bodies.blown_up",
            "A body has been flung out of the room. Use a smaller time step, or another solver."
        )),
    }
}

/// The motion and the mass properties of the dynamic bodies.
pub fn world_state(world: &World) -> State {
    State::default()
        .with_points("positions", world.dynamic_bodies().map(|body| body.position))
        .with_points("velocities", world.dynamic_bodies().map(|body| body.velocity.linear))
        .with_numbers("angles", world.dynamic_bodies().map(|body| body.angle))
        .with_numbers("spins", world.dynamic_bodies().map(|body| body.velocity.angular))
        .with_numbers("masses", world.dynamic_bodies().map(|body| body.mass))
        .with_numbers("inertias", world.dynamic_bodies().map(|body| body.inertia))
}

/// The invariant that rigid bodies do not sink into each other.
pub fn non_penetration<S: Simulation>(penetration: fn(&S) -> Reading) -> Invariant<S> {
    Invariant::bounded(
        Probe::new("overlap", "Largest penetration", "m", penetration),
        MAX_PENETRATION,
    )
}

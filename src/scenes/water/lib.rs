//! Scenes of liquids that have a surface.

pub mod drop;
mod lighting;
mod liquid_drawing;
pub mod shape;
mod step_limits;
pub mod tank;

use draw::figures;
use lab::State;
use physics::fields::flow::TwoPhaseFlow;

/// Formats a volume error in per cent, for a note. The tiny error that remains after volume
/// correction is shown as 0.
fn format_volume_error(percent: f64) -> String {
    figures::rounded((100.0 * percent).round() / 100.0, 2)
}

/// The level set in metres and the velocity, at the centres of the cells, row by row from the bottom.
fn two_phase_state(flow: &TwoPhaseFlow) -> State {
    let fluid = &flow.fluid;
    let spacing = fluid.domain.spacing();
    let velocities = fluid.layout().cells().map(|cell| fluid.cell_velocity(cell));
    State::default()
        .with_numbers("phi", flow.phi.iter().map(|phi| phi * spacing))
        .with_numbers("u", velocities.clone().map(|velocity| velocity.x))
        .with_numbers("v", velocities.map(|velocity| velocity.y))
}

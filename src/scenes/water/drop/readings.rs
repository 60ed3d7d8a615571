//! The probes and the notes of the drop scene. Most of them describe the inner fluid.

use super::Droplet;
use super::settings::OuterPhase;
use crate::{format_volume_error, step_limits};
use draw::{Text, figures, text};
use lab::{Probe, Reading};
use numeric::grid::level_set::ShapeMeasures;
use numeric::statistics::mean;
use std::f64::consts::PI;

pub fn probes() -> Vec<Probe<Droplet>> {
    let probe = Probe::<Droplet>::new;
    vec![
        probe("height", "Centroid height", "m", centre_height),
        probe("velocity", "Upward velocity", "m/s", |s| s.upward_velocity().ok_or_else(vanished)),
        probe("acceleration", "Downward acceleration", "m/s²", acceleration),
        probe("volume_error", "Volume error", "%", |s| Ok(volume_error(s))).min_plot_range(1.0),
        probe("roundness", "Circularity", "", circularity).without_zero_baseline(),
        probe("excess_pressure", "Excess pressure", "Pa", excess_pressure),
        probe("top_speed", "Maximum speed", "m/s", |s| Ok(s.flow.fluid.max_speed())),
        probe("substeps", "Substeps", "", |s| Ok(s.substep_count().into())).integer(),
        probe("cycles", "V-cycles", "", |s| Ok(s.flow.fluid.v_cycles.into())).integer(),
    ]
}

/// The reason why a drop that the level set has lost cannot be measured.
fn vanished() -> Text {
    text!("drop.gone", "the drop has vanished")
}

fn centre_height(droplet: &Droplet) -> Reading {
    let centroid = ShapeMeasures::of(&droplet.flow.phi).centroid().ok_or_else(vanished)?;
    Ok(centroid.y * droplet.flow.fluid.domain.spacing())
}

fn acceleration(droplet: &Droplet) -> Reading {
    droplet.downward_acceleration.ok_or_else(|| text!("flow.too_soon", "needs a step"))
}

fn volume_error(droplet: &Droplet) -> f64 {
    100.0 * (ShapeMeasures::of(&droplet.flow.phi).area / droplet.initial_area - 1.0)
}

/// The perimeter of a circle with the drop's area, divided by the drop's own perimeter.
fn circularity(droplet: &Droplet) -> Reading {
    let ShapeMeasures { area, perimeter, .. } = ShapeMeasures::of(&droplet.flow.phi);
    if area > 0.0 { Ok(2.0 * (PI * area).sqrt() / perimeter) } else { Err(vanished()) }
}

/// The mean pressure in the inner fluid, minus that in the outer fluid.
fn excess_pressure(droplet: &Droplet) -> Reading {
    let flow = &droplet.flow;
    let mut inner_pressures = Vec::new();
    let mut outer_pressures = Vec::new();
    for cell in flow.phi.layout.cells() {
        let pressures =
            if flow.is_inside(cell) { &mut inner_pressures } else { &mut outer_pressures };
        pressures.push(flow.fluid.pressure[cell]);
    }
    let excess = mean(&inner_pressures) - mean(&outer_pressures);
    if excess.is_nan() { Err(vanished()) } else { Ok(excess) }
}

pub fn about_step(droplet: &Droplet) -> Text {
    let substep = droplet.settings.dt / f64::from(droplet.substep_count());
    step_limits::explain(droplet.step_limit(), substep)
}

pub fn explanation(droplet: &Droplet) -> Text {
    let Some(velocity) = droplet.upward_velocity() else {
        return text!(
            "drop.about_gone",
            "The drop became thinner than a cell, and the level set has lost all of it."
        );
    };
    let error = format_volume_error(volume_error(droplet));
    let speed = figures::rounded(velocity.abs(), 2);
    if droplet.settings.gravity == 0.0 {
        text!(
            "drop.about_weightless",
            "Without gravity, only surface tension acts. It holds the pressure inside {excess} Pa above that outside.",
            excess = figures::rounded(excess_pressure(droplet).unwrap_or(0.0), 3)
        )
    } else if droplet.settings.outside == OuterPhase::Void {
        text!(
            "drop.about_free",
            "The pressure on a free surface is zero, because nothing outside pushes back. The volume has changed by {error}%.",
            error = error
        )
    } else if velocity > 0.0 {
        text!(
            "drop.about_rising",
            "The inner fluid rises at {speed} m/s, and an equal volume of the outer fluid sinks. Its volume has changed by {error}%.",
            speed = speed,
            error = error
        )
    } else {
        text!(
            "drop.about_sinking",
            "The drop sinks at {speed} m/s, and must push the outer fluid aside. Its volume has changed by {error}%.",
            speed = speed,
            error = error
        )
    }
}

//! The probes and the plots of the flow scene.

use super::Flow;
use super::settings::Scenario;
use draw::{Colour, Diagram, Mark, Rect, Text, text};
use glam::{DVec2, dvec2};
use lab::{Line, Plot, Probe, Reading};
use physics::fields::flow::cavity;
use physics::fields::flow::taylor_green::ENERGY_DECAY;

pub fn probes() -> Vec<Probe<Flow>> {
    let probe = Probe::<Flow>::new;
    vec![
        probe("divergence", "Largest divergence", "1/s", |s| Ok(s.max_divergence())),
        probe("energy", "Kinetic energy", "m⁴/s²", |s| Ok(s.fluid.kinetic_energy())),
        probe("top_speed", "Maximum speed", "m/s", |s| Ok(s.fluid.max_speed())),
        probe("courant", "Courant number", "", |s| Ok(substep_courant_number(s))),
        probe("substeps", "Substeps", "", |s| Ok(s.substeps.count.into())).integer(),
        probe("cycles", "V-cycles", "", |s| Ok(s.fluid.v_cycles.into())).integer(),
        probe("sway", "Cross-stream velocity", "m/s", wake_velocity),
        probe("strouhal", "Strouhal number", "", strouhal_number),
        probe("table_error", "Error against Ghia's table", "m/s", cavity_error),
        probe("least_u", "Strongest backflow", "m/s", |s| Ok(strongest_backflow(s))),
        probe("energy_exact", "Exact kinetic energy", "m⁴/s²", exact_energy),
        probe("numerical_viscosity", "Numerical viscosity", "m²/s", numerical_viscosity),
    ]
}

pub fn substep_courant_number(flow: &Flow) -> f64 {
    flow.fluid.courant_number(flow.settings.dt) / f64::from(flow.substeps.count.max(1))
}

fn wake_velocity(flow: &Flow) -> Reading {
    flow.wake_velocity().ok_or_else(|| text!("flow.no_disc", "only in the tunnel"))
}

/// The Strouhal number St = f D / U, where U is 1 m/s. It is defined only in the tunnel.
pub fn strouhal_number(flow: &Flow) -> Reading {
    wake_velocity(flow)?;
    let period =
        flow.shedding.period().ok_or_else(|| text!("flow.no_rhythm", "needs three periods"))?;
    Ok(flow.settings.diameter / period)
}

/// Ghia's profile of the velocity along `axis`, if it applies to this flow.
fn reference_profile(flow: &Flow, axis: usize) -> Result<[DVec2; 15], Text> {
    let is_empty_cavity = flow.settings.setup == Scenario::Cavity && flow.painting.is_empty();
    match cavity::reference_profile(axis, flow.settings.reynolds) {
        Some(profile) if is_empty_cavity => Ok(profile),
        _ => Err(text!("flow.no_table", "only for an empty cavity at Re 100 or 1000")),
    }
}

/// The largest difference from Ghia's velocities, on both centre lines.
pub fn cavity_error(flow: &Flow) -> Reading {
    let mut max_error = 0.0;
    for axis in 0..2 {
        for reference in reference_profile(flow, axis)? {
            let velocity = flow.fluid.velocity_at(cavity::centre_line_point(axis, reference.x));
            max_error = (velocity[axis] - reference.y).abs().max(max_error);
        }
    }
    Ok(max_error)
}

/// The most negative x velocity on the vertical centre line.
fn strongest_backflow(flow: &Flow) -> f64 {
    centre_line_profile(flow, 0).iter().map(|point| point.y).fold(0.0, f64::min)
}

/// The energy that the Taylor–Green vortex should have by now.
fn exact_energy(flow: &Flow) -> Reading {
    if flow.settings.setup != Scenario::Vortex || !flow.is_undisturbed {
        return Err(text!("flow.no_formula", "only for the undisturbed vortex"));
    }
    Ok(flow.initial_energy * libm::exp(-ENERGY_DECAY * flow.viscosity_integral))
}

/// The extra viscosity that would explain the energy that the vortex has lost beyond the exact decay.
pub fn numerical_viscosity(flow: &Flow) -> Reading {
    let exact = exact_energy(flow)?;
    if flow.time == 0.0 {
        return Err(text!("flow.too_soon", "needs a step"));
    }
    Ok(libm::log(exact / flow.fluid.kinetic_energy()) / (ENERGY_DECAY * flow.time))
}

pub fn plots() -> Vec<Plot<Flow>> {
    let profile_axes = [
        (text!("flow.axis.along", "Position on the centre line"), "m"),
        (text!("flow.axis.through", "Normal velocity"), "m/s"),
    ];
    let energies = [
        Line::against_time("energy", Colour::Run),
        Line::against_time("energy_exact", Colour::Quiet),
    ];
    vec![
        Plot::diagram("profiles", "Centre-line velocity profiles", profile_axes, profiles),
        Plot::lines("decay", "Kinetic energy decay", energies),
    ]
}

/// The velocity along `axis`, sampled twice in each cell of the centre line that is normal to it.
fn centre_line_profile(flow: &Flow, axis: usize) -> Vec<DVec2> {
    let intervals = 2 * flow.settings.cells;
    let size = flow.fluid.domain.size();
    let mut profile = Vec::new();
    for i in 0..=intervals {
        let fraction = f64::from(i) / f64::from(intervals);
        let velocity = flow.fluid.velocity_at(size * cavity::centre_line_point(axis, fraction));
        profile.push(dvec2(fraction * size[1 - axis], velocity[axis]));
    }
    profile
}

fn profiles(flow: &Flow) -> Diagram {
    let mut diagram = Diagram::new(Rect::new([0.0, -0.6], [1.0, 1.0]));
    let curves = [
        (Mark::Line, text!("flow.key.u", "u on the vertical line")),
        (Mark::Guide, text!("flow.key.v", "v on the horizontal line")),
    ];
    for (axis, (mark, name)) in curves.into_iter().enumerate() {
        let points = centre_line_profile(flow, axis);
        for &point in &points {
            diagram.include(point);
        }
        diagram.add(mark, Colour::Run, points).set_name(name);
        if let Ok(reference) = reference_profile(flow, axis) {
            diagram
                .add(Mark::Rings, Colour::Quiet, reference)
                .set_name(text!("flow.key.table", "Ghia's table"));
        }
    }
    diagram
}

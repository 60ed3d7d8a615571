//! The probes, the plots and the note that compare the flow and the voltage with their formulas.

use super::{CHANNEL_LENGTH, Microchannel, profile_points};
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::dvec2;
use lab::{Plot, Probe, Reading};
use numeric::statistics::mean;
use physics::fields::channel::exact::poiseuille_velocity;
use physics::fields::channel::{DoubleLayerModel, Slit, water};
use std::f64::consts::PI;

/// Above this Reynolds number, flow between plates may be turbulent.
const MAX_LAMINAR_REYNOLDS: f64 = 1400.0;
/// The flow counts as steady if its mean would change by less than this in one more unit of time.
const STEADY_TOLERANCE: f64 = 0.002;

pub fn probes() -> Vec<Probe<Microchannel>> {
    let probe = Probe::<Microchannel>::new;
    vec![
        probe("mean_speed", "Mean speed", "mm/s", |s| Ok(1e3 * mean_velocity(s))),
        probe("share", "Relative flow rate", "%", |s| Ok(100.0 * flow_ratio(s))),
        probe("share_exact", "Exact relative flow rate", "%", exact_flow_percentage),
        probe("voltage", "Streaming potential", "mV", voltage),
        probe("voltage_exact", "Exact streaming potential", "mV", exact_voltage),
        probe("error", "Velocity profile error", "%", profile_error),
        probe("debye_length", "Debye length", "nm", debye_length),
        probe("time_scale", "Viscous time scale", "s", time_unit),
        probe("reynolds", "Reynolds number", "", |s| Ok(reynolds_number(s))),
    ]
}

/// The mean velocity across the slit, in m/s.
fn mean_velocity(channel: &Microchannel) -> f64 {
    mean(&channel.velocity) * channel.settings.velocity_unit()
}

/// The flow rate as a fraction of that of Poiseuille flow, whose mean velocity is ⅔.
fn flow_ratio(channel: &Microchannel) -> f64 {
    1.5 * mean(&channel.velocity)
}

fn exact_flow_percentage(channel: &Microchannel) -> Reading {
    Ok(100.0 * channel.double_layer.slit.exact_flow_ratio())
}

fn voltage(channel: &Microchannel) -> Reading {
    Ok(streaming_potential(channel, channel.streaming_field()))
}

fn exact_voltage(channel: &Microchannel) -> Reading {
    Ok(streaming_potential(channel, channel.double_layer.slit.exact_field()))
}

/// The potential of the outlet relative to the inlet in millivolts, for a dimensionless `field`.
fn streaming_potential(channel: &Microchannel, field: f64) -> f64 {
    let field_unit = water::VISCOSITY * channel.settings.velocity_unit()
        / (water::PERMITTIVITY * water::THERMAL_VOLTAGE);
    -1e3 * field * field_unit * CHANNEL_LENGTH
}

/// The largest difference from the steady formula, as a percentage of the unit of velocity.
fn profile_error(channel: &Microchannel) -> Reading {
    let slit = &channel.double_layer.slit;
    let errors = profile_points(&channel.velocity)
        .map(|point| (point.y - slit.exact_velocity(point.x)).abs());
    Ok(100.0 * errors.fold(0.0, f64::max))
}

/// The Debye length, in nanometres.
fn debye_length(channel: &Microchannel) -> Reading {
    Ok(1e9 * water::debye_length(channel.settings.salt))
}

/// The model's unit of time τ = ρw² / π²μ, in seconds.
fn time_unit(channel: &Microchannel) -> Reading {
    let width = channel.settings.width_in_metres();
    Ok(water::DENSITY * width * width / (PI * PI * water::VISCOSITY))
}

fn reynolds_number(channel: &Microchannel) -> f64 {
    water::DENSITY * mean_velocity(channel) * channel.settings.width_in_metres() / water::VISCOSITY
}

pub fn plots() -> Vec<Plot<Microchannel>> {
    let position = (text!("microchannel.axis.place", "Position, in channel widths"), "");
    let speed = (text!("microchannel.axis.speed", "Relative speed"), "");
    let potential = (text!("microchannel.axis.potential", "Potential"), "mV");
    let width = (text!("microchannel.axis.width", "Width, in Debye lengths"), "");
    let flow = (text!("microchannel.axis.share", "Relative flow rate"), "%");
    vec![
        Plot::diagram("profile", "Velocity profile", [position.clone(), speed], velocity_profile),
        Plot::diagram("layer", "Double-layer potential", [position, potential], potential_profile),
        Plot::diagram("narrowing", "Flow rate against width", [width, flow], flow_against_width),
    ]
}

fn formula_name() -> Text {
    text!("microchannel.key.formula", "Debye–Hückel formula")
}

/// The mark for the value of a cell, which is smaller if there are many cells.
fn cell_mark(channel: &Microchannel) -> Mark {
    if channel.settings.cells > 30 { Mark::Specks } else { Mark::Dots }
}

fn velocity_profile(channel: &Microchannel) -> Diagram {
    let slit = &channel.double_layer.slit;
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [1.0, 1.05]));
    diagram
        .add_function(Mark::Guide, Colour::Quiet, poiseuille_velocity)
        .set_name(text!("microchannel.key.parabola", "Poiseuille"));
    if channel.settings.zeta != 0.0 {
        diagram
            .add_function(Mark::Bars, Colour::Quiet, |y| slit.exact_velocity(y))
            .set_name(formula_name());
    }
    diagram.add(cell_mark(channel), Colour::Run, profile_points(&channel.velocity));
    diagram
}

fn potential_profile(channel: &Microchannel) -> Diagram {
    let layer = &channel.double_layer;
    let unit_in_millivolts = 1e3 * water::THERMAL_VOLTAGE;
    let mut diagram = Diagram::new(Rect::new([0.0, -1.0], [1.0, 1.0]));
    diagram.include(dvec2(0.0, channel.settings.zeta));
    diagram
        .add_function(Mark::Bars, Colour::Quiet, |y| {
            unit_in_millivolts * layer.slit.exact_potential(y)
        })
        .set_name(formula_name());
    let points =
        profile_points(&layer.potential).map(|point| dvec2(point.x, unit_in_millivolts * point.y));
    diagram.add(cell_mark(channel), Colour::Run, points);
    diagram
}

fn flow_against_width(channel: &Microchannel) -> Diagram {
    let slit = channel.double_layer.slit;
    let max_width = figures::nice_ceiling(slit.debye_lengths.max(20.0));
    let mut diagram = Diagram::new(Rect::new([0.0, 80.0], [max_width, 101.0]));

    // The samples are spaced cubically, so that they crowd toward the dip at the narrow end.
    let sample_count = 200;
    let min_width = 0.01;
    let mut curve = Vec::new();
    for i in 1..=sample_count {
        let debye_lengths = max_width * libm::pow(f64::from(i) / f64::from(sample_count), 3.0);
        if debye_lengths > min_width {
            let point =
                dvec2(debye_lengths, 100.0 * Slit { debye_lengths, ..slit }.exact_flow_ratio());
            diagram.include(point);
            curve.push(point);
        }
    }

    diagram.add(Mark::Bars, Colour::Quiet, curve).set_name(formula_name());
    diagram.add(Mark::Dots, Colour::Run, [dvec2(slit.debye_lengths, 100.0 * flow_ratio(channel))]);
    diagram
}

fn is_still_changing(channel: &Microchannel) -> bool {
    let later = channel.double_layer.next_velocity(&channel.velocity, 1.0);
    (mean(&later) - mean(&channel.velocity)).abs() > STEADY_TOLERANCE
}

pub fn explanation(channel: &Microchannel) -> Text {
    let slit = channel.double_layer.slit;
    let reynolds = reynolds_number(channel);
    let width = figures::rounded(slit.debye_lengths, 3);
    let loss = figures::rounded(100.0 * (1.0 - flow_ratio(channel)).max(0.0), 2);
    let is_layer_thin = slit.exact_flow_ratio() > 0.995 && slit.debye_lengths > 3.0;

    if reynolds > MAX_LAMINAR_REYNOLDS {
        text!(
            "microchannel.about_turbulent",
            "At a Reynolds number of {reynolds}, a real flow may be turbulent. This model is always laminar.",
            reynolds = figures::rounded(reynolds, 3)
        )
    } else if is_still_changing(channel) {
        text!(
            "microchannel.about_settling",
            "The flow is still developing, as viscosity spreads the drag of the walls inward."
        )
    } else if slit.wall_potential == 0.0 {
        text!(
            "microchannel.about_parabola",
            "Viscous stress balances the pressure gradient in every layer, which gives Poiseuille's parabola."
        )
    } else if channel.settings.wired {
        text!(
            "microchannel.about_wired",
            "The charge returns through the wire, so there is no streaming potential to oppose the flow."
        )
    } else if is_layer_thin {
        text!(
            "microchannel.about_wide",
            "The channel is {width} Debye lengths wide. The streaming potential acts only on a thin double layer, and hardly slows the flow.",
            width = width
        )
    } else if channel.settings.theory == DoubleLayerModel::PoissonBoltzmann {
        text!(
            "microchannel.about_crowded",
            "The ions that crowd near the walls raise the conductivity. The electric field reduces the flow rate by {loss}%.",
            loss = loss
        )
    } else {
        text!(
            "microchannel.about_held",
            "At a width of {width} Debye lengths, the electric field pulls the charged water back and reduces the flow rate by {loss}%.",
            width = width,
            loss = loss
        )
    }
}

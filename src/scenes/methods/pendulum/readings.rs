//! The probes, the plots and the note of the pendulum.

use super::simulation::SwingingPendulum;
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::DVec2;
use lab::{Line, Plot, Probe, Reading, Simulation};

pub fn probes() -> Vec<Probe<SwingingPendulum>> {
    let probe = Probe::<SwingingPendulum>::new;
    vec![
        probe("angle", "Angle", "°", |s| Ok(s.upper_rod().x.to_degrees())),
        probe("rate", "Angular velocity", "°/s", |s| Ok(s.upper_rod().v.to_degrees())),
        probe("lower_angle", "Lower angle", "°", lower_angle),
        probe("tip_x", "Tip x position", "m", |s| Ok(s.tip().x)),
        probe("tip_y", "Tip y position", "m", |s| Ok(s.tip().y)),
        probe("energy", "Energy", "J", |s| Ok(s.energy())),
        probe("energy_error", "Energy error", "J", |s| Ok(s.energy() - s.initial_energy)),
        probe("period", "Period", "s", measured_period),
        probe("period_exact", "Exact period", "s", exact_period),
    ]
}

fn lower_angle(pendulum: &SwingingPendulum) -> Reading {
    match pendulum.integrator.positions().get(1) {
        Some(angle) => Ok(angle.to_degrees()),
        None => Err(text!("pendulum.single", "only with two rods")),
    }
}

fn require_one_rod(pendulum: &SwingingPendulum) -> Result<(), Text> {
    if pendulum.model.is_double {
        return Err(text!("pendulum.double", "only with one rod"));
    }
    Ok(())
}

fn measured_period(pendulum: &SwingingPendulum) -> Reading {
    require_one_rod(pendulum)?;
    pendulum.meter.period().ok_or_else(|| text!("pendulum.not_swung", "needs one full oscillation"))
}

fn exact_period(pendulum: &SwingingPendulum) -> Reading {
    require_one_rod(pendulum)?;
    Ok(pendulum.model.exact_period(pendulum.meter.start.x))
}

pub fn plots() -> Vec<Plot<SwingingPendulum>> {
    let phase_portrait = [Line { x: "angle", y: "rate", colour: Colour::Run }];
    let period_axes = [
        (text!("pendulum.axis.amplitude", "Amplitude"), "°"),
        (text!("pendulum.axis.period", "Period"), "s"),
    ];
    vec![
        Plot::lines("phase", "Phase portrait", phase_portrait),
        Plot::diagram("periods", "Period against amplitude", period_axes, period_curve),
    ]
}

/// The exact period against the amplitude, with the small-angle limit and the measured period.
fn period_curve(pendulum: &SwingingPendulum) -> Diagram {
    let model = &pendulum.model;
    let small_angle_period = model.exact_period(0.0);
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [180.0, 3.2 * small_angle_period]));
    diagram
        .add_function(Mark::Guide, Colour::Quiet, |_| small_angle_period)
        .set_name(text!("pendulum.small", "2π√(L/g)"));
    diagram
        .add_function(Mark::Line, Colour::Quiet, |degrees| model.exact_period(degrees.to_radians()))
        .set_name(text!("pendulum.elliptic", "elliptic integral"));

    let amplitude = pendulum.meter.start.x.abs().to_degrees();
    let measured = measured_period(pendulum).ok().map(|period| DVec2::new(amplitude, period));
    diagram.add(Mark::Dots, Colour::Run, measured);
    diagram
}

pub fn about_motion(pendulum: &SwingingPendulum) -> Text {
    let initial_energy = pendulum.initial_energy;
    if initial_energy == 0.0 {
        return text!("pendulum.about_rest", "The pendulum hangs at rest.");
    }

    if let Ok(period) = measured_period(pendulum)
        && !pendulum.is_unstable()
    {
        let percent_longer = 100.0 * (period / pendulum.model.exact_period(0.0) - 1.0);
        return text!(
            "pendulum.about_period",
            "The period is {period} s, which is {excess}% longer than at small angles.",
            period = figures::fixed(period, 4),
            excess = figures::rounded(percent_longer, 3)
        );
    }

    let percent_change = 100.0 * (pendulum.energy() - initial_energy) / initial_energy;
    text!(
        "pendulum.about_energy",
        "The method has changed the energy by {change}%.",
        change = figures::rounded(percent_change, 2)
    )
}

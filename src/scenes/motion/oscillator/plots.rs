//! The plots of the oscillator: those of its recorded motion, and diagrams computed from its model.

use super::simulation::MassOnSpring;
use draw::{Colour, Diagram, Drawing, Mark, Rect, text};
use glam::DVec2;
use lab::{Line, Plot};
use physics::oscillator::Oscillator;
use scenes_common::method;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::sync::LazyLock;

pub fn all() -> Vec<Plot<MassOnSpring>> {
    recorded_plots().into_iter().chain(diagrams()).collect()
}

fn recorded_plots() -> Vec<Plot<MassOnSpring>> {
    let computed = |probe| Line::against_time(probe, Colour::Run);
    let reference = |probe| Line::against_time(probe, Colour::Quiet);

    let position = [computed("x"), reference("x_exact")];
    let decay = [
        computed("x"),
        reference("envelope"),
        reference("envelope_below"),
        Line::against_time("x_exact", Colour::Metal),
    ];
    let band = [computed("displacement"), reference("settling_band")];
    let phase_portrait = [
        Line { x: "x", y: "v", colour: Colour::Run },
        Line { x: "x_exact", y: "v_exact", colour: Colour::Quiet },
    ];
    let ledger = [
        computed("energy"),
        Line::against_time("kinetic", Colour::Motion),
        Line::against_time("potential", Colour::Force),
        Line::against_time("dissipated", Colour::Heat),
        Line::against_time("added", Colour::Ink),
    ];
    vec![
        Plot::lines("position", "Computed and exact x", position),
        Plot::lines("decay", "Position and envelope", decay),
        Plot::lines("band", "Displacement and the 2% band", band),
        Plot::lines("phase", "Phase portrait", phase_portrait),
        Plot::lines("ledger", "Energy ledger", ledger),
    ]
}

fn diagrams() -> Vec<Plot<MassOnSpring>> {
    let force_axes = [
        (text!("oscillator.axis.position", "Position"), "m"),
        (text!("oscillator.axis.force", "Force"), "N"),
    ];
    let resonance_axes = [
        (text!("oscillator.axis.frequency", "Drive frequency"), "Hz"),
        (text!("oscillator.axis.amplitude", "Amplitude"), "m"),
    ];
    let root_axes = [("Re λ".into(), "1/s"), ("Im λ".into(), "1/s")];
    let settling_axes = [
        (text!("oscillator.axis.ratio", "Damping ratio ζ"), ""),
        (text!("oscillator.axis.settling", "Settling time"), "s"),
    ];
    vec![
        Plot::diagram("force_law", "Spring force", force_axes, force_law),
        Plot::diagram("resonance", "Resonance curve", resonance_axes, resonance_curve),
        Plot::diagram("roots", "Characteristic roots", root_axes, root_locus).equal_aspect(),
        Plot::diagram("settling", "Settling time against damping", settling_axes, settling_times),
        method::stability_plot(stability_region),
    ]
}

/// The spring's force against its extension, with a dot at the present extension.
fn force_law(spring: &MassOnSpring) -> Diagram {
    let model = &spring.model;
    let extent = spring.track_extent;
    let max_force = -model.spring_force(extent);
    let mut diagram = Diagram::new(Rect::new([-extent, -max_force], [extent, max_force]));

    if model.stiffening > 0.0 {
        diagram
            .add_function(Mark::Guide, Colour::Quiet, |x| -model.stiffness * x)
            .set_label(text!("oscillator.hooke", "Hooke's law"));
    }
    diagram.add_function(Mark::Line, Colour::Run, |x| model.spring_force(x));
    let x = spring.now().x;
    diagram.add(Mark::Dots, Colour::Run, [DVec2::new(x, model.spring_force(x))]);
    diagram
}

/// The steady-state amplitude of a linear spring against the drive's frequency, with a dot at the
/// measured amplitude.
fn resonance_curve(spring: &MassOnSpring) -> Diagram {
    let model = &spring.model;
    let natural_frequency = model.natural_frequency();
    let drive_frequency = model.drive.angular_frequency;

    // With little damping, the axes cut the peak off.
    let static_deflection = model.drive.amplitude / model.stiffness;
    let peak = model
        .steady_state_amplitude(natural_frequency)
        .clamp(static_deflection, 25.0 * static_deflection);
    let top = if peak > 0.0 { 1.08 * peak } else { 1.0 };
    let max_hertz = (2.0 * natural_frequency).max(1.1 * drive_frequency) / TAU;
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [max_hertz, top]));

    let amplitude_at = |hertz: f64| model.steady_state_amplitude(TAU * hertz).min(2.0 * top);
    diagram.add_function(Mark::Line, Colour::Quiet, amplitude_at);
    let at_drive_frequency = |amplitude| DVec2::new(drive_frequency / TAU, amplitude);
    diagram.add(Mark::Guide, Colour::Run, [0.0, top].map(at_drive_frequency));
    diagram.add(Mark::Dots, Colour::Run, spring.meter.amplitude().map(at_drive_frequency));
    diagram
}

/// The characteristic roots in the complex plane. As the damping grows, they move round a circle
/// of radius ω₀, meet on the real axis, and part along it.
fn root_locus(spring: &MassOnSpring) -> Diagram {
    let omega = spring.model.natural_frequency();
    let [slow, fast] = spring.model.characteristic_roots();
    let left = 1.08 * fast.x.min(-2.0 * omega);
    let mut diagram = Diagram::new(Rect::new([left, -1.25 * omega], [0.3 * omega, 1.25 * omega]));

    diagram.add(Mark::Guide, Colour::Quiet, Drawing::arc(DVec2::ZERO, omega, FRAC_PI_2, PI));
    diagram.add(Mark::Dots, Colour::Run, [slow, fast]);
    diagram
}

/// The settling time of a linear spring that is released from rest, against its damping ratio.
/// The curve jumps wherever one more peak leaves the band.
fn settling_times(spring: &MassOnSpring) -> Diagram {
    /// In units of 1/ω₀ the curve is the same for every spring, so it is computed once, for ζ from
    /// 0.05 to 3.
    static CURVE: LazyLock<Vec<DVec2>> =
        LazyLock::new(|| (10..=600).map(|i| settling_point(f64::from(i) / 200.0)).collect());

    let zeta = spring.model.damping_ratio();
    let own_point = (zeta > 0.0).then(|| settling_point(zeta));
    let to_seconds = DVec2::new(1.0, 1.0 / spring.model.natural_frequency());

    let min_corner = DVec2::new(1.5, 12.0);
    let max_corner = DVec2::new(3.1, 80.0);
    let corner = min_corner.max(1.1 * own_point.unwrap_or_default()).min(max_corner);
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], to_seconds * corner));
    diagram.add(Mark::Line, Colour::Quiet, CURVE.iter().map(|point| point * to_seconds));
    diagram.add(Mark::Dots, Colour::Run, own_point.map(|point| point * to_seconds));
    diagram
}

/// The point (ζ, settling time) of an oscillator with ω₀ = 1.
fn settling_point(zeta: f64) -> DVec2 {
    let unit_oscillator =
        Oscillator { mass: 1.0, stiffness: 1.0, damping: 2.0 * zeta, ..Oscillator::default() };
    DVec2::new(zeta, unit_oscillator.exact_settling_time())
}

/// The method's stability region, with a dot at hλ for each characteristic root.
fn stability_region(spring: &MassOnSpring) -> Diagram {
    let marks = spring.model.characteristic_roots().map(|root| root * spring.integrator.dt);
    let mut diagram = method::stability_region(&spring.integrator.config, &marks);
    diagram
        .add(Mark::Dots, Colour::Ink, marks)
        .set_label(text!("oscillator.this_spring", "this spring"));
    diagram
}

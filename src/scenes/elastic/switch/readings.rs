//! The probes, the plot and the note of the switch scene.

use super::settings::{DeviceKind, PLATE_SIDE, Settings};
use super::simulation::{NEGLIGIBLE_TRAVEL, Switch};
use crate::diagnostics::{convergence_warning, solver_probes};
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{Plot, Probe};
use physics::elastic::electrode::holding_voltage;

/// A plate on a spring becomes unstable at this fraction of its gap.
const PULL_IN_TRAVEL: f64 = 1.0 / 3.0;
/// The number of straight segments in each branch of the equilibrium curve.
const BRANCH_SEGMENTS: u32 = 60;

pub fn probes() -> Vec<Probe<Switch>> {
    let probe = Probe::<Switch>::new;
    let mut probes = vec![
        probe("applied", "Applied voltage", "V", |s| Ok(s.electrode.voltage)),
        probe("travel", "Travel / gap", "", |s| Ok(s.travel())),
        probe("lift", "Upward deflection", "µm", |s| Ok(lift(s))),
        probe("pull_in", "Pull-in voltage", "V", |s| s.pull_in_voltage.ok_or_else(not_yet)),
        probe("release", "Release voltage", "V", |s| s.release_voltage.ok_or_else(not_yet)),
    ];
    probes.extend(solver_probes());
    probes
}

/// How far the measured node has risen, in µm.
fn lift(switch: &Switch) -> f64 {
    -switch.travel() * switch.settings.gap
}

fn not_yet() -> Text {
    text!("switch.not_yet", "not yet")
}

pub fn hysteresis_plot() -> Plot<Switch> {
    let axes = [
        (text!("switch.axis.voltage", "Voltage"), "V"),
        (text!("switch.axis.travel", "Travel / gap"), ""),
    ];
    Plot::diagram("hysteresis", "Travel against voltage", axes, travel_against_voltage)
}

fn travel_against_voltage(switch: &Switch) -> Diagram {
    let settings = &switch.settings;
    let mut diagram = Diagram::new(Rect::new([0.0; 2], [8.0, 1.0]));
    if settings.setup == DeviceKind::Plate {
        diagram
            .add(Mark::Line, Colour::Quiet, plate_equilibria(settings, 0.0, PULL_IN_TRAVEL))
            .set_name(text!("switch.key.stable", "Stable equilibrium"));
        diagram
            .add(Mark::Guide, Colour::Quiet, plate_equilibria(settings, PULL_IN_TRAVEL, 1.0))
            .set_name(text!("switch.key.unstable", "Unstable equilibrium"));
    }

    for point in switch.history.points() {
        diagram.include(point);
    }
    diagram.add(Mark::Line, Colour::Run, switch.history.points());
    diagram.add(Mark::Dots, Colour::Run, [dvec2(switch.electrode.voltage, switch.travel())]);
    diagram
}

/// The points (voltage, travel) at which the plate is in equilibrium, between two travels.
fn plate_equilibria(settings: &Settings, from: f64, to: f64) -> Vec<DVec2> {
    let Settings { stiffness, gap, .. } = *settings;
    let points = (0..=BRANCH_SEGMENTS).map(|i| {
        let travel = from + (to - from) * f64::from(i) / f64::from(BRANCH_SEGMENTS);
        dvec2(holding_voltage(stiffness, PLATE_SIDE * PLATE_SIDE, gap, travel * gap), travel)
    });
    points.collect()
}

pub fn explanation(switch: &Switch) -> Text {
    if let Some(warning) = convergence_warning(switch) {
        return warning;
    }
    if switch.is_on_stops() {
        text!(
            "switch.about_down",
            "The device lies on its stops. The gap is now so small that a much lower voltage can hold it there."
        )
    } else if let Some((pull_in, release)) = switch.pull_in_voltage.zip(switch.release_voltage) {
        text!(
            "switch.about_loop",
            "The device pulled in at {landed} V, but was released only at {let_go} V. This is hysteresis.",
            landed = figures::rounded(pull_in, 3),
            let_go = figures::rounded(release, 3)
        )
    } else if switch.travel() < -NEGLIGIBLE_TRAVEL {
        text!(
            "switch.about_bulge",
            "The membrane bulges by {ratio} times its thickness. Below about 0.5, bending carries the pressure; above that, stretching does.",
            ratio = figures::rounded(lift(switch) / switch.settings.thickness, 2)
        )
    } else {
        text!(
            "switch.about_up",
            "The device has crossed {share}% of the gap. The electrostatic force grows ever faster as the gap closes.",
            share = figures::rounded(100.0 * switch.travel().max(0.0), 2)
        )
    }
}

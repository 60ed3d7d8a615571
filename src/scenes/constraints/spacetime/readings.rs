//! The cost of a motion and its violations of the constraints, as probes, plots and sentences.

use super::MotionOptimisation;
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{Plot, Probe, Reading};
use physics::constraints::spacetime::particle::OptimalPath;

/// A motion is described as breaking the laws while a violation exceeds this, in N/kg.
const NOTICEABLE_VIOLATION: f64 = 0.01;

pub fn probes() -> Vec<Probe<MotionOptimisation>> {
    let probe = Probe::<MotionOptimisation>::new;
    vec![
        probe("effort", "Effort", "", |s| Ok(effort(s))),
        probe("effort_exact", "Exact minimum effort", "", |s| Ok(s.exact_solution()?.effort())),
        probe("error", "Distance from the exact path", "m", distance_from_exact),
        probe("violation", "Largest constraint violation", "N/kg", |s| Ok(s.max_violation())),
        probe("peak_force", "Peak force", "N/kg", |s| Ok(peak_force(s))),
        probe("peak_speed", "Peak speed", "m/s", |s| Ok(peak_speed(s))),
        probe("crouch", "Crouch depth", "m", |s| Ok(crouch_depth(s))),
        probe("middle_acceleration", "Vertical acceleration at half time", "m/s²", |motion| {
            Ok(middle_acceleration(motion))
        }),
    ]
}

/// The time integral of the cost.
fn effort(motion: &MotionOptimisation) -> f64 {
    motion.task().duration * motion.trajectory.mean_cost(&*motion.figure)
}

fn max_over_frames(motion: &MotionOptimisation, value_in: impl Fn(usize) -> f64) -> f64 {
    motion.frames().map(value_in).fold(0.0, f64::max)
}

fn distance_from_exact(motion: &MotionOptimisation) -> Reading {
    let exact = motion.exact_solution()?;
    Ok(max_over_frames(motion, |frame| {
        motion.position(frame).distance(exact.position(motion.task().time_of(frame)))
    }))
}

fn peak_force(motion: &MotionOptimisation) -> f64 {
    max_over_frames(motion, |frame| motion.external_force(frame).length())
}

/// The centre of mass in the frame before, in `frame` itself, and in the frame after.
fn centre_stencil(motion: &MotionOptimisation, frame: usize) -> [DVec2; 3] {
    motion.trajectory.stencil_frames(frame).map(|frame| motion.centre_of_mass(frame))
}

fn peak_speed(motion: &MotionOptimisation) -> f64 {
    max_over_frames(motion, |frame| {
        let [before, _, after] = centre_stencil(motion, frame);
        let velocity = (after - before) / motion.task().time_of(2);
        velocity.length()
    })
}

/// How far the centre of mass sinks before take-off, in metres.
fn crouch_depth(motion: &MotionOptimisation) -> f64 {
    let standing_height = motion.centre_of_mass(0).y;
    let frames = 0..=motion.figure.travel().departure;
    frames.map(|frame| standing_height - motion.centre_of_mass(frame).y).fold(0.0, f64::max)
}

/// The upward acceleration of the centre of mass in the middle frame, in m/s².
fn middle_acceleration(motion: &MotionOptimisation) -> f64 {
    let task = motion.task();
    task.required_force(centre_stencil(motion, task.middle_frame())).y - task.gravity
}

pub fn plots() -> Vec<Plot<MotionOptimisation>> {
    let time = || (text!("spacetime.axis.time", "Time"), "s");
    let force = (text!("spacetime.axis.push", "Force per unit mass"), "N/kg");
    let position = (text!("spacetime.axis.place", "Centre of mass"), "m");
    vec![
        Plot::diagram("forces", "Required force", [time(), force], |motion| {
            components_diagram(motion, MotionOptimisation::external_force, OptimalPath::force)
        }),
        Plot::diagram("places", "Position of the centre of mass", [time(), position], |motion| {
            components_diagram(motion, MotionOptimisation::centre_of_mass, OptimalPath::position)
        }),
    ]
}

/// Both components of a vector in each frame, over those of the exact solution if there is one.
fn components_diagram(
    motion: &MotionOptimisation,
    value_in_frame: fn(&MotionOptimisation, usize) -> DVec2,
    exact_value_at: fn(&OptimalPath, f64) -> DVec2,
) -> Diagram {
    let task = motion.task();
    let mut diagram = Diagram::new(Rect::new([0.0, -0.1], [task.duration, 0.1]));
    let components = [
        (Mark::Rings, text!("spacetime.key.across", "Horizontal")),
        (Mark::Dots, text!("spacetime.key.up", "Vertical")),
    ];
    for (axis, (mark, name)) in components.into_iter().enumerate() {
        let point_in = |frame| dvec2(task.time_of(frame), value_in_frame(motion, frame)[axis]);
        let points: Vec<DVec2> = motion.frames().map(point_in).collect();
        for &point in &points {
            diagram.include(point);
        }

        if let Ok(exact) = motion.exact_solution() {
            diagram
                .add_function(Mark::Bars, Colour::Quiet, |t| exact_value_at(&exact, t)[axis])
                .set_name(text!("spacetime.key.exact", "Exact"));
        } else {
            diagram.add(Mark::Bars, Colour::Run, points.clone());
        }
        diagram.add(mark, Colour::Run, points).set_name(name);
    }
    diagram
}

pub fn explanation(motion: &MotionOptimisation) -> Text {
    let window = motion.settings.window();
    if window.is_empty() {
        return text!(
            "spacetime.about_shut",
            "The window ends before it starts, so no frame may move."
        );
    }
    if motion.max_violation() > NOTICEABLE_VIOLATION {
        return about_violation(motion);
    }
    let Ok(exact) = motion.exact_solution() else {
        return text!(
            "spacetime.about_hop",
            "The ground can only push, and in flight only gravity acts. The crouch and the tuck minimise the effort under those constraints."
        );
    };

    let effort = figures::short(effort(motion));
    let least = figures::short(exact.effort());
    // The first and the last frame are pinned, so the window need not include them.
    let covers_all_frames = window.contains(&1) && window.contains(&(motion.task().last_frame - 1));
    if !motion.has_converged {
        text!(
            "spacetime.about_draft",
            "Each sharp change of velocity needs a large force. This trajectory has an effort of {effort}, and the minimum is {least}.",
            effort = effort,
            least = least
        )
    } else if covers_all_frames {
        text!(
            "spacetime.about_cubic",
            "Moving any frame would add effort. The force is linear in time between keys, so the path is a cubic."
        )
    } else {
        text!(
            "spacetime.about_window",
            "Only the frames in the window have moved. The effort is {effort}, and would be {least} if all could move.",
            effort = effort,
            least = least
        )
    }
}

fn about_violation(motion: &MotionOptimisation) -> Text {
    let violation = figures::rounded(motion.max_violation(), 2);
    if motion.has_converged {
        text!(
            "spacetime.about_outside",
            "The window has converged, but outside it a constraint is still violated by {violation} N/kg.",
            violation = violation
        )
    } else {
        text!(
            "spacetime.about_cheating",
            "This trajectory violates a constraint by {violation} N/kg. The optimiser is raising the penalty for that.",
            violation = violation
        )
    }
}

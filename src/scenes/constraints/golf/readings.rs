//! The misses, as probes, plots and sentences.

use super::{Golf, Launch, Shot, Solver, SolverStep};
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::DVec2;
use lab::{Plot, Probe};
use numeric::Method;
use numeric::root_finding::RootStep;

/// The time step of the shots that make the miss curve, in seconds. Runge–Kutta 4 is stable with it
/// up to the limits of the drag, the speed and the wind.
const CURVE_TIME_STEP: f64 = 0.05;
/// The miss curve has a point at every multiple of this many degrees.
const CURVE_ANGLE_STEP: usize = 2;

pub fn probes() -> Vec<Probe<Golf>> {
    let probe = Probe::<Golf>::new;
    vec![
        probe("shots", "Shots taken", "", |s| Ok(s.shot_count as f64)).integer(),
        probe("miss", "Miss distance", "m", |s| Ok(last_sample(s)?.y)),
        probe("carry", "Carry distance", "m", |s| Ok(last_sample(s)?.y + s.settings.distance)),
        probe("aim", "Launch angle", "°", |s| Ok(s.shot.launch.angle)),
        probe("x", "Horizontal distance", "m", |s| Ok(s.shot.position().x)),
        probe("y", "Height", "m", |s| Ok(s.shot.position().y)),
    ]
}

/// The angle (x) and the miss (y) of the last shot that landed.
fn last_sample(golf: &Golf) -> Result<DVec2, Text> {
    golf.search
        .samples
        .last()
        .copied()
        .ok_or_else(|| text!("ball.in_flight", "it has not landed yet"))
}

pub fn plots() -> Vec<Plot<Golf>> {
    let miss = || (text!("golf.axis.miss", "Miss distance"), "m");
    let shot = (text!("golf.axis.shot", "Shot number"), "");
    let angle = (text!("golf.axis.angle", "Launch angle"), "°");
    vec![
        Plot::diagram("misses", "Miss of each shot", [shot, miss()], miss_against_shot),
        Plot::diagram("aiming", "Miss against angle", [angle, miss()], miss_against_angle),
    ]
}

fn miss_against_shot(golf: &Golf) -> Diagram {
    let samples = &golf.search.samples;
    let first_shot = golf.shot_count + 1 - samples.len();
    let left = first_shot as f64 - 1.0;
    let right = (golf.shot_count + 1).max(10) as f64;
    let top = golf.settings.distance / 2.0;
    let mut diagram = Diagram::new(Rect::new([left, -top], [right, top]));

    let points: Vec<_> =
        samples.iter().zip(first_shot..).map(|(sample, shot)| sample.with_x(shot as f64)).collect();
    for &point in &points {
        diagram.include(point);
    }

    diagram
        .add_function(Mark::Guide, Colour::Quiet, |_| golf.settings.hole_radius)
        .set_name(text!("golf.hole", "Hole radius"));
    diagram.add(Mark::Line, Colour::Run, points.clone());
    diagram.add(Mark::Dots, Colour::Run, points);
    diagram
}

fn miss_against_angle(golf: &Golf) -> Diagram {
    let distance = golf.settings.distance;
    let mut diagram = Diagram::new(Rect::new([0.0, -distance], [90.0, distance / 4.0]));
    diagram.add_function(Mark::Guide, Colour::Quiet, |_| 0.0);

    // The curve would give the answer away to a user who aims by hand.
    if golf.settings.solver != Solver::Manual {
        let curve = golf.miss_curve.get_or_init(|| miss_curve(golf));
        for &point in curve {
            diagram.include(point);
        }
        diagram
            .add(Mark::Line, Colour::Quiet, curve.clone())
            .set_name(text!("golf.curve", "All angles"));
    }

    // The tangent or the secant that led to the present angle.
    if let Some(SolverStep { step: RootStep::Newton(angle), .. }) = golf.solver_step
        && let Ok(last) = last_sample(golf)
    {
        let predicted_root = angle * DVec2::X;
        diagram.add(Mark::Guide, Colour::Run, [last, predicted_root]);
        diagram.add(Mark::Rings, Colour::Run, [predicted_root]);
    }

    for &sample in &golf.search.samples {
        diagram.include(sample);
    }
    diagram.add(Mark::Dots, Colour::Run, golf.search.samples.clone());
    diagram
}

/// The miss from 0° to 90° at the present speed. A shot that diverges is left out.
fn miss_curve(golf: &Golf) -> Vec<DVec2> {
    let sample_at = |angle: f64| {
        let launch = Launch { angle, ..golf.shot.launch };
        let mut shot = Shot::new(launch, Method::Rk4.into(), CURVE_TIME_STEP);
        let mut uncounted_evaluations = 0;
        while !shot.has_landed() {
            shot.step(golf.ball, &mut uncounted_evaluations).ok()?;
        }
        Some(DVec2::new(angle, shot.position().x - golf.settings.distance))
    };
    (0..=90).step_by(CURVE_ANGLE_STEP).map(f64::from).filter_map(sample_at).collect()
}

pub fn explanation(golf: &Golf) -> Text {
    let angle = figures::rounded(golf.shot.launch.angle, 5);
    let Ok(last) = last_sample(golf) else {
        return text!("golf.about_first", "The first shot is a guess: {angle}°.", angle = angle);
    };
    let shot = golf.shot_count;
    if golf.is_holed() {
        return text!(
            "golf.about_holed",
            "Shot {shot} landed in the hole, from a launch angle of {angle}°.",
            shot = shot,
            angle = angle
        );
    }

    let miss = figures::rounded(last.y.abs(), 3);
    let result = if last.y < 0.0 {
        text!("golf.short", "Shot {shot} was {miss} m short.", shot = shot, miss = miss)
    } else {
        text!("golf.long", "Shot {shot} was {miss} m long.", shot = shot, miss = miss)
    };
    match next_plan(golf) {
        Some(plan) => format!("{result} {plan}").into(),
        None => result,
    }
}

/// Says how the next angle is chosen, unless the solver has yet to choose it.
fn next_plan(golf: &Golf) -> Option<Text> {
    if golf.settings.solver == Solver::Manual {
        return Some(text!("golf.plan_hand", "Drag the arrow to try again."));
    }
    if golf.has_landed() {
        return None;
    }
    let Some(SolverStep { slope, step }) = golf.solver_step else {
        return Some(text!(
            "golf.plan_second",
            "The secant method needs a second shot to estimate the slope."
        ));
    };
    Some(match step {
        RootStep::Newton(_) => text!(
            "golf.plan_line",
            "With a slope of {slope} m per degree, the miss would be zero at {angle}°.",
            slope = figures::rounded(slope, 3),
            angle = figures::rounded(golf.shot.launch.angle, 5)
        ),
        RootStep::Bisection(_) => text!(
            "golf.plan_halve",
            "The linear estimate is outside the bracket, so the solver bisects it."
        ),
        RootStep::GoldenSection(_) | RootStep::NoRoot(_) => {
            text!(
                "golf.plan_climb",
                "The linear estimate fails here, so the solver searches for the longest shot."
            )
        }
    })
}

//! What is measured on the ball, and the sentence that compares it with the exact motion.

use super::simulation::ThrownBall;
use draw::{Text, figures, text};
use glam::DVec2;
use lab::{Probe, Reading};

/// A smaller error in height, in m, counts as being on the exact path.
const HEIGHT_TOLERANCE: f64 = 1e-9;
/// A smaller error in energy, in J/kg, is not mentioned.
const ENERGY_TOLERANCE: f64 = 1e-6;

pub fn probes() -> Vec<Probe<ThrownBall>> {
    let probe = Probe::<ThrownBall>::new;
    let closed_form = Probe::<ThrownBall>::closed_form;
    vec![
        probe("x", "Distance", "m", |s| Ok(s.now().position.x)),
        probe("y", "Height", "m", |s| Ok(s.now().position.y)),
        probe("vx", "x velocity", "m/s", |s| Ok(s.now().velocity.x)),
        probe("vy", "y velocity", "m/s", |s| Ok(s.now().velocity.y)),
        closed_form("y_exact", "Exact height", "m", |s, t| Ok(s.exact_state(t)?.position.y)),
        probe("error", "Error", "m", position_error),
        closed_form("x_exact", "Exact distance", "m", |s, t| Ok(s.exact_state(t)?.position.x)),
        probe("speed", "Speed", "m/s", |s| Ok(s.now().velocity.length())),
        probe("energy", "Energy per kilogram", "J/kg", |s| Ok(s.ball.energy_per_mass(s.now()))),
        probe("bounces", "Bounces", "", |s| Ok(s.bounce_count as f64)).integer(),
        probe("range", "Range", "m", range),
    ]
}

fn position_error(throw: &ThrownBall) -> Reading {
    let exact = throw.exact_state(throw.integrator.time())?;
    Ok(exact.position.distance(throw.now().position))
}

fn range(throw: &ThrownBall) -> Reading {
    let contact =
        throw.first_contact.ok_or_else(|| text!("ball.in_flight", "it has not landed yet"))?;
    Ok(contact.x)
}

pub fn about_flight(throw: &ThrownBall) -> Text {
    let ball = &throw.ball;
    let now = throw.now();
    if ball.is_resting && ball.drag == 0.0 && throw.bounce_count > 1 {
        return text!(
            "ball.about_rest",
            "The ball has come to rest on the floor after {count} bounces.",
            count = throw.bounce_count as usize
        );
    }

    // With drag there is no exact motion to compare with.
    let Ok(exact) = throw.exact_state(throw.integrator.time()) else {
        let drag_acceleration = ball.drag * (now.velocity - ball.wind * DVec2::X).length_squared();
        return text!(
            "ball.about_drag",
            "Drag accelerates the ball by {pull} m/s², and gravity by {gravity} m/s².",
            pull = figures::rounded(drag_acceleration, 3),
            gravity = ball.gravity
        );
    };

    let height_error = now.position.y - exact.position.y;
    let energy_error = ball.energy_per_mass(now) - ball.energy_per_mass(exact);
    let is_on_path = height_error.abs() < HEIGHT_TOLERANCE;
    if is_on_path && energy_error.abs() > ENERGY_TOLERANCE {
        let gap = figures::rounded(energy_error, 3);
        text!(
            "ball.about_energy",
            "The ball's energy differs from the exact value by {gap} J/kg.",
            gap = gap
        )
    } else if is_on_path {
        text!("ball.about_exact", "The ball is on the exact path, to within a nanometre.")
    } else if height_error > 0.0 {
        let gap = figures::rounded(height_error, 3);
        text!("ball.about_above", "The computed ball is {gap} m above the exact one.", gap = gap)
    } else {
        let gap = figures::rounded(-height_error, 3);
        text!("ball.about_below", "The computed ball is {gap} m below the exact one.", gap = gap)
    }
}

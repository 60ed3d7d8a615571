//! The probes of the tumbling body, and the notes that explain its motion.

use super::TumblingBody;
use draw::{Text, figures, text};
use glam::DVec3;
use lab::{Probe, Reading, Simulation};

/// A spin that is closer than this to a principal axis, in degrees, counts as exactly along it.
const ALIGNMENT_TOLERANCE: f64 = 1e-9;
/// The relative rounding error that is allowed in the triangle inequality for the moments.
const MOMENT_TOLERANCE: f64 = 1e-12;

pub fn probes() -> Vec<Probe<TumblingBody>> {
    let probe = Probe::<TumblingBody>::new;
    let closed_form = Probe::<TumblingBody>::closed_form;
    vec![
        probe("omega_1", "Spin ω₁", "rad/s", |s| Ok(s.rotation().omega.x)),
        probe("omega_2", "Spin ω₂", "rad/s", |s| Ok(s.rotation().omega.y)),
        probe("omega_3", "Spin ω₃", "rad/s", |s| Ok(s.rotation().omega.z)),
        closed_form("omega_1_exact", "Exact ω₁", "rad/s", |s, t| Ok(exact_omega(s, t)?.x)),
        closed_form("omega_2_exact", "Exact ω₂", "rad/s", |s, t| Ok(exact_omega(s, t)?.y)),
        closed_form("omega_3_exact", "Exact ω₃", "rad/s", |s, t| Ok(exact_omega(s, t)?.z)),
        probe("error", "Error in ω", "rad/s", |s| {
            Ok(exact_omega(s, s.integrator.time())?.distance(s.rotation().omega))
        }),
        probe("energy", "Total energy", "J", |s| Ok(s.body.energy(s.rotation()))),
        probe("energy_error", "Energy error", "J", |s| Ok(energy_error(s))),
        probe("momentum", "Angular momentum", "kg·m²/s", |s| {
            Ok(s.body.angular_momentum(s.rotation()).length())
        }),
        probe("momentum_up", "Vertical angular momentum", "kg·m²/s", |s| {
            Ok(s.body.angular_momentum(s.rotation()).dot(s.rotation().up()))
        }),
        probe("tilt", "Tilt of the axis", "°", tilt),
        probe("flip_time", "Time between flips", "s", measured_flip_time),
        probe("flip_time_exact", "Exact time between flips", "s", exact_flip_time),
        probe("precession", "Precession rate", "rad/s", precession_rate),
        closed_form("precession_exact", "Steady precession rate", "rad/s", |s, _| {
            steady_precession_rate(s)
        }),
        probe("least_moment", "Smallest principal moment", "kg·m²", |s| {
            Ok(s.principal.moments.x)
        }),
        probe("middle_moment", "Intermediate principal moment", "kg·m²", |s| {
            Ok(s.principal.moments.y)
        }),
        probe("greatest_moment", "Largest principal moment", "kg·m²", |s| {
            Ok(s.principal.moments.z)
        }),
    ]
}

fn require_torque_free(tumbling: &TumblingBody) -> Result<(), Text> {
    if tumbling.body.is_torque_free() {
        Ok(())
    } else {
        Err(text!("tumbling.only_free", "only without torque"))
    }
}

fn require_top(tumbling: &TumblingBody) -> Result<(), Text> {
    if tumbling.is_top() { Ok(()) } else { Err(text!("tumbling.only_top", "only for a top")) }
}

fn exact_omega(tumbling: &TumblingBody, t: f64) -> Result<DVec3, Text> {
    require_torque_free(tumbling)?;
    Ok(tumbling.history.exact.omega_at(t - tumbling.history.start_time))
}

fn energy_error(tumbling: &TumblingBody) -> f64 {
    tumbling.body.energy(tumbling.rotation()) - tumbling.body.energy(tumbling.history.start)
}

/// The angle between two vectors, in degrees. This form is accurate even when the angle is tiny.
fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees()
}

/// The angle of the tracked axis from the vertical for a top, and from the angular momentum for a
/// free body.
fn tilt(tumbling: &TumblingBody) -> Reading {
    let rotation = tumbling.rotation();
    let reference =
        if tumbling.is_top() { rotation.up() } else { tumbling.body.angular_momentum(rotation) };
    let direction = reference
        .try_normalize()
        .ok_or_else(|| text!("tumbling.at_rest", "only while it spins"))?;
    Ok(degrees_between(direction, tumbling.history.tracked_axis))
}

fn measured_flip_time(tumbling: &TumblingBody) -> Reading {
    require_torque_free(tumbling)?;
    match tumbling.history.flip_times {
        [Some(earlier), Some(later)] => Ok(later - earlier),
        _ => Err(text!("tumbling.not_flipped", "after two flips")),
    }
}

fn exact_flip_time(tumbling: &TumblingBody) -> Reading {
    require_torque_free(tumbling)?;
    tumbling.history.exact.flip_time().ok_or_else(|| text!("tumbling.never", "it never flips"))
}

fn precession_rate(tumbling: &TumblingBody) -> Reading {
    require_top(tumbling)?;
    let rate = tumbling.rotation().precession_rate();
    rate.ok_or_else(|| text!("tumbling.upright", "only when tilted"))
}

pub fn steady_precession_rate(tumbling: &TumblingBody) -> Reading {
    require_top(tumbling)?;
    if !tumbling.solid.is_cylinder || tumbling.settings.lump > 0.0 {
        return Err(text!("tumbling.lopsided", "only for a symmetric top"));
    }
    let rate = tumbling.body.steady_precession_rate(tumbling.history.start);
    rate.ok_or_else(|| text!("tumbling.too_slow", "the spin is too slow"))
}

pub fn explanation(tumbling: &TumblingBody) -> Text {
    let motion = if tumbling.is_unstable() {
        text!(
            "tumbling.about_error",
            "The integrator has added {energy} J that no torque supplied.",
            energy = figures::rounded(energy_error(tumbling), 3)
        )
    } else if tumbling.is_top() {
        explain_top(tumbling)
    } else {
        explain_free_body(tumbling)
    };

    // The moments of a real body satisfy the triangle inequality.
    let moments = tumbling.settings.moments();
    if 2.0 * moments.max_element() <= moments.element_sum() * (1.0 + MOMENT_TOLERANCE) {
        return motion;
    }
    text!(
        "tumbling.about_impossible",
        "{motion} No real body has one moment greater than the sum of the other two, so the shape is only approximate.",
        motion = motion
    )
}

fn explain_top(tumbling: &TumblingBody) -> Text {
    match steady_precession_rate(tumbling) {
        Ok(rate) => text!(
            "tumbling.about_top",
            "Gravity's torque is horizontal, and turns the angular momentum. The top precesses steadily at {rate} rad/s; started at another rate, it also nutates.",
            rate = figures::rounded(rate, 4)
        ),
        Err(_) => text!(
            "tumbling.about_unsteady",
            "The formula for steady precession needs a symmetric top that spins fast enough."
        ),
    }
}

fn explain_free_body(tumbling: &TumblingBody) -> Text {
    let omega = tumbling.history.start.omega;
    if omega == DVec3::ZERO {
        return text!("tumbling.about_rest", "The body is at rest.");
    }

    let moments = tumbling.principal.moments;
    let (axis_index, axis) = tumbling.principal.nearest_axis(omega);
    let misalignment = degrees_between(omega, axis);
    let is_unstable_axis = axis_index == 1 && moments.x < moments.y && moments.y < moments.z;
    match tumbling.history.exact.flip_time() {
        None if misalignment < ALIGNMENT_TOLERANCE || !is_unstable_axis => text!(
            "tumbling.about_steady",
            "The body spins exactly about a principal axis, so ω × Iω is zero and the spin is constant."
        ),
        None => text!(
            "tumbling.about_edge",
            "The motion is on the separatrix, so the spin approaches the intermediate axis for ever."
        ),
        Some(flip_time) if is_unstable_axis => text!(
            "tumbling.about_flip",
            "The spin began {off}° from the intermediate axis, which is unstable. The deviation grows until the body flips, every {time} s.",
            off = figures::rounded(misalignment, 2),
            time = figures::rounded(flip_time, 3)
        ),
        Some(_) => text!(
            "tumbling.about_wobble",
            "The spin began {off}° from a stable principal axis, and precesses around it.",
            off = figures::rounded(misalignment, 2)
        ),
    }
}

pub fn describe_tensor(tumbling: &TumblingBody) -> Text {
    let format =
        |vector: DVec3| vector.to_array().map(|entry| figures::rounded(entry, 3)).join(", ");
    let inertia = tumbling.body.inertia;
    text!(
        "tumbling.about_tensor",
        "The inertia tensor has the rows ({first}), ({second}) and ({third}). Its principal moments are {moments} kg·m².",
        first = format(inertia.row(0)),
        second = format(inertia.row(1)),
        third = format(inertia.row(2)),
        moments = format(tumbling.principal.moments)
    )
}

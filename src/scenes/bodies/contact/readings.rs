//! The probes of the rigid-body scene, and the note that explains what it shows.

use super::setups::{FLOOR, SetupKind};
use super::{RigidBodies, Settings, SolverKind};
use draw::{Text, figures, text};
use lab::{Probe, Reading};
use physics::rigid::contact::Contact;
use physics::rigid::{StepStatistics, World, statics};

/// The ratio I / (m r²) of a uniform disc.
const DISC_INERTIA_RATIO: f64 = 0.5;

pub fn probes() -> Vec<Probe<RigidBodies>> {
    let probe = Probe::<RigidBodies>::new;
    vec![
        probe("distance", "Displacement", "m", |s| {
            Ok(s.tracked_body().position.distance(s.tracked_start))
        }),
        Probe::closed_form("exact", "Exact displacement", "m", |s: &RigidBodies, t| {
            Ok(exact_acceleration(s)? * t * t / 2.0)
        }),
        probe("speed", "Speed", "m/s", |s| Ok(s.tracked_body().velocity.linear.length()))
            .min_plot_range(0.1),
        probe("spin", "Angular velocity", "rad/s", |s| Ok(s.tracked_body().velocity.angular)),
        probe("x", "Position x", "m", |s| Ok(s.tracked_body().position.x)).min_plot_range(1.0),
        probe("energy", "Total energy", "J", |s| Ok(s.world.energy())),
        probe("kinetic", "Kinetic energy", "J", |s| Ok(s.world.kinetic_energy())),
        probe("momentum_x", "Horizontal momentum", "kg·m/s", |s| Ok(s.world.momentum().x)),
        probe("momentum_y", "Vertical momentum", "kg·m/s", |s| Ok(s.world.momentum().y)),
        probe("angular_momentum", "Angular momentum", "kg·m²/s", |s| {
            Ok(s.world.angular_momentum())
        }),
        probe("support", "Support force", "N", support_force),
        probe("overlap", "Largest penetration", "mm", |s| Ok(1e3 * s.world.max_penetration())),
        probe("contacts", "Active contact points", "", |s| Ok(active_point_count(&s.world) as f64))
            .integer(),
        probe("near_pairs", "Broad-phase pairs", "", |s| {
            Ok(s.world.statistics.candidate_pairs as f64)
        })
        .integer(),
        probe(
            "sweeps_taken",
            "Solver iterations",
            "",
            |s| Ok(s.world.statistics.iterations as f64),
        )
        .integer(),
        probe("residual", "Solver residual", "m/s", |s| Ok(s.world.statistics.residual)),
        probe("hinge_angle", "First hinge angle", "°", |s| first_hinge_angle(&s.world)),
        probe("hinge_gap", "Largest hinge error", "mm", |s| max_hinge_gap(&s.world)),
    ]
}

fn first_hinge_angle(world: &World) -> Reading {
    let hinge = world.hinges.first().ok_or_else(no_hinge)?;
    Ok(hinge.angle(&world.bodies).to_degrees())
}

/// The largest distance between the two anchors of a hinge, in millimetres.
fn max_hinge_gap(world: &World) -> Reading {
    let anchors = world.hinges.iter().map(|hinge| hinge.world_anchors(&world.bodies));
    anchors.map(|[a, b]| 1e3 * a.distance(b)).reduce(f64::max).ok_or_else(no_hinge)
}

fn no_hinge() -> Text {
    text!("rigid.no_hinge", "only with a hinge")
}

/// The acceleration that the closed form gives for an undisturbed body on a slope.
fn exact_acceleration(simulation: &RigidBodies) -> Reading {
    let Settings { setup, gravity, slope, friction, .. } = simulation.settings;
    if !setup.is_on_slope() || simulation.is_disturbed {
        return Err(text!("rigid.no_formula", "only for an undisturbed body on a slope"));
    }
    let inertia_ratio = (setup == SetupKind::Rolling).then_some(DISC_INERTIA_RATIO);
    Ok(statics::downhill_acceleration(gravity, slope.to_radians(), friction, inertia_ratio))
}

/// The upward impulse of the floor in the last step, over the length of that step.
fn support_force(simulation: &RigidBodies) -> Reading {
    let contacts = simulation.world.contacts.iter();
    let on_floor = contacts.filter(|contact| contact.pair.indices[0] == FLOOR);
    let impulse: f64 =
        on_floor.flat_map(Contact::point_impulses).map(|point| point.impulse.y).sum();
    Ok(impulse / simulation.settings.dt)
}

/// The number of contact points that pushed in the last step.
fn active_point_count(world: &World) -> usize {
    world.contacts.iter().flat_map(Contact::point_impulses).count()
}

pub fn explanation(simulation: &RigidBodies) -> Text {
    let RigidBodies { settings, world, .. } = simulation;
    if settings.solver == SolverKind::Penalty {
        return text!(
            "rigid.about_penalty",
            "Penalty springs push only where bodies overlap, here by up to {overlap} mm. Their friction acts only during slip.",
            overlap = figures::rounded(1e3 * world.max_penetration(), 2)
        );
    }
    if let Ok(acceleration) = exact_acceleration(simulation) {
        return explain_slope(settings, acceleration);
    }

    let StepStatistics { iterations, residual, .. } = world.statistics;
    if active_point_count(world) == 0 {
        text!(
            "rigid.about_free",
            "No bodies are in contact. Drag one, or drop one of the spare bodies."
        )
    } else if settings.solver == SolverKind::Complementarity && residual > settings.tolerance {
        text!(
            "rigid.about_unconverged",
            "The solver reached its limit of {sweeps} iterations, with a residual of {residual} m/s.",
            sweeps = iterations,
            residual = figures::rounded(residual, 2)
        )
    } else if settings.solver == SolverKind::Complementarity {
        text!("rigid.about_converged", "Each step iterates until the impulses have converged.")
    } else if !settings.warm_start {
        text!(
            "rigid.about_cold",
            "Each step starts its impulses from zero, so a load takes many iterations to reach the floor."
        )
    } else {
        text!(
            "rigid.about_warm",
            "Each step improves the impulses of the last one by a fixed number of iterations."
        )
    }
}

fn explain_slope(settings: &Settings, acceleration: f64) -> Text {
    // A block needs μ = tan θ to stay at rest, and a disc needs a third of that to roll.
    let is_disc = settings.setup == SetupKind::Rolling;
    let gradient = libm::tan(settings.slope.to_radians());
    let needed_friction = if is_disc { gradient / 3.0 } else { gradient };
    let has_enough_friction = settings.friction >= needed_friction;

    let needed = figures::rounded(needed_friction, 3);
    let rate = figures::rounded(acceleration, 3);
    match (is_disc, has_enough_friction) {
        (false, true) => text!(
            "rigid.about_holds",
            "Rest needs μ ≥ tan θ = {needed}. Static friction holds the block, with just the force that is needed.",
            needed = needed
        ),
        (false, false) => text!(
            "rigid.about_slides",
            "Rest needs μ ≥ tan θ = {needed}. The friction is less, so the block accelerates at {rate} m/s².",
            needed = needed,
            rate = rate
        ),
        (true, true) => text!(
            "rigid.about_rolls",
            "Rolling needs μ ≥ ⅓ tan θ = {needed}. The disc rolls without slipping, and accelerates at {rate} m/s².",
            needed = needed,
            rate = rate
        ),
        (true, false) => text!(
            "rigid.about_skids",
            "Rolling needs μ ≥ ⅓ tan θ = {needed}. The friction is less, so the disc slips, and accelerates at {rate} m/s².",
            needed = needed,
            rate = rate
        ),
    }
}

//! A bead on a circular wire, held there by one of five constraint methods.
//! The _gap_ is the constraint's violation: the bead's distance outside the wire.

mod picture;

use draw::{Colour, Text, figures, text};
use glam::DVec2;
use lab::{
    Clock, Declaration, DragMode, Draggable, Handle, InputError, Invariant, Line, Note, Param,
    Params, Plot, Probe, Progress, Scene, SceneSettings, Setup, Simulation, Stage, State,
    StepResult, View, checked_step, parameters, values,
};
use numeric::{Integrator, Method};
use physics::constraints::ConstraintRow;
use physics::constraints::bead::{
    Bead, ConstraintMethod, DriftCorrection, RADIUS, wire_constraint,
};
use scenes_common::method;
use scenes_common::trail::Trail;

/// The least gap to which the bead can be dragged, in metres.
const MIN_DRAGGED_GAP: f64 = -0.5;
/// The greatest gap to which the bead can be dragged, in metres.
const MAX_DRAGGED_GAP: f64 = 0.4;
/// A bead that is dragged to within this many metres of the wire snaps onto it.
const SNAP_DISTANCE: f64 = 0.08;
/// A run has diverged when the bead is this many metres from the centre. Even the softest penalty,
/// under the strongest gravity, holds it nearer than that.
const MAX_DISTANCE: f64 = 1e4;
/// A run has also diverged when its energy reaches this many joules, well before it would overflow.
const MAX_ENERGY: f64 = 1e100;
/// The trail shows this many seconds of the motion.
const TRAIL_DURATION: f64 = 0.6;
/// The trail has at most this many points, however short the time step is.
const MAX_TRAIL_POINTS: f64 = 3_000.0;

parameters! {
    struct Settings {
        method: ConstraintMethod = Param::choice("Constraint method", ConstraintMethod::Penalty).restarts()
            .help("How the force that keeps the bead on the wire is computed."),
        stiffness: f64 = Param::number("Stiffness", 1e4, [1.0, 1e12]).notation("k", "N/m").log_slider(50.0, 1e5).restarts()
            .help("How strongly a gap between bead and wire is corrected. More closes it faster, but needs a shorter step."),
        correction: DriftCorrection = Param::choice("Drift correction", DriftCorrection::Baumgarte).only_with("method", &["lagrange"]).restarts()
            .help("How to remove the gap that numerical error opens when only the acceleration is constrained."),
        damping: f64 = Param::number("Damping ratio", 1.0, [0.0, 100.0]).notation("ζ", "").slider(0.0, 1.5).only_with("method", &["augmented"]).restarts()
            .help("The damping of the gap, where 1 is critical. With too little, the multiplier oscillates and grows."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.0, 100.0]).notation("g", "m/s²").slider(0.0, 25.0).restarts()
            .help("The acceleration of free fall. Stronger gravity makes the bead faster, and loads the wire more."),
        angle0: f64 = Param::number("Initial angle", 90.0, [-180.0, 180.0]).notation("θ₀", "°").restarts()
            .help("Where the bead is released, measured from the bottom of the ring. At 90° it is level with the centre."),
        gap0: f64 = Param::number("Initial constraint error", 0.0, [-0.9, 10.0]).notation("C₀", "m").slider(MIN_DRAGGED_GAP, MAX_DRAGGED_GAP).restarts()
            .help("How far outside the wire the bead is released. A negative value puts it inside the ring."),
        integrator: Method = Param::choice("Integrator", Method::Rk4).restarts()
            .help("The numerical method that advances the bead's position and velocity by one step."),
        dt: f64 = Param::number("Time step", 0.002, [1e-9, 1e3]).notation("h", "s").log_slider(0.0002, 0.05).restarts()
            .help("The time that one step covers. A longer one lets the bead drift, and can make a stiff constraint unstable."),
    }
}

pub struct BeadScene;

impl Scene for BeadScene {
    const ID: &str = "bead";
    type Settings = Settings;
    type Simulation = BeadOnWire;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<BeadOnWire> {
        let gaps = [
            Line::against_time("constraint_error", Colour::Run),
            Line::against_time("critical_gap", Colour::Quiet),
        ];
        let clock = Clock { pace: 0.5, ..Clock::seconds(settings.dt) };
        method::with_diagnostics(Declaration {
            probes: probes(),
            plots: vec![Plot::lines("closing", "Decay of the constraint error", gaps)],
            stages: vec![Stage::new("ring", "Bead and wire", 1.0, picture::draw).draggable()],
            notes: vec![Note::new("about_bead", explanation), Note::new("in_brief", summary)],
            view: View {
                stages: vec!["ring"],
                plots: vec!["constraint_error".into(), "energy".into()],
                readouts: vec!["bottom_force"],
                notes: vec!["about_bead"],
                controls: vec!["method", "stiffness", "gravity"],
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("bead.title", "A bead on a wire"), clock)
        })
    }

    fn invariants(settings: Settings) -> Vec<Invariant<BeadOnWire>> {
        // A bead that starts off the wire has a large gap on purpose, and closing it does work.
        if settings.gap0 != 0.0 {
            return Vec::new();
        }

        // Some work is allowed for lifting the bead out of a small sag.
        let lifting_work = 0.01 * RADIUS * settings.gravity;
        let energy = Invariant::non_increasing("energy").energy_tolerance("energy");
        vec![
            Invariant::bounded("constraint_error", 0.1 * RADIUS),
            energy.absolute_tolerance(lifting_work),
        ]
    }

    fn start(settings: Settings, setup: &Setup) -> Result<BeadOnWire, InputError> {
        let bead = Bead {
            method: settings.method,
            correction: settings.correction,
            stiffness: settings.stiffness,
            damping_ratio: settings.damping,
            gravity: settings.gravity,
        };
        let config = method::integrator_config(setup.params)?;
        let trail_points = (TRAIL_DURATION / settings.dt).clamp(2.0, MAX_TRAIL_POINTS) as usize;

        // The state here is a placeholder, which `place_at_rest` replaces.
        let zeros = [0.0; 3];
        let mut simulation = BeadOnWire {
            bead,
            integrator: Integrator::new(config, settings.dt, &zeros, &zeros),
            release_time: 0.0,
            release_constraint: wire_constraint(&zeros, &zeros),
            release_energy: 0.0,
            at_bottom: None,
            held_at: None,
            trail: Trail::new(DVec2::ZERO, trail_points),
        };
        simulation.place_at_rest(Placement { angle: settings.angle0, gap: settings.gap0 });
        Ok(simulation)
    }
}

fn probes() -> Vec<Probe<BeadOnWire>> {
    let probe = Probe::<BeadOnWire>::new;
    vec![
        probe("constraint_error", "Constraint error", "m", |s| Ok(s.constraint().violation)),
        probe("constraint_force", "Constraint force", "N", |s| Ok(s.force().length()))
            .min_plot_range(1.0),
        probe("bottom_error", "Error at the bottom", "m", |s| Ok(s.bottom_reading()?.gap)),
        probe("bottom_force", "Force at the bottom", "N", |s| Ok(s.bottom_reading()?.force)),
        probe("energy", "Total energy", "J", |s| Ok(s.energy())).without_zero_baseline(),
        probe("energy_error", "Change of energy", "J", |s| Ok(s.energy() - s.release_energy)),
        probe("x", "Position x", "m", |s| Ok(s.position().x)),
        probe("y", "Position y", "m", |s| Ok(s.position().y)),
        Probe::closed_form("critical_gap", "Critically damped error", "m", |s: &BeadOnWire, t| {
            Ok(s.critically_damped_gap(t))
        }),
    ]
}

/// A position at which the bead is put.
#[derive(Clone, Copy)]
struct Placement {
    /// The angle from straight down, in degrees.
    angle: f64,
    /// The distance outside the wire, in metres.
    gap: f64,
}

impl Placement {
    /// The placement in whole degrees and whole centimetres that is nearest to the pointer.
    fn near(pointer: DVec2) -> Self {
        let gap = (pointer.length() - RADIUS).clamp(MIN_DRAGGED_GAP, MAX_DRAGGED_GAP);
        Self {
            // Adding zero turns −0 into 0.
            angle: pointer.perp().to_angle().to_degrees().round() + 0.0,
            gap: if gap.abs() < SNAP_DISTANCE { 0.0 } else { (100.0 * gap).round() / 100.0 },
        }
    }

    fn position(self) -> DVec2 {
        (RADIUS + self.gap) * -DVec2::from_angle(self.angle.to_radians()).perp()
    }
}

/// The gap, in metres, and the size of the wire's force, in newtons, at one moment.
#[derive(Clone, Copy)]
struct WireReading {
    gap: f64,
    force: f64,
}

pub struct BeadOnWire {
    bead: Bead,
    integrator: Integrator,
    /// The time at which the bead was last released from rest.
    release_time: f64,
    release_constraint: ConstraintRow,
    release_energy: f64,
    /// The reading when the bead last passed under the centre.
    at_bottom: Option<WireReading>,
    /// Where the pointer holds the bead.
    held_at: Option<Placement>,
    trail: Trail,
}

impl BeadOnWire {
    fn position(&self) -> DVec2 {
        DVec2::from_slice(self.integrator.positions())
    }

    fn constraint(&self) -> ConstraintRow {
        wire_constraint(self.integrator.positions(), self.integrator.velocities())
    }

    fn force(&self) -> DVec2 {
        self.bead.constraint_force(self.integrator.positions(), self.integrator.velocities())
    }

    fn energy(&self) -> f64 {
        self.bead.energy(self.integrator.positions(), self.integrator.velocities())
    }

    /// The gap at the time `t`, if it had closed with exact critical damping since the release.
    fn critically_damped_gap(&self, t: f64) -> f64 {
        self.bead.stabilisation().violation_after(&self.release_constraint, t - self.release_time)
    }

    fn bottom_reading(&self) -> Result<WireReading, Text> {
        self.at_bottom.ok_or_else(|| text!("bead.not_passed", "not yet"))
    }

    /// Puts the bead somewhere at rest, and starts all measurements again from there.
    fn place_at_rest(&mut self, placement: Placement) {
        let position = placement.position();
        self.integrator.set_state(&[position.x, position.y, 0.0], &[0.0; 3]);

        self.release_time = self.integrator.time();
        self.release_constraint = self.constraint();
        self.release_energy = self.energy();
        self.at_bottom = None;
        self.trail.restart(position);
    }

    fn correct_drift(&mut self) {
        self.integrator.modify_state(&mut |_, state| {
            let (x, v) = state.split_at_mut(state.len() / 2);
            self.bead.project(x, v)
        });
    }

    /// If the last step passed under the centre, interpolates the gap and the force to that moment.
    fn record_bottom_crossing(&mut self) {
        let (old_x, old_v) = self.integrator.previous_state();
        let position = self.position();
        let has_changed_side = (old_x[0] > 0.0) != (position.x > 0.0);
        if position.y < 0.0 && has_changed_side {
            let old_gap = wire_constraint(old_x, old_v).violation;
            let old_force = self.bead.constraint_force(old_x, old_v).length();
            let before = DVec2::new(old_gap, old_force);
            let after = DVec2::new(self.constraint().violation, self.force().length());

            let fraction = old_x[0] / (old_x[0] - position.x);
            let [gap, force] = before.lerp(after, fraction).to_array();
            self.at_bottom = Some(WireReading { gap, force });
        }
    }
}

fn check_bounded(integrator: &Integrator, bead: &Bead) -> Result<(), Text> {
    let distance = DVec2::from_slice(integrator.positions()).length();
    let energy = bead.energy(integrator.positions(), integrator.velocities());
    if distance < MAX_DISTANCE && energy < MAX_ENERGY {
        return Ok(());
    }
    Err(match bead.method {
        ConstraintMethod::AugmentedLagrangian => text!(
            "bead.overshoots",
            "The multiplier oscillates with growing amplitude. Use more damping or stiffness, or a smaller time step."
        ),
        _ => text!("bead.lost", "The bead has left the wire for good. Use a smaller time step."),
    })
}

impl Simulation for BeadOnWire {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        // While the bead is held, the step only advances the clock.
        if let Some(placement) = self.held_at {
            self.integrator.step_or_pause(&mut self.bead)?;
            self.place_at_rest(placement);
            return Ok(Progress::Continuing);
        }

        checked_step(&mut self.integrator, &mut self.bead, check_bounded)?;
        self.correct_drift();
        self.record_bottom_crossing();
        self.trail.push(self.position());
        Ok(Progress::Continuing)
    }

    /// Every parameter of this scene restarts the run, so there is nothing to update.
    fn update_settings(&mut self, _settings: Settings) {}

    fn state(&self) -> State {
        State::default()
            .with_points("positions", [self.position()])
            .with_points("velocities", [DVec2::from_slice(self.integrator.velocities())])
    }

    fn integrator(&self) -> Option<&Integrator> {
        Some(&self.integrator)
    }

    fn is_unstable(&self) -> bool {
        self.energy() > 2.0 * self.release_energy + self.bead.gravity * RADIUS
    }
}

impl Draggable for BeadOnWire {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let position = self.position();
        (index == 0).then_some(Handle { position, radius: 0.2, mode: DragMode::Place })
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        let placement = Placement::near(target);
        self.held_at = Some(placement);
        self.place_at_rest(placement);
    }

    fn release(&mut self) {
        self.held_at = None;
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        let Placement { angle, gap } = Placement::near(target);
        values([("angle0", angle), ("gap0", gap)])
    }
}

fn explanation(simulation: &BeadOnWire) -> Text {
    match simulation.at_bottom {
        Some(WireReading { gap, force }) => text!(
            "bead.about_bottom",
            "At the bottom, the constraint force was {force} N, and the bead was {gap} mm off the wire.",
            gap = distance_in_millimetres(gap),
            force = figures::rounded(force, 4)
        ),
        None => text!(
            "bead.about_normal",
            "The wire has no friction, so its force is along the radius. It must cancel part of the weight, and bend the path."
        ),
    }
}

/// A note that is short enough for five runs to have one line each.
fn summary(simulation: &BeadOnWire) -> Text {
    let Some(WireReading { gap, force }) = simulation.at_bottom else {
        return text!("bead.brief_falling", "The bead has yet to reach the bottom.");
    };

    text!(
        "bead.brief_bottom",
        "Bottom: {force} N, {gap} mm off",
        force = figures::fixed(force, 3),
        gap = distance_in_millimetres(gap)
    )
}

/// The size of a gap in millimetres, to one decimal place.
fn distance_in_millimetres(gap: f64) -> f64 {
    (1e4 * gap.abs()).round() / 10.0
}

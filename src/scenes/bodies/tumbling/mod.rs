//! A rigid body that spins freely, or stands on a pivot as a heavy top.

mod handle;
mod picture;
mod readings;

use draw::{Colour, Orbit, Text, figures, text};
use glam::{DQuat, DVec3};
use lab::{
    Action, Choice, Clock, Declaration, InputError, Interruption, Invariant, Line, Note, Param,
    Params, Plot, Probe, Progress, Scene, SceneSettings, Setup, Simulation, Stage, State,
    StepResult, View, checked_step, parameters, values,
};
use numeric::{Integrator, IntegratorConfig, Method};
use physics::rigid::rotation::inertia::{LoadedSolid, PrincipalAxes, Solid};
use physics::rigid::rotation::torque_free::TorqueFreeMotion;
use physics::rigid::rotation::{RotatingBody, RotationState};
use scenes_common::method;
use scenes_common::trail::Trail;
use std::f64::consts::FRAC_PI_2;

/// The ids of the three components of the initial angular velocity.
const SPIN_IDS: [&str; 3] = ["omega0_1", "omega0_2", "omega0_3"];
/// The largest component of the initial angular velocity, in rad/s.
const MAX_SPIN: f64 = 1e4;
/// A run has diverged when its energy reaches this, in J. It is still far from overflow.
const MAX_ENERGY: f64 = 1e100;
/// A run counts as unstable when the method has multiplied its energy by this.
const UNSTABLE_ENERGY_RATIO: f64 = 1.5;
/// The time between the points of a trail, in seconds.
const TRAIL_INTERVAL: f64 = 0.02;
/// The number of points in a trail.
const TRAIL_LENGTH: usize = 250;
/// The colours of the body's three axes, in the picture and in the plot.
const AXIS_COLOURS: [Colour; 3] = [Colour::Water, Colour::Run, Colour::Force];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Mounting {
    #[choice("free", "Free body")]
    Free,
    #[choice("top", "Heavy top")]
    Top,
}

fn spin_param(label: &'static str, symbol: &'static str, default: f64, slider_limit: f64) -> Param {
    let param = Param::number(label, default, [-MAX_SPIN, MAX_SPIN]);
    param.notation(symbol, "rad/s").slider(-slider_limit, slider_limit).restarts()
}

fn moment_param(label: &'static str, symbol: &'static str, default: f64) -> Param {
    Param::number(label, default, [1e-9, 1e9]).notation(symbol, "kg·m²").slider(0.2, 5.0).restarts()
}

fn only_for_top(param: Param) -> Param {
    param.restarts().only_with("setup", &["top"])
}

parameters! {
    struct Settings {
        omega0_1: f64 = spin_param("Spin about axis 1", "ω₁", 0.1, 6.0)
            .help("The angular velocity about the body's first axis at the start. A little of it disturbs a spin about another."),
        omega0_2: f64 = spin_param("Spin about axis 2", "ω₂", 4.0, 6.0)
            .help("The angular velocity about the body's second axis at the start. A free body starts with this axis upright."),
        omega0_3: f64 = spin_param("Spin about axis 3", "ω₃", 0.0, 60.0)
            .help("The angular velocity about the body's third axis at the start. This axis is the axle of a top."),
        inertia_1: f64 = moment_param("Inertia about axis 1", "I₁", 1.0)
            .help("The body's resistance to turning about its first axis. The three moments together set its shape."),
        inertia_2: f64 = moment_param("Inertia about axis 2", "I₂", 2.0)
            .help("The body's resistance to turning about its second axis. Raising it makes the body shorter along that axis."),
        inertia_3: f64 = moment_param("Inertia about axis 3", "I₃", 2.8)
            .help("The body's resistance to turning about its third axis. Raising it makes the body flatter along that axis."),
        mass: f64 = Param::number("Mass", 12.0, [1e-3, 1e6]).notation("M", "kg").log_slider(3.0, 50.0).restarts()
            .help("With the same moments, a heavier body is smaller. On a top, more mass also means more torque from gravity."),
        lump: f64 = Param::number("Corner mass", 0.0, [0.0, 1e3]).notation("m", "kg").slider(0.0, 6.0).restarts()
            .help("An extra point mass on one corner. A heavier one turns the principal axes farther from the edges."),
        setup: Mounting = Param::choice("Set-up", Mounting::Free).restarts()
            .help("A body that floats with no torque, or a top that stands on a pivot under gravity."),
        tilt0: f64 = only_for_top(Param::number("Initial tilt", 60.0, [0.0, 180.0]).notation("θ₀", "°"))
            .help("The angle of the top's axle from the vertical at the start. At 90° the axle is horizontal."),
        heading0: f64 = only_for_top(Param::number("Initial azimuth", 90.0, [-180.0, 180.0]).notation("φ₀", "°"))
            .help("The compass direction in which the top's axle leans at the start, measured from the x axis."),
        arm: f64 = only_for_top(Param::number("Pivot distance", 0.6, [0.0, 100.0]).notation("ℓ", "m").slider(0.2, 1.5))
            .help("The distance from the pivot to the centre of the wheel. A longer one gives gravity more torque."),
        gravity: f64 = only_for_top(Param::number("Gravity", 9.81, [0.0, 1e3]).notation("g", "m/s²").slider(0.0, 25.0))
            .help("The acceleration of free fall. Stronger gravity makes the top precess faster."),
        integrator: Method = Param::choice_among("Integrator", Method::Rk4, |method| !IntegratorConfig::from(method).needs_second_order()).restarts()
            .help("The numerical method that advances Euler's equations and the orientation by one step."),
        dt: f64 = Param::number("Time step", 0.005, [1e-9, 1e3]).notation("h", "s").log_slider(0.0005, 0.2).restarts()
            .help("The time that one step covers. It must be a small fraction of one revolution."),
    }
}

impl Settings {
    fn moments(&self) -> DVec3 {
        DVec3::new(self.inertia_1, self.inertia_2, self.inertia_3)
    }

    fn initial_omega(&self) -> DVec3 {
        DVec3::new(self.omega0_1, self.omega0_2, self.omega0_3)
    }

    /// A free body starts with its second axis up, and a top with the given tilt and heading.
    fn initial_state(&self) -> RotationState {
        let orientation = match self.setup {
            Mounting::Free => DQuat::from_rotation_x(FRAC_PI_2),
            Mounting::Top => {
                let heading = DQuat::from_rotation_z(self.heading0.to_radians() + FRAC_PI_2);
                heading * DQuat::from_rotation_x(self.tilt0.to_radians())
            }
        };
        RotationState { orientation, omega: self.initial_omega() }
    }

    fn loaded_solid(&self) -> LoadedSolid {
        LoadedSolid {
            solid: Solid::with_moments(self.moments(), self.mass),
            moments: self.moments(),
            solid_mass: self.mass,
            corner_mass: self.lump,
        }
    }
}

pub struct TumblingScene;

impl Scene for TumblingScene {
    const ID: &str = "tumbling";
    type Settings = Settings;
    type Simulation = TumblingBody;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<TumblingBody> {
        let spins = [
            Line::against_time("omega_1", AXIS_COLOURS[0]),
            Line::against_time("omega_2", AXIS_COLOURS[1]),
            Line::against_time("omega_3", AXIS_COLOURS[2]),
            Line::against_time("omega_1_exact", Colour::Quiet),
            Line::against_time("omega_2_exact", Colour::Quiet),
            Line::against_time("omega_3_exact", Colour::Quiet),
        ];
        let precession_rates = [
            Line::against_time("precession", Colour::Run),
            Line::against_time("precession_exact", Colour::Quiet),
        ];
        let clock = Clock::seconds(settings.dt);
        method::with_diagnostics(Declaration {
            probes: readings::probes(),
            plots: vec![
                Plot::lines("spins", "Angular velocity in the body frame", spins)
                    .y_label(text!("tumbling.axis.spin", "Angular velocity")),
                Plot::lines("circling", "Precession rate", precession_rates),
            ],
            stages: vec![
                Stage::new("body", "World frame", 1.15, picture::draw_body).draggable().in_3d(),
                Stage::new(
                    "sphere",
                    "Angular momentum in the body frame",
                    1.15,
                    picture::draw_sphere,
                )
                .in_3d(),
            ],
            notes: vec![
                Note::new("about_spin", readings::explanation),
                Note::new("about_tensor", readings::describe_tensor),
            ],
            actions: vec![Action::new("steady", "Make the spin steady", steady_initial_spin)],
            view: View {
                stages: vec!["body"],
                plots: vec!["spins".into()],
                readouts: vec!["flip_time"],
                notes: vec!["about_spin"],
                controls: SPIN_IDS.into(),
                orbit: Some(Orbit::default()),
                ..View::with_span(15.0)
            },
            ..Declaration::new(text!("tumbling.title", "A tumbling body"), clock)
        })
    }

    fn invariants(settings: Settings) -> Vec<Invariant<TumblingBody>> {
        let energy_above_rest = Probe::new(
            "energy",
            "Energy above that of hanging at rest",
            "J",
            |s: &TumblingBody| Ok(s.body.energy_above_rest(s.rotation())),
        );
        // Gravity's torque on a top is horizontal, so it conserves only the vertical component.
        let conserved_momentum = match settings.setup {
            Mounting::Free => "momentum",
            Mounting::Top => "momentum_up",
        };
        vec![
            Invariant::conserved("energy").energy_tolerance(energy_above_rest),
            Invariant::conserved(conserved_momentum).relative_tolerance(0.1, "momentum"),
        ]
    }

    fn start(settings: Settings, setup: &Setup) -> Result<TumblingBody, InputError> {
        let config = method::integrator_config(setup.params)?;
        if config.needs_second_order() {
            let cause = text!(
                "tumbling.first_order",
                "moves positions and velocities in turn, but Euler's equations are of the first order. Write it with y and f(t, y)."
            );
            return Err(InputError::new("scheme", cause));
        }

        let loaded = settings.loaded_solid();
        let pivot = match settings.setup {
            Mounting::Free => loaded.centre_of_mass(),
            Mounting::Top => settings.arm * DVec3::NEG_Z,
        };
        let weight_moment = loaded.weight_moment_about(pivot, settings.gravity);
        let body = RotatingBody::new(loaded.inertia_about(pivot), weight_moment);
        let principal = PrincipalAxes::of(body.inertia);

        let initial = settings.initial_state();
        Ok(TumblingBody {
            settings,
            solid: loaded.solid,
            pivot,
            body,
            principal,
            integrator: Integrator::new(config, settings.dt, &initial.to_vec(), &[]),
            history: History::new(initial, 0.0, &body, principal, settings.setup),
            is_held: false,
        })
    }
}

/// The record of the motion since it started, or since the user last set it.
struct History {
    start_time: f64,
    start: RotationState,
    /// The exact motion from that start, which is valid only without torque.
    exact: TorqueFreeMotion,
    /// The axis whose tilt is measured, in the body's frame. It is a top's axle, or the principal
    /// axis that was nearest to a free body's spin.
    tracked_axis: DVec3,
    /// The last two times at which the spin about the intermediate axis changed its sign.
    flip_times: [Option<f64>; 2],
    /// The recent directions of the tracked axis, in the world's frame.
    axis_trail: Trail<DVec3>,
    /// The recent directions of the angular momentum, in the body's frame.
    momentum_trail: Trail<DVec3>,
}

impl History {
    fn new(
        start: RotationState,
        start_time: f64,
        body: &RotatingBody,
        principal: PrincipalAxes,
        mounting: Mounting,
    ) -> Self {
        let (_, nearest_axis) = principal.nearest_axis(start.omega);
        let tracked_axis = if mounting == Mounting::Top { DVec3::Z } else { nearest_axis };
        let momentum_direction = body.angular_momentum(start).normalize_or_zero();
        Self {
            start_time,
            start,
            exact: TorqueFreeMotion::new(principal, start.omega),
            tracked_axis,
            flip_times: [None; 2],
            axis_trail: Trail::new(start.orientation * tracked_axis, TRAIL_LENGTH),
            momentum_trail: Trail::new(momentum_direction, TRAIL_LENGTH),
        }
    }
}

pub struct TumblingBody {
    settings: Settings,
    solid: Solid,
    /// The fixed point, measured from the centre of the solid in the body's frame.
    pivot: DVec3,
    body: RotatingBody,
    principal: PrincipalAxes,
    integrator: Integrator,
    history: History,
    /// Whether the user holds the handle. Time then passes, but the body does not move.
    is_held: bool,
}

impl TumblingBody {
    fn rotation(&self) -> RotationState {
        RotationState::from_slice(self.integrator.state())
    }

    fn is_top(&self) -> bool {
        self.settings.setup == Mounting::Top
    }

    /// Replaces the state at the present time, and starts a new history from it.
    fn set_rotation(&mut self, rotation: RotationState) {
        self.integrator.set_state(&rotation.to_vec(), &[]);
        let time = self.integrator.time();
        self.history =
            History::new(rotation, time, &self.body, self.principal, self.settings.setup);
    }

    /// Takes a step of Euler's equations, and takes it back if it has diverged.
    fn integrate(&mut self) -> Result<(), Interruption> {
        checked_step(&mut self.integrator, &mut self.body, |integrator, body| {
            let rotation = RotationState::from_slice(integrator.state());
            if body.energy(rotation) < MAX_ENERGY && rotation.orientation.is_normalized() {
                Ok(())
            } else {
                Err(text!(
                    "tumbling.overflow",
                    "The angular velocity has grown without bound. Use a smaller time step."
                ))
            }
        })
    }

    fn normalise_quaternion(&mut self) {
        let normalised = self.rotation().orientation;
        self.integrator.modify_state(&mut |_, state| {
            normalised.write_to_slice(state);
            // The orientation is the same, so a multistep method may keep its past slopes.
            false
        });
    }

    /// Records a flip if the spin about the intermediate axis has changed its sign since `before`.
    fn detect_flip(&mut self, before: RotationState) {
        let intermediate_axis = self.principal.axes.y_axis;
        let old_spin = before.omega.dot(intermediate_axis);
        let new_spin = self.rotation().omega.dot(intermediate_axis);
        if old_spin != 0.0 && old_spin * new_spin <= 0.0 {
            // Interpolate linearly for the time of the zero.
            let time = self.integrator.time() - self.settings.dt * new_spin / (new_spin - old_spin);
            self.history.flip_times = [self.history.flip_times[1], Some(time)];
        }
    }

    fn extend_trails(&mut self) {
        let steps_per_point = (TRAIL_INTERVAL / self.settings.dt).ceil() as u64;
        if self.integrator.steps().is_multiple_of(steps_per_point) {
            let rotation = self.rotation();
            let history = &mut self.history;
            history.axis_trail.push(rotation.orientation * history.tracked_axis);
            history.momentum_trail.push(self.body.angular_momentum(rotation).normalize_or_zero());
        }
    }
}

impl Simulation for TumblingBody {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        if self.is_held {
            // The step only advances the clock.
            self.integrator.step_or_pause(&mut self.body)?;
            self.set_rotation(self.history.start);
            return Ok(Progress::Continuing);
        }

        let before = self.rotation();
        self.integrate()?;
        self.normalise_quaternion();
        self.detect_flip(before);
        self.extend_trails();
        Ok(Progress::Continuing)
    }

    /// Does nothing, since every parameter restarts the run.
    fn update_settings(&mut self, _settings: Settings) {}

    fn state(&self) -> State {
        let RotationState { orientation: q, omega } = self.rotation();
        State::default()
            .with_numbers("orientation", [q.w, q.x, q.y, q.z])
            .with_numbers("omega", omega.to_array())
    }

    fn integrator(&self) -> Option<&Integrator> {
        Some(&self.integrator)
    }

    fn is_unstable(&self) -> bool {
        let initial_energy = self.body.energy_above_rest(self.history.start);
        self.body.energy_above_rest(self.rotation()) > UNSTABLE_ENERGY_RATIO * initial_energy
    }
}

/// The nearest initial spin with which a free body does not wobble, or a top does not nutate.
fn steady_initial_spin(tumbling: &TumblingBody) -> Result<Params, Text> {
    let omega = tumbling.history.start.omega;
    let steady_omega = if tumbling.is_top() {
        let sin_tilt = libm::sin(tumbling.settings.tilt0.to_radians());
        DVec3::new(0.0, readings::steady_precession_rate(tumbling)? * sin_tilt, omega.z)
    } else {
        let (_, axis) = tumbling.principal.nearest_axis(omega);
        omega.length() * axis
    };
    let rounded = steady_omega.to_array().map(|spin| figures::fewest_decimals(spin, 1e-6));
    Ok(values(SPIN_IDS.into_iter().zip(rounded)))
}

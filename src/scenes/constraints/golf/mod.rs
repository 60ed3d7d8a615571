//! The shooting method: a golf ball is aimed at a hole, by hand or by a root finder.
//!
//! To hit the hole is a boundary value problem. Each shot solves an initial value problem, and
//! gives the _miss_, the signed distance beyond the hole, as a function of the launch angle. The
//! secant method or Newton's method then looks for the angle at which the miss is zero.

mod picture;
mod readings;
mod shot;

use draw::{figures, text};
use glam::DVec2;
use lab::{
    Choice, Clock, Declaration, DragMode, Draggable, Handle, InputError, Interruption, Note, Param,
    Params, Progress, Scene, SceneSettings, Setup, Simulation, Stage, State, StepResult, View,
    parameters, values,
};
use numeric::root_finding::{RootSearch, RootStep};
use numeric::{Integrator, Method};
use physics::ball::Ball;
use scenes_common::method;
use scenes_common::trail::Trail;
use shot::{Launch, Shot};
use std::cell::OnceCell;
use std::collections::VecDeque;

/// The least and the greatest launch angle that can be set, in degrees.
const ANGLE_RANGE: [f64; 2] = [1.0, 89.0];
/// The least and the greatest launch speed, in m/s.
const SPEED_RANGE: [f64; 2] = [1.0, 100.0];
/// The secant method's second shot is this many degrees nearer to 45° than its first.
const SECANT_FIRST_STEP: f64 = 5.0;
/// Newton's method finds its slope by a forward difference over this many degrees.
const DIFFERENCE_STEP: f64 = 1e-4;
/// The angle of the longest shot is found to this many degrees, which gives its carry to about 1
/// part in 10⁴.
const ANGLE_RESOLUTION: f64 = 0.5;
/// A solver gives up after this many shots. When aiming by hand, only this many are remembered.
const MAX_SHOTS: usize = 40;
/// At this launch speed, in m/s, the aiming arrow would reach the hole.
const SPEED_OF_FULL_ARROW: f64 = 200.0;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
enum Solver {
    #[choice("hand", "Manual")]
    Manual,
    #[choice("secant", "Secant method")]
    Secant,
    #[choice("newton", "Newton's method")]
    Newton,
}

parameters! {
    struct Settings {
        angle: f64 = Param::number("Launch angle", 10.0, ANGLE_RANGE).notation("θ", "°")
            .help("The angle of the shot above the horizontal. A solver takes it as its first guess."),
        speed: f64 = Param::number("Launch speed", 50.0, SPEED_RANGE).notation("v", "m/s").slider(10.0, 80.0)
            .help("The speed at which the ball leaves the tee. A faster ball carries farther."),
        solver: Solver = Param::choice("Aiming method", Solver::Manual).restarts()
            .help("Who chooses the next angle after a miss: you, or a root finder that sees only where each shot lands."),
        distance: f64 = Param::number("Hole distance", 110.0, [1.0, 1e4]).notation("D", "m").slider(20.0, 250.0).restarts()
            .help("How far the hole is from the tee. Beyond the longest possible shot there is no solution."),
        wind: f64 = Param::number("Wind speed", 0.0, [-30.0, 30.0]).notation("w", "m/s").slider(-15.0, 15.0).restarts()
            .help("The velocity of the air, which acts through drag. A negative value is a headwind."),
        drag: f64 = Param::number("Drag coefficient", 0.0, [0.0, 0.1]).notation("b", "1/m").slider(0.0, 0.02).restarts()
            .help("The deceleration is this times the square of the airspeed. More drag shortens the shot and steepens its fall."),
        hole_radius: f64 = Param::number("Hole radius", 0.054, [1e-9, 10.0]).notation("ε", "m").log_slider(1e-8, 5.0).restarts()
            .help("The largest miss that counts as a hit, which is the solver's tolerance. A smaller hole takes more shots."),
        gravity: f64 = Param::number("Gravity", 9.81, [1.0, 100.0]).notation("g", "m/s²").slider(1.6, 25.0).restarts()
            .help("The acceleration of free fall. Stronger gravity shortens every shot."),
        integrator: Method = Param::choice("Integrator", Method::Rk4).restarts()
            .help("The numerical method that advances the ball by one step of its flight."),
        dt: f64 = Param::number("Time step", 0.02, [1e-6, 10.0]).notation("h", "s").log_slider(0.005, 0.5).restarts()
            .help("The time that one step covers. With a long one the solver still converges, but to a wrong angle."),
    }
}

impl Settings {
    fn launch(&self) -> Launch {
        Launch { angle: self.angle, speed: self.speed }
    }
}

pub struct GolfScene;

impl Scene for GolfScene {
    const ID: &str = "golf";
    type Settings = Settings;
    type Simulation = Golf;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<Golf> {
        let clock = Clock { pace: 3.0, ..Clock::seconds(settings.dt) };
        method::with_diagnostics(Declaration {
            probes: readings::probes(),
            plots: readings::plots(),
            stages: vec![Stage::new("fairway", "Fairway", 2.4, picture::draw).draggable()],
            notes: vec![Note::new("about_shots", readings::explanation)],
            view: View {
                stages: vec!["fairway"],
                plots: vec!["misses".into(), "aiming".into()],
                readouts: vec!["shots", "miss"],
                notes: vec!["about_shots"],
                controls: vec!["angle", "speed", "wind"],
                ..View::with_span(30.0)
            },
            ..Declaration::new(text!("golf.title", "A golf shot"), clock)
        })
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Golf, InputError> {
        let Settings { gravity, drag, wind, dt, .. } = settings;
        let search =
            RootSearch { bounds: [0.0, 90.0], resolution: ANGLE_RESOLUTION, samples: Vec::new() };
        let mut golf = Golf {
            settings,
            ball: Ball { gravity, drag, wind, restitution: 0.0, is_resting: false },
            shot: Shot::new(settings.launch(), method::integrator_config(setup.params)?, dt),
            perturbed_shot: None,
            search,
            solver_step: None,
            past_paths: VecDeque::new(),
            shot_count: 0,
            evaluations: 0,
            is_held: false,
            miss_curve: OnceCell::new(),
        };
        golf.tee_up(settings.launch());
        Ok(golf)
    }
}

/// What the root finder decided after the last shot.
#[derive(Clone, Copy)]
struct SolverStep {
    /// The estimated derivative of the miss, in metres per degree.
    slope: f64,
    step: RootStep,
}

pub struct Golf {
    settings: Settings,
    ball: Ball,
    /// The shot that is in the air, or that landed last.
    shot: Shot,
    /// A second shot at a slightly higher angle, which gives Newton's method its slope.
    perturbed_shot: Option<Shot>,
    /// The root finder. Its samples hold the angle (x) and the miss (y) of each shot that has
    /// landed.
    search: RootSearch,
    solver_step: Option<SolverStep>,
    /// The paths of the shots that have landed, oldest first.
    past_paths: VecDeque<Trail>,
    /// The number of shots that have landed, including those that are forgotten.
    shot_count: usize,
    evaluations: u64,
    /// Whether the pointer holds the aiming arrow, which keeps the ball on the tee.
    is_held: bool,
    /// The miss at every angle. It is computed only for the plot, and no solver uses it.
    miss_curve: OnceCell<Vec<DVec2>>,
}

impl Golf {
    /// Prepares a new shot.
    fn tee_up(&mut self, launch: Launch) {
        let config = self.shot.integrator.config.clone();
        let dt = self.shot.integrator.dt;
        self.perturbed_shot = (self.settings.solver == Solver::Newton).then(|| {
            let perturbed = Launch { angle: launch.angle + DIFFERENCE_STEP, ..launch };
            Shot::new(perturbed, config.clone(), dt)
        });
        self.shot = Shot::new(launch, config, dt);
    }

    /// Prepares a shot that the user has chosen. A solver starts its search again from there, while
    /// shots that were aimed by hand are kept to learn from.
    fn aim_manually(&mut self, launch: Launch) {
        if self.settings.solver != Solver::Manual {
            self.search.samples.clear();
            self.past_paths.clear();
            self.shot_count = 0;
            self.solver_step = None;
        }
        self.miss_curve.take();
        self.tee_up(launch);
    }

    fn has_landed(&self) -> bool {
        self.shot.has_landed() && self.perturbed_shot.as_ref().is_none_or(Shot::has_landed)
    }

    /// How far the ball is beyond the hole, in metres.
    fn miss(&self) -> f64 {
        self.shot.position().x - self.settings.distance
    }

    fn is_holed(&self) -> bool {
        self.has_landed() && self.miss().abs() <= self.settings.hole_radius
    }

    fn advance_shots(&mut self) -> Result<(), Interruption> {
        if let Some(perturbed) = &mut self.perturbed_shot {
            perturbed.step(self.ball, &mut self.evaluations)?;
        }
        self.shot.step(self.ball, &mut self.evaluations)
    }

    fn record_landing(&mut self) {
        if self.past_paths.len() == MAX_SHOTS {
            self.past_paths.pop_front();
            self.search.samples.remove(0);
        }
        let path = std::mem::replace(&mut self.shot.path, Trail::new(DVec2::ZERO, 1));
        self.past_paths.push_back(path);
        self.search.samples.push(DVec2::new(self.shot.launch.angle, self.miss()));
        self.shot_count += 1;
    }

    /// The derivative of the miss with respect to the angle. The secant method has none until two
    /// shots have landed.
    fn estimate_slope(&self) -> Option<f64> {
        match &self.perturbed_shot {
            Some(other) => Some((other.position().x - self.shot.position().x) / DIFFERENCE_STEP),
            None => self.search.secant_slope(),
        }
    }

    /// Takes one iteration of the root finder from the `last` sample, and returns the next angle.
    fn choose_next_angle(&mut self, last: DVec2) -> Result<f64, Interruption> {
        self.solver_step = self
            .estimate_slope()
            .map(|slope| SolverStep { slope, step: self.search.next_step(last, slope) });

        let angle = match self.solver_step.map(|chosen| chosen.step) {
            None => last.x + SECANT_FIRST_STEP.copysign(45.0 - last.x),
            Some(
                RootStep::Newton(angle)
                | RootStep::Bisection(angle)
                | RootStep::GoldenSection(angle),
            ) => angle,
            Some(RootStep::NoRoot(best)) => {
                return Err(Interruption::Failed(text!(
                    "golf.unreachable",
                    "The hole is out of reach. At {speed} m/s the longest shot, near {angle}°, lands {miss} m short. Hit harder, or bring the hole nearer.",
                    speed = self.shot.launch.speed,
                    angle = figures::rounded(best.x, 2),
                    miss = figures::rounded(-best.y, 3)
                )));
            }
        };

        if self.shot_count == MAX_SHOTS {
            return Err(Interruption::Failed(text!(
                "golf.gave_up",
                "After {count} shots the miss is still {miss} m. Use a wider hole or a smaller time step.",
                count = MAX_SHOTS,
                miss = last.y
            )));
        }
        Ok(angle)
    }

    /// The factor, in seconds, that turns the launch velocity into the aiming arrow.
    fn arrow_scale(&self) -> f64 {
        self.settings.distance / SPEED_OF_FULL_ARROW
    }

    fn arrow_tip(&self) -> DVec2 {
        self.arrow_scale() * self.shot.launch.velocity()
    }

    /// The launch whose arrow ends nearest to `tip`, in tenths of a degree and of a metre per
    /// second.
    fn launch_toward(&self, tip: DVec2) -> Launch {
        Launch {
            angle: clamp_to_tenths(tip.to_angle().to_degrees(), ANGLE_RANGE),
            speed: clamp_to_tenths(tip.length() / self.arrow_scale(), SPEED_RANGE),
        }
    }
}

fn clamp_to_tenths(value: f64, range: [f64; 2]) -> f64 {
    (10.0 * value.clamp(range[0], range[1])).round() / 10.0
}

impl Simulation for Golf {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        if self.is_held {
            return Ok(Progress::Continuing);
        }

        // While a ball is in the air, a step advances it.
        if !self.has_landed() {
            self.advance_shots()?;
            if self.has_landed() {
                self.record_landing();
            }
            return Ok(Progress::Continuing);
        }

        if self.is_holed() {
            return Ok(Progress::Finished);
        }

        // After a miss, a solver aims again. Without one the clock just runs on, so that the user's
        // next shot flies as soon as it is released.
        if self.settings.solver != Solver::Manual {
            let angle = self.choose_next_angle(DVec2::new(self.shot.launch.angle, self.miss()))?;
            self.tee_up(Launch { angle, ..self.shot.launch });
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.aim_manually(settings.launch());
    }

    fn state(&self) -> State {
        State::default()
            .with_points("positions", [self.shot.position()])
            .with_points("velocities", [self.shot.velocity()])
    }

    fn integrator(&self) -> Option<&Integrator> {
        Some(&self.shot.integrator)
    }

    fn evaluations(&self) -> u64 {
        self.evaluations
    }
}

/// The handle is the tip of the aiming arrow.
impl Draggable for Golf {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let radius = 0.04 * self.settings.distance;
        (index == 0).then_some(Handle { position: self.arrow_tip(), radius, mode: DragMode::Place })
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        self.aim_manually(self.launch_toward(target));
        self.is_held = true;
    }

    fn release(&mut self) {
        self.is_held = false;
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        let Launch { angle, speed } = self.launch_toward(target);
        values([("angle", angle), ("speed", speed)])
    }
}

//! Spacetime constraints: a whole motion between key positions is optimised at once.
//! A step is one iteration of the optimiser.

mod picture;
mod readings;

use draw::{Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{
    Choice, Clock, Declaration, DragMode, Draggable, Handle, InputError, Interruption, Note, Param,
    Params, Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters, values,
};
use numeric::trajectory::Trajectory;
use numeric::trajectory_optimiser::{OptimiserStatus, SearchDirection, TrajectoryOptimiser};
use physics::constraints::spacetime::hopper::{self, Hopper};
use physics::constraints::spacetime::particle::{JetParticle, OptimalPath};
use physics::constraints::spacetime::{Figure, POSITION_COORDINATES, Task};
use std::ops::RangeInclusive;

/// The least and the greatest x of a key, in metres.
const KEY_X_RANGE: [f64; 2] = [-10.0, 10.0];
/// The least and the greatest y of a key, in metres.
const KEY_Y_RANGE: [f64; 2] = [-5.0, 5.0];
/// The range of a time that is given as a percentage of the duration.
const PERCENT_RANGE: [f64; 2] = [0.0, 100.0];

/// The index of the handle on the last key.
const END_HANDLE: usize = 0;
/// The index of the handle on the middle key, if there is one.
const VIA_HANDLE: usize = 1;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
enum FigureKind {
    #[choice("particle", "Particle with a jet")]
    Particle,
    #[choice("hopper", "One-legged hopper")]
    Hopper,
}

parameters! {
    struct Settings {
        figure: FigureKind = Param::choice("Figure", FigureKind::Particle).restarts()
            .help("What moves: a particle whose jet can push in any direction, or a figure that can only push on the ground."),
        duration: f64 = Param::number("Duration", 2.0, [0.2, 20.0]).notation("T", "s").slider(0.8, 3.0)
            .help("The time from the first key to the last. A quicker motion needs much larger forces."),
        end_x: f64 = Param::number("Final distance", 2.0, KEY_X_RANGE).notation("x₁", "m").slider(0.0, 3.0)
            .help("The horizontal position at which the motion must end, at rest. You can also drag the key."),
        end_y: f64 = Param::number("Final height", 0.0, KEY_Y_RANGE).notation("y₁", "m").slider(-0.6, 1.0)
            .help("The height at which the motion must end, measured from the start."),
        via: bool = Param::choice("Middle key", false).restarts()
            .help("Adds a position through which the motion must pass at half time."),
        via_x: f64 = Param::number("Midway distance", 1.0, KEY_X_RANGE).notation("xₘ", "m").slider(0.0, 3.0).only_with("via", &["on"])
            .help("The horizontal position through which the motion must pass at half time."),
        via_y: f64 = Param::number("Midway height", 0.8, KEY_Y_RANGE).notation("yₘ", "m").slider(-0.6, 1.4).only_with("via", &["on"])
            .help("The height through which the motion must pass at half time. A longer detour costs more effort."),
        window_start: f64 = Param::number("Window start", 0.0, PERCENT_RANGE).notation("a", "%")
            .help("The optimiser leaves the frames before this part of the duration as they are."),
        window_end: f64 = Param::number("Window end", 100.0, PERCENT_RANGE).notation("b", "%")
            .help("The optimiser leaves the frames after this part of the duration as they are."),
        moment: f64 = Param::number("Highlighted frame", 50.0, PERCENT_RANGE).notation("s", "%")
            .help("Which moment of the motion is drawn solid. It has no effect on the solution."),
        flight: f64 = Param::number("Flight time", 35.0, [10.0, 80.0]).notation("f", "%").slider(20.0, 60.0).only_with("figure", &["hopper"]).restarts()
            .help("The part of the duration that the hopper spends in the air. A longer flight needs a higher jump."),
        friction: f64 = Param::number("Friction coefficient", 1.0, [0.0, 10.0]).notation("μ", "").slider(0.1, 1.5).only_with("figure", &["hopper"])
            .help("The largest ratio of horizontal to vertical ground force. With less, the hopper must take off more steeply."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.0, 100.0]).notation("g", "m/s²").slider(0.0, 20.0)
            .help("The acceleration of free fall, against which the jet or the leg must also work."),
        direction: SearchDirection = Param::choice("Optimiser", SearchDirection::GaussNewton).restarts()
            .help("Gradient descent uses only the slope of the cost. Gauss–Newton also uses its curvature, and is far faster."),
        frames: u32 = Param::count("Time steps", 40, [8, 200]).notation("N", "").slider(10.0, 80.0).restarts()
            .help("Into how many steps the duration is cut. More of them give a finer motion, and more unknowns."),
    }
}

impl Settings {
    fn task(&self) -> Task {
        Task {
            start: DVec2::ZERO,
            via: self.via.then_some(dvec2(self.via_x, self.via_y)),
            end: dvec2(self.end_x, self.end_y),
            duration: self.duration,
            last_frame: self.frames as usize,
            gravity: self.gravity,
        }
    }

    fn hopper(&self) -> Hopper {
        Hopper { task: self.task(), flight_fraction: self.flight / 100.0, friction: self.friction }
    }

    fn figure(&self) -> Box<dyn Figure> {
        match self.figure {
            FigureKind::Particle => Box::new(JetParticle { task: self.task() }),
            FigureKind::Hopper => Box::new(self.hopper()),
        }
    }

    /// The frame that is nearest to a percentage of the duration.
    fn frame_at(&self, percent: f64) -> usize {
        (percent / 100.0 * f64::from(self.frames)).round() as usize
    }

    /// The frames that the optimiser may change.
    fn window(&self) -> RangeInclusive<usize> {
        self.frame_at(self.window_start)..=self.frame_at(self.window_end)
    }

    /// Whether both settings ask for the same motion, so that they differ at most in what is shown.
    fn poses_same_problem(&self, other: &Self) -> bool {
        self.task() == other.task()
            && self.window_start == other.window_start
            && self.window_end == other.window_end
            && self.friction == other.friction
    }
}

pub struct SpacetimeScene;

impl Scene for SpacetimeScene {
    const ID: &str = "spacetime";
    type Settings = Settings;
    type Simulation = MotionOptimisation;

    fn declare(_settings: Settings) -> Declaration<MotionOptimisation> {
        let title = text!("spacetime.title", "A path of least effort");
        Declaration {
            probes: readings::probes(),
            plots: readings::plots(),
            stages: vec![
                Stage::new("path", "All frames overlaid", 1.25, picture::draw_all_frames)
                    .draggable(),
                Stage::new("strip", "Film strip", 4.0, picture::draw_film_strip),
            ],
            notes: vec![Note::new("about_path", readings::explanation)],
            view: View {
                stages: vec!["path"],
                plots: vec!["forces".into()],
                readouts: vec!["effort"],
                notes: vec!["about_path"],
                controls: vec!["duration", "end_x", "moment"],
                ..View::with_span(40.0)
            },
            ..Declaration::new(title, Clock::iterations(8.0))
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<MotionOptimisation, InputError> {
        Ok(MotionOptimisation::new(settings, settings.figure().initial_guess()))
    }
}

pub struct MotionOptimisation {
    settings: Settings,
    figure: Box<dyn Figure>,
    /// The best motion so far.
    trajectory: Trajectory,
    optimiser: TrajectoryOptimiser,
    has_converged: bool,
}

impl MotionOptimisation {
    /// Starts to optimise from a `trajectory`, after moving its pinned coordinates onto the keys.
    fn new(settings: Settings, mut trajectory: Trajectory) -> Self {
        let figure = settings.figure();
        let window = settings.window();

        let mut is_free = Vec::new();
        for (index, keyed_value) in figure.initial_guess().values.into_iter().enumerate() {
            let frame = index / trajectory.pose_size;
            let coordinate = index % trajectory.pose_size;
            let is_pinned = figure.is_pinned(frame, coordinate);
            if is_pinned {
                trajectory.values[index] = keyed_value;
            }
            is_free.push(!is_pinned && window.contains(&frame));
        }

        let optimiser =
            TrajectoryOptimiser::new(&*figure, &trajectory, is_free, settings.direction);
        Self { settings, figure, trajectory, optimiser, has_converged: false }
    }

    /// Starts on a changed problem, with the present motion as the first guess.
    fn warm_start(&mut self, settings: Settings) {
        *self = Self::new(settings, self.trajectory.clone());
    }

    fn task(&self) -> &Task {
        self.figure.task()
    }

    fn frames(&self) -> RangeInclusive<usize> {
        0..=self.trajectory.last_frame()
    }

    /// The position of the point that the keys hold: the particle, or the hopper's foot.
    fn position(&self, frame: usize) -> DVec2 {
        DVec2::from_slice(self.trajectory.pose(frame))
    }

    fn centre_of_mass(&self, frame: usize) -> DVec2 {
        match self.settings.figure {
            FigureKind::Particle => self.position(frame),
            FigureKind::Hopper => hopper::centre_of_mass(self.trajectory.pose(frame)),
        }
    }

    /// The force of the jet or of the ground, in N/kg.
    fn external_force(&self, frame: usize) -> DVec2 {
        let poses = self.trajectory.stencil_poses(frame);
        match self.settings.figure {
            FigureKind::Particle => self.task().required_force(poses.map(DVec2::from_slice)),
            FigureKind::Hopper => self.settings.hopper().inverse_dynamics(poses).ground_force,
        }
    }

    /// The largest violation of any constraint in any frame, in N/kg.
    fn max_violation(&self) -> f64 {
        self.trajectory.max_violation(&*self.figure)
    }

    /// The exact solution, which only the particle has.
    fn exact_solution(&self) -> Result<OptimalPath, Text> {
        match self.settings.figure {
            FigureKind::Particle => Ok(OptimalPath::new(self.task())),
            FigureKind::Hopper => Err(text!("spacetime.no_formula", "no formula for this figure")),
        }
    }
}

impl Simulation for MotionOptimisation {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        // The optimiser works on a copy, so that a failed iteration changes nothing.
        let mut improved = self.trajectory.clone();
        let status = self.optimiser.iterate(&*self.figure, &mut improved);
        if status == OptimiserStatus::Infeasible {
            return Err(Interruption::Failed(text!(
                "spacetime.infeasible",
                "No motion near this one satisfies the constraints: one is still violated by {violation} N/kg. Move the keys closer, or allow more time or a wider window.",
                violation = figures::rounded(self.max_violation(), 2)
            )));
        }

        self.trajectory = improved;
        self.has_converged = status == OptimiserStatus::Converged;
        Ok(if self.has_converged { Progress::Finished } else { Progress::Continuing })
    }

    fn update_settings(&mut self, settings: Settings) {
        if settings.poses_same_problem(&self.settings) {
            self.settings = settings;
        } else {
            self.warm_start(settings);
        }
    }

    fn state(&self) -> State {
        let angles_in = |frame| self.trajectory.pose(frame)[POSITION_COORDINATES..].iter().copied();
        State::default()
            .with_points("positions", self.frames().map(|frame| self.position(frame)))
            .with_numbers("angles", self.frames().flat_map(angles_in))
    }
}

/// The position, in whole centimetres, to which a drag moves a key.
fn dragged_key(target: DVec2) -> DVec2 {
    let min = dvec2(KEY_X_RANGE[0], KEY_Y_RANGE[0]);
    let max = dvec2(KEY_X_RANGE[1], KEY_Y_RANGE[1]);
    (100.0 * target.clamp(min, max)).round() / 100.0
}

impl Draggable for MotionOptimisation {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let position = match index {
            END_HANDLE => self.task().end,
            VIA_HANDLE => self.task().via?,
            _ => return None,
        };
        Some(Handle { position, radius: 0.12, mode: DragMode::Place })
    }

    fn drag_to(&mut self, handle: usize, target: DVec2) {
        let key = dragged_key(target);
        self.warm_start(match handle {
            END_HANDLE => Settings { end_x: key.x, end_y: key.y, ..self.settings },
            _ => Settings { via_x: key.x, via_y: key.y, ..self.settings },
        });
    }

    fn dragged_params(&self, handle: usize, target: DVec2) -> Params {
        let key = dragged_key(target);
        match handle {
            END_HANDLE => values([("end_x", key.x), ("end_y", key.y)]),
            _ => values([("via_x", key.x), ("via_y", key.y)]),
        }
    }
}

//! A disc of one fluid inside another fluid, or in a void: a drop, a bubble or a splash.

mod picture;
mod readings;
mod settings;

use crate::{step_limits, two_phase_state};
use draw::text;
use glam::{DVec2, IVec2};
use lab::{Clock, Declaration, DragMode, Draggable, Handle, InputError, Interruption, Invariant};
use lab::{Note, Progress, Scene, Setup, Simulation, Stage, State, StepResult, View};
use numeric::grid::level_set::ShapeMeasures;
use physics::fields::flow::TwoPhaseFlow;
use physics::paddle::Paddle;
use physics::substeps::{StepLimit, Substeps};
use settings::Settings;

/// The largest number of substeps in one step, which bounds the cost of a step.
const MAX_SUBSTEPS: u32 = 100;
/// The number of steps that are played in one second of real time.
const STEPS_PER_SECOND: f64 = 40.0;

/// The paddle's radius, in metres.
const PADDLE_RADIUS: f64 = 0.08;
/// The paddle covers its distance to the pointer in about this many steps.
const PADDLE_FOLLOW_STEPS: f64 = 4.0;
/// A pointer that is further away than this, in metres, makes the paddle go no faster.
const MAX_PADDLE_LAG: f64 = 0.05;

pub struct DropScene;

impl Scene for DropScene {
    const ID: &str = "drop";

    type Settings = Settings;
    type Simulation = Droplet;

    fn declare(settings: Settings) -> Declaration<Droplet> {
        let aspect = 0.94 / f64::from(settings.box_height);
        let stage = |id, label, draw| Stage::<Droplet>::new(id, label, aspect, draw).draggable();
        let clock = Clock { pace: STEPS_PER_SECOND * settings.dt, ..Clock::seconds(settings.dt) };
        Declaration {
            probes: readings::probes(),
            stages: vec![
                stage("fluids", "Fluids", picture::draw_fluids),
                stage("pressure", "Pressure", picture::draw_pressure),
                stage("vorticity", "Vorticity", picture::draw_vorticity),
            ],
            notes: vec![
                Note::new("about_drop", readings::explanation),
                Note::new("about_step", readings::about_step),
            ],
            view: View {
                stages: vec!["fluids"],
                plots: vec!["velocity".into(), "height".into()],
                readouts: vec!["velocity"],
                notes: vec!["about_drop"],
                controls: vec!["inner_density", "tension", "stage"],
                ..View::with_span(0.5)
            },
            ..Declaration::new(text!("drop.title", "Drop and bubble"), clock)
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<Droplet>> {
        vec![Invariant::bounded("volume_error", 2.0)]
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Droplet, InputError> {
        let flow = settings.initial_flow();
        let initial_area = ShapeMeasures::of(&flow.phi).area;
        if initial_area == 0.0 {
            let cause = text!(
                "drop.too_small",
                "the drop covers no cell. Make it larger, or start it inside the box."
            );
            return Err(InputError::new("radius", cause));
        }
        Ok(Droplet {
            settings,
            flow,
            initial_area,
            paddle: None,
            pointer: DVec2::ZERO,
            downward_acceleration: None,
            velocity_before_step: None,
            substeps: Substeps::default(),
            evaluations: 0,
        })
    }
}

/// A drop or a bubble in a box.
pub struct Droplet {
    settings: Settings,
    flow: TwoPhaseFlow,
    /// The area of the inner fluid at the start, in cells.
    initial_area: f64,
    paddle: Option<Paddle>,
    /// The point that the paddle follows, while there is a paddle.
    pointer: DVec2,
    /// The mean acceleration of the inner fluid during the last step, in m/s².
    downward_acceleration: Option<f64>,
    /// The upward velocity of the inner fluid when the latest step began, in m/s.
    velocity_before_step: Option<f64>,
    substeps: Substeps,
    evaluations: u64,
}

impl Simulation for Droplet {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        let dt = self.settings.dt;

        // Begin a step.
        if !self.substeps.is_in_progress() {
            self.substeps =
                self.step_limit().subdivide(dt, MAX_SUBSTEPS).map_err(step_limits::failure)?;
            self.velocity_before_step = self.upward_velocity();
            self.move_paddle();
        }

        // Take one substep.
        let substep = self.substeps.advance(dt);
        self.flow.step(substep, self.settings.gravity_vector(), self.paddle);
        self.evaluations += 1;
        if self.substeps.is_in_progress() {
            return Err(Interruption::Paused);
        }

        // Measure the acceleration over the whole step.
        let velocities = self.velocity_before_step.zip(self.upward_velocity());
        self.downward_acceleration = velocities.map(|(before, after)| (before - after) / dt);
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.flow.phases = settings.phases();
        self.flow.transport = settings.transport;
    }

    fn state(&self) -> State {
        two_phase_state(&self.flow)
    }

    fn evaluations(&self) -> u64 {
        self.evaluations
    }
}

impl Droplet {
    fn step_limit(&self) -> StepLimit {
        self.flow.step_limit(self.settings.gravity, self.settings.dt)
    }

    fn substep_count(&self) -> u32 {
        self.step_limit().substep_count(self.settings.dt, MAX_SUBSTEPS)
    }

    /// The mean vertical velocity of the inner fluid in m/s, unless none of it is left.
    fn upward_velocity(&self) -> Option<f64> {
        let area = self.flow.integrate_inside(&|_| 1.0);
        let vertical_velocity = |cell: IVec2| self.flow.fluid.cell_velocity(cell).y;
        (area > 0.0).then(|| self.flow.integrate_inside(&vertical_velocity) / area)
    }

    /// The pointer moves in real time, so the paddle's rates are set in steps and not in seconds.
    fn move_paddle(&mut self) {
        let dt = self.settings.dt;
        if let Some(paddle) = &mut self.paddle {
            let lag = (self.pointer - paddle.centre).clamp_length_max(MAX_PADDLE_LAG);
            paddle.velocity = lag / (PADDLE_FOLLOW_STEPS * dt);
            paddle.drag_rate = 1.0 / dt;
            paddle.centre += dt * paddle.velocity;
        }
    }
}

impl Draggable for Droplet {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        (index == 0).then(|| Handle::anywhere(DragMode::PullInAllRuns))
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        self.pointer = target.clamp(DVec2::ZERO, self.flow.fluid.domain.size());
        self.paddle.get_or_insert(Paddle::at_rest(self.pointer, PADDLE_RADIUS, 0.0));
    }

    fn release(&mut self) {
        self.paddle = None;
    }
}

//! An incompressible fluid that can be stirred, walled in, and blown past a disc.

mod dye_sources;
mod fine_dye;
mod notes;
mod picture;
mod readings;
mod scenarios;
mod settings;
mod stepping;

use crate::painting::{self, Paintable, Painting, Tool};
use draw::text;
use fine_dye::FineDye;
use glam::{DVec2, dvec2};
use lab::{Clock, Declaration, DragMode, Draggable, Handle, InputError, Invariant, Note, Param};
use lab::{Params, Probe, ResourceEstimate, Scene, SceneSettings, Setup, Simulation, Stage, State};
use lab::{StepResult, View, values};
use physics::fields::flow::{Disc, Fluid, MAX_VISCOUS_STEPS, Term};
use physics::fields::period::PeriodEstimator;
use physics::paddle::Paddle;
use physics::substeps::Substeps;
use scenes_common::grid_view::round_to_thousandths;
use settings::{DISC_X_LIMITS, DISC_Y_LIMITS, PointerTool, Scenario, Settings, Stepping};

const BRUSH_HANDLE: usize = 0;
const DISC_HANDLE: usize = 1;

/// The paddle's radius in metres, and its drag rate in 1/s.
const PADDLE_RADIUS: f64 = 0.08;
const PADDLE_DRAG_RATE: f64 = 40.0;

pub struct FlowScene;

impl Scene for FlowScene {
    const ID: &str = "flow";

    type Settings = Settings;
    type Simulation = Flow;

    fn parameters() -> Vec<Param> {
        painting::with_strokes_parameter(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<Flow> {
        let aspect = if settings.setup == Scenario::Tunnel { 2.25 } else { 0.94 };
        let stage = |id, label, draw| Stage::<Flow>::new(id, label, aspect, draw).draggable();
        Declaration {
            probes: readings::probes(),
            plots: readings::plots(),
            stages: vec![
                stage("dye", "Dye", picture::draw_dye),
                stage("speed", "Speed", picture::draw_speed),
                stage("pressure", "Pressure", picture::draw_pressure),
                stage("vorticity", "Vorticity", picture::draw_vorticity),
                stage("divergence", "Divergence", picture::draw_divergence),
            ],
            notes: vec![
                Note::new("about_flow", notes::about_flow),
                Note::new("about_method", notes::about_method),
                Note::new("term", notes::last_term),
            ],
            actions: painting::actions(),
            view: View {
                stages: vec!["dye"],
                plots: vec!["profiles".into()],
                readouts: vec!["divergence"],
                notes: vec!["about_flow"],
                controls: vec!["reynolds", "brush", "stage"],
                ..View::with_span(10.0)
            },
            ..Declaration::new(text!("flow.title", "Incompressible flow"), clock(&settings))
        }
    }

    fn invariants(settings: Settings) -> Vec<Invariant<Flow>> {
        let mut invariants = Vec::new();
        // Stepping term by term shows the flow before its projection, when it has divergence.
        if settings.stepping != Stepping::TermByTerm {
            let outflow =
                Probe::new("net_outflow", "Net outflow of a cell", "m/s", |flow: &Flow| {
                    Ok(flow.max_divergence() * flow.fluid.domain.spacing())
                });
            invariants
                .push(Invariant::bounded(outflow, 1e-9).relative_tolerance(0.01, "top_speed"));
        }
        if settings.setup == Scenario::Vortex {
            invariants.push(Invariant::non_increasing("energy").energy_tolerance("energy"));
        }
        invariants
    }

    fn resources(settings: Settings, _state: Option<&State>) -> ResourceEstimate {
        let cells_in_square = f64::from(settings.cells.pow(2));
        let relative_cost = if settings.setup == Scenario::Tunnel { 2.2 } else { 1.0 };
        let viscous_steps = 5.0 * settings.viscosity() * settings.dt * cells_in_square;
        let per_cell = ResourceEstimate {
            start_seconds: 1.1e-6,
            step_seconds: 4e-7 + 2e-9 * viscous_steps.min(MAX_VISCOUS_STEPS),
            bytes: 170.0,
        };
        per_cell.times(relative_cost * cells_in_square)
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Flow, InputError> {
        let painting = Painting::from_params(setup.params)?;
        let fluid = settings.initial_fluid(settings.domain(&painting, settings.disc()));
        let mut flow = Flow {
            initial_energy: fluid.kinetic_energy(),
            is_undisturbed: painting.is_empty(),
            settings,
            painting,
            fluid,
            fine_dye: None,
            is_batch: setup.is_batch,
            paddle: None,
            pointer: DVec2::ZERO,
            last_term: None,
            divergence_before_projection: 0.0,
            time: 0.0,
            viscosity_integral: 0.0,
            substeps: Substeps::default(),
            evaluations: 0,
            shedding: PeriodEstimator::default(),
        };
        flow.update_fine_dye();
        Ok(flow)
    }
}

fn clock(settings: &Settings) -> Clock {
    if settings.stepping != Stepping::TermByTerm {
        return Clock::seconds(settings.dt);
    }
    // Each term counts as an equal part of the step, and plays slowly enough to be followed.
    let time_per_term = settings.dt / Term::IN_ORDER.len() as f64;
    let terms_per_second = 0.8;
    Clock { pace: terms_per_second * time_per_term, ..Clock::seconds(time_per_term) }
}

pub struct Flow {
    settings: Settings,
    painting: Painting<PointerTool>,
    fluid: Fluid,
    /// The dye that is drawn in place of the fluid's own, if there is one.
    fine_dye: Option<FineDye>,
    /// Whether the run is only for its numbers.
    is_batch: bool,
    paddle: Option<Paddle>,
    /// The point that the paddle follows, while there is a paddle.
    pointer: DVec2,
    /// The term that was applied last, when stepping term by term.
    last_term: Option<Term>,
    /// The largest divergence after the latest term other than the projection, in 1/s.
    divergence_before_projection: f64,
    time: f64,
    /// The integral ∫ ν dt, in m². It allows for changes of the viscosity during a run.
    viscosity_integral: f64,
    initial_energy: f64,
    /// Whether the flow has no painted walls, and has never been touched by the pointer.
    is_undisturbed: bool,
    substeps: Substeps,
    /// The total number of substeps so far.
    evaluations: u64,
    /// Times the vortices that the disc sheds.
    shedding: PeriodEstimator,
}

impl Simulation for Flow {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        match self.settings.stepping {
            Stepping::TermByTerm => self.take_one_term(),
            Stepping::Cfl | Stepping::Fixed => self.take_one_substep(),
        }
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.update_fine_dye();
        let radius = settings.diameter / 2.0;
        if let Some(disc) = self.fluid.domain.obstacle
            && disc.radius != radius
        {
            self.rebuild_domain(Some(Disc { radius, ..disc }));
            self.fluid.conform_to_domain(settings.tolerance);
        }
    }

    fn state(&self) -> State {
        let velocities = self.fluid.layout().cells().map(|cell| self.fluid.cell_velocity(cell));
        State::default()
            .with_numbers("u", velocities.clone().map(|velocity| velocity.x))
            .with_numbers("v", velocities.map(|velocity| velocity.y))
    }

    fn evaluations(&self) -> u64 {
        self.evaluations
    }
}

impl Flow {
    /// Starts the fine dye or drops it, as the settings ask.
    fn update_fine_dye(&mut self) {
        if !self.settings.fine_dye || self.is_batch {
            self.fine_dye = None;
        } else if self.fine_dye.is_none() {
            self.fine_dye = self.settings.initial_fine_dye(&self.fluid);
        }
    }

    fn rebuild_domain(&mut self, obstacle: Option<Disc>) {
        self.fluid.domain = self.settings.domain(&self.painting, obstacle);
    }

    fn max_divergence(&self) -> f64 {
        self.fluid.divergence().max_abs()
    }

    /// The point at which the wake is measured: two diameters behind the centre of the disc.
    fn wake_probe(&self) -> Option<DVec2> {
        let disc = self.fluid.domain.obstacle?;
        Some((disc.centre + 4.0 * disc.radius * DVec2::X).min(self.fluid.domain.size()))
    }

    /// The vertical velocity at the wake's probe, in m/s.
    fn wake_velocity(&self) -> Option<f64> {
        Some(self.fluid.velocity_at(self.wake_probe()?).y)
    }
}

impl Paintable for Flow {
    type Tool = PointerTool;

    fn painting(&self) -> &Painting<PointerTool> {
        &self.painting
    }
}

impl Draggable for Flow {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        match index {
            BRUSH_HANDLE if self.settings.brush.paints() => Some(Handle::anywhere(DragMode::Place)),
            BRUSH_HANDLE => Some(Handle::anywhere(DragMode::PullInAllRuns)),
            DISC_HANDLE => {
                let disc = self.settings.disc()?;
                Some(Handle { position: disc.centre, radius: disc.radius, mode: DragMode::Place })
            }
            _ => None,
        }
    }

    fn drag_to(&mut self, handle: usize, target: DVec2) {
        self.is_undisturbed = false;
        if handle == DISC_HANDLE {
            let centre = dragged_disc_centre(target);
            self.settings.disc_x = centre.x;
            self.settings.disc_y = centre.y;
        } else if self.settings.brush == PointerTool::Stir {
            self.pointer = target.clamp(DVec2::ZERO, self.fluid.domain.size());
            self.paddle.get_or_insert(Paddle::at_rest(
                self.pointer,
                PADDLE_RADIUS,
                PADDLE_DRAG_RATE,
            ));
        } else if self.painting.paint(self.settings.current_brush(), target) {
            self.rebuild_domain(self.fluid.domain.obstacle);
            self.fluid.conform_to_domain(self.settings.tolerance);
        }
    }

    fn release(&mut self) {
        self.paddle = None;
        self.painting.end_stroke();
    }

    fn dragged_params(&self, handle: usize, target: DVec2) -> Params {
        if handle == BRUSH_HANDLE {
            return self.painting.params_after_painting(self.settings.current_brush(), target);
        }
        let centre = dragged_disc_centre(target);
        values([("disc_x", centre.x), ("disc_y", centre.y)])
    }
}

fn dragged_disc_centre(target: DVec2) -> DVec2 {
    let min = dvec2(DISC_X_LIMITS[0], DISC_Y_LIMITS[0]);
    let max = dvec2(DISC_X_LIMITS[1], DISC_Y_LIMITS[1]);
    round_to_thousandths(target.clamp(min, max))
}

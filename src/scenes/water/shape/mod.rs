//! A level set in a prescribed flow, beside the edge that it should have.

mod picture;
mod readings;

use crate::step_limits;
use draw::text;
use glam::{DVec2, dvec2};
use lab::{Clock, Declaration, DragMode, Draggable, Handle, InputError, Interruption, Invariant};
use lab::{Note, Param, Params, Progress, Scene, Setup, Simulation, Stage, State, StepResult};
use lab::{View, parameters, values};
use numeric::grid::Field;
use numeric::grid::level_set::{self, ShapeMeasures, TransportScheme};
use physics::fields::level_set_advection::AdvectedShape;
use physics::fields::level_set_benchmarks::{Benchmark, PrescribedFlow};
use physics::substeps::Substeps;
use scenes_common::grid_view::round_to_thousandths;

/// The largest number of substeps in one step, which bounds the cost of a step.
const MAX_SUBSTEPS: u32 = 200;

parameters! {
    struct Settings {
        setup: Benchmark = Param::choice("Set-up", Benchmark::SlottedDisc).restarts()
            .help("Chooses the shape and the prescribed flow, which returns it to its start after each period."),
        cells: u32 = Param::count("Cells per side", 64, [8, 512]).notation("N", "").slider(16.0, 128.0).restarts()
            .help("The resolution of the grid. More cells keep thinner features, and lose less area."),
        transport: TransportScheme = Param::choice("Advection scheme", TransportScheme::Weno)
            .help("How φ is carried with the flow. The schemes differ in their order of accuracy and their cost."),
        period: f64 = Param::number("Flow period", 4.0, [0.1, 100.0]).notation("T", "s").slider(1.0, 8.0).restarts()
            .help("The time in which the shape returns to its start. A longer one winds the vortex further."),
        reinitialise: u32 = Param::count("Reinitialisation interval", 0, [0, 10_000]).notation("k", "steps").slider(0.0, 50.0)
            .help("How often φ is made a signed distance again. With 0, that never happens."),
        lens_x: f64 = Param::number("Probe position x", 0.5, [0.0, 1.0]).notation("x", "m")
            .help("The distance from the left edge to the point at which φ and its gradient are read."),
        lens_y: f64 = Param::number("Probe position y", 0.4, [0.0, 1.0]).notation("y", "m")
            .help("The distance from the bottom edge to the point at which φ and its gradient are read."),
        dt: f64 = Param::number("Time step", 0.02, [1e-5, 1.0]).notation("Δt", "s").log_slider(0.002, 0.05).restarts()
            .help("The simulated time of one step. It is divided into substeps that keep to the CFL limit."),
    }
}

pub struct LevelSetScene;

impl Scene for LevelSetScene {
    const ID: &str = "level-set";

    type Settings = Settings;
    type Simulation = MovingShape;

    fn declare(settings: Settings) -> Declaration<MovingShape> {
        let stage = |id, label, draw| Stage::<MovingShape>::new(id, label, 0.94, draw).draggable();
        Declaration {
            probes: readings::probes(),
            stages: vec![
                stage("shape", "Shape", picture::draw_shape),
                stage("field", "Level-set function", picture::draw_field),
                stage("squares", "Marching squares", picture::draw_marching_squares),
            ],
            notes: vec![
                Note::new("about_area", readings::about_area),
                Note::new("about_field", readings::about_field),
            ],
            view: View {
                stages: vec!["shape"],
                plots: vec!["area_error".into()],
                readouts: vec!["area_error"],
                notes: vec!["about_area"],
                controls: vec!["cells", "transport", "stage"],
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("level-set.title", "Level set"), Clock::seconds(settings.dt))
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<MovingShape>> {
        vec![Invariant::conserved("area").relative_tolerance(0.1, "area")]
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<MovingShape, InputError> {
        let flow = PrescribedFlow { benchmark: settings.setup, period: settings.period };
        let model = AdvectedShape::new(flow, settings.cells);
        Ok(MovingShape {
            settings,
            initial_phi: model.phi.clone(),
            initial_area: ShapeMeasures::of(&model.phi).area,
            model,
            steps: 0,
            evaluations: 0,
            substeps: Substeps::default(),
        })
    }
}

pub struct MovingShape {
    settings: Settings,
    model: AdvectedShape,
    initial_phi: Field,
    /// The area of the shape at the start, in cells.
    initial_area: f64,
    steps: u32,
    evaluations: u64,
    substeps: Substeps,
}

impl Simulation for MovingShape {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        let dt = self.settings.dt;

        // Begin a step.
        if !self.substeps.is_in_progress() {
            let limit = self.model.step_limit();
            self.substeps = limit.subdivide(dt, MAX_SUBSTEPS).map_err(step_limits::failure)?;
        }

        // Advect the level set for one substep.
        let earlier_substeps = f64::from(self.substeps.completed);
        let substep = self.substeps.advance(dt);
        let substep_start = self.time() + earlier_substeps * substep;
        self.model.advect_level_set(substep_start, substep, self.settings.transport);
        if self.substeps.is_in_progress() {
            return Err(Interruption::Paused);
        }

        // Finish the step.
        self.model.advect_markers(self.time(), dt);
        self.steps += 1;
        self.evaluations += u64::from(self.substeps.count);
        if self.steps.is_multiple_of(self.settings.reinitialise) {
            level_set::reinitialise(&mut self.model.phi);
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    fn state(&self) -> State {
        let in_metres = self.model.phi.iter().map(|phi| phi / self.cells_per_metre());
        State::default().with_numbers("phi", in_metres)
    }

    fn evaluations(&self) -> u64 {
        self.evaluations
    }
}

impl MovingShape {
    fn time(&self) -> f64 {
        f64::from(self.steps) * self.settings.dt
    }

    fn cells_per_metre(&self) -> f64 {
        f64::from(self.settings.cells)
    }

    /// The point at which the student reads φ, in metres.
    fn probe_position(&self) -> DVec2 {
        dvec2(self.settings.lens_x, self.settings.lens_y)
    }

    fn probe_position_in_cells(&self) -> DVec2 {
        self.probe_position() * self.cells_per_metre() - 0.5
    }

    /// The value of φ at the probe, in metres.
    fn phi_at_probe(&self) -> f64 {
        self.model.phi.sample(self.probe_position_in_cells()) / self.cells_per_metre()
    }

    fn gradient_at_probe(&self) -> DVec2 {
        self.model.phi.gradient(self.probe_position_in_cells())
    }
}

impl Draggable for MovingShape {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        (index == 0).then(|| Handle::anywhere(DragMode::Place))
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        let position = dragged_probe_position(target);
        self.settings.lens_x = position.x;
        self.settings.lens_y = position.y;
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        let position = dragged_probe_position(target);
        values([("lens_x", position.x), ("lens_y", position.y)])
    }
}

fn dragged_probe_position(target: DVec2) -> DVec2 {
    round_to_thousandths(target.clamp(DVec2::ZERO, DVec2::ONE))
}

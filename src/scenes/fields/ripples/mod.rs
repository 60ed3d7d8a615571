//! A ripple tank, with pebbles to drop, walls and shallows to draw, and a float that measures.

mod crest;
mod lighting;
mod picture;
mod readings;
mod settings;

use crate::painting::{self, Paintable, Painting};
use crest::CrestDetector;
use draw::{figures, text};
use glam::{DVec2, IVec2};
use lab::{Clock, Declaration, DragMode, Draggable, Handle, InputError, Interruption, Invariant};
use lab::{Note, Param, Params, Progress, Scene, SceneSettings, Setup, Simulation, Stage, State};
use lab::{StepResult, View, values};
use numeric::grid::Field;
use physics::fields::ripples::{FiniteDifferenceSurface, RippleTank, SpectralSurface};
use physics::fields::ripples::{Surface, disturbance};
use settings::{PointerTool, Settings, Source, SurfaceMethod, clamp_into_tank};
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// The height of a disturbance, in metres.
const AMPLITUDE: f64 = 0.001;
/// The amplitude of the dippers' motion, in metres.
const DIPPER_AMPLITUDE: f64 = AMPLITUDE / 4.0;
/// The radius of the dent that a pebble or a dipper makes, in metres.
const DENT_RADIUS: f64 = 0.025;
/// The width of the ridge that starts a straight wave, in metres.
const RIDGE_WIDTH: f64 = 0.08;
/// A drag drops another pebble each time that the pointer has moved this many metres.
const PEBBLE_INTERVAL: f64 = 6.0 * DENT_RADIUS;

const BRUSH_HANDLE: usize = 0;
const FLOAT_HANDLE: usize = 1;

pub struct RipplesScene;

impl Scene for RipplesScene {
    const ID: &str = "ripples";

    type Settings = Settings;
    type Simulation = Ripples;

    fn parameters() -> Vec<Param> {
        painting::with_strokes_parameter(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<Ripples> {
        let clock = Clock { pace: 0.6, sample_every: 2, ..Clock::seconds(settings.dt) };
        Declaration {
            probes: readings::probes(),
            stages: vec![
                Stage::new("tank", "Top view", 1.9, picture::draw_tank).draggable(),
                Stage::new("section", "Cross-section", 3.0, picture::draw_section),
            ],
            notes: vec![Note::new("about_waves", readings::explanation)],
            actions: painting::actions(),
            view: View {
                stages: vec!["tank"],
                plots: vec!["height".into()],
                readouts: vec!["wave_speed", "volume"],
                notes: vec!["about_waves"],
                controls: vec!["brush", "depth"],
                actions: vec!["undo", "clear"],
                ..View::with_span(8.0)
            },
            ..Declaration::new(text!("ripples.title", "Ripple tank"), clock)
        }
    }

    fn invariants(settings: Settings) -> Vec<Invariant<Ripples>> {
        // An open rim and a dipper both let water come and go.
        if settings.open_rim || settings.source == Source::Dippers {
            return Vec::new();
        }
        vec![Invariant::conserved("volume").relative_tolerance(0.001, "volume")]
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Ripples, InputError> {
        Ok(Ripples::new(settings, Painting::from_params(setup.params)?))
    }
}

pub struct Ripples {
    settings: Settings,
    painting: Painting<PointerTool>,
    /// The depth of each cell as it is painted, in metres. The spectral method ignores it.
    painted_depth: Field,
    tank: RippleTank,
    surface: Box<dyn Surface>,
    steps: u64,
    /// The phase of the dippers' oscillation, in radians.
    dipper_phase: f64,
    /// Where the present drag last dropped a pebble.
    last_pebble: Option<DVec2>,
    crests: CrestDetector,
}

impl Simulation for Ripples {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        // Find how far the dippers move in this step.
        let next_phase = self.dipper_phase + TAU * self.settings.frequency * self.settings.dt;
        let dip = DIPPER_AMPLITUDE * (libm::cos(self.dipper_phase) - libm::cos(next_phase));

        // Advance the waves.
        if self.surface.step(&self.tank, self.settings.friction, dip).is_err() {
            return Err(self.explain_high_waves());
        }
        self.dipper_phase = next_phase;
        self.steps += 1;

        // Watch for a crest at the float.
        self.crests.add_sample(self.steps, self.float_height());
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.settings, settings);
        if old.float_position() != settings.float_position() {
            self.crests = CrestDetector::default();
        }
        if old.gap != settings.gap || old.open_rim != settings.open_rim {
            self.rebuild_tank();
        }
    }

    fn state(&self) -> State {
        State::default().with_numbers("heights", self.surface.heights().iter())
    }

    fn is_unstable(&self) -> bool {
        self.settings.surface == SurfaceMethod::FiniteDifference
            && self.courant_number() > FRAC_1_SQRT_2
    }
}

impl Ripples {
    fn new(settings: Settings, painting: Painting<PointerTool>) -> Self {
        let painted_depth = settings.painted_depth(&painting);
        let tank = settings.tank(&painted_depth);
        let surface: Box<dyn Surface> = match settings.surface {
            SurfaceMethod::FiniteDifference => {
                Box::new(FiniteDifferenceSurface::new(&tank, settings.dt))
            }
            SurfaceMethod::Spectral => Box::new(SpectralSurface::new(&tank, settings.dt)),
        };
        let mut ripples = Self {
            settings,
            painting,
            painted_depth,
            tank,
            surface,
            steps: 0,
            dipper_phase: 0.0,
            last_pebble: None,
            crests: CrestDetector::default(),
        };

        ripples.reconfigure_surface();
        match settings.source {
            Source::Pebble => ripples.disturb(ripples.dent(settings.source_position())),
            Source::Ridge => {
                let ridge =
                    disturbance::ridge(&ripples.tank.depth, RIDGE_WIDTH / settings.spacing());
                ripples.disturb(ridge);
            }
            Source::Dippers | Source::None => {}
        }
        ripples
    }

    /// The shape of a dent at a position in metres. A grid cannot hold one smaller than a cell.
    fn dent(&self, position: DVec2) -> Field {
        let radius_in_cells = (DENT_RADIUS / self.settings.spacing()).max(1.0);
        disturbance::dent(
            &self.tank.depth,
            self.settings.position_in_cells(position),
            radius_in_cells,
        )
    }

    /// Scales a shape whose height is about 1, and adds it to the surface.
    fn disturb(&mut self, mut shape: Field) {
        for height in &mut shape.values {
            *height *= AMPLITUDE;
        }
        self.surface.add_disturbance(&self.tank, &shape);
    }

    fn rebuild_tank(&mut self) {
        self.painted_depth = self.settings.painted_depth(&self.painting);
        self.tank = self.settings.tank(&self.painted_depth);
        self.reconfigure_surface();
    }

    fn reconfigure_surface(&mut self) {
        let source_shape = self.settings.dipper_positions().map(|positions| {
            let [first, second] = positions.map(|position| self.dent(position));
            Field::from_fn(first.layout, |cell| first[cell] + second[cell])
        });
        self.surface.reconfigure(&self.tank, source_shape);
    }

    /// The height of the surface at the float, in metres.
    fn float_height(&self) -> f64 {
        self.surface.height_at(self.settings.position_in_cells(self.settings.float_position()))
    }

    /// The cell that is nearest to the float.
    fn float_cell(&self) -> IVec2 {
        let cell =
            self.settings.position_in_cells(self.settings.float_position()).round().as_ivec2();
        cell.clamp(IVec2::ZERO, self.painted_depth.layout.size - 1)
    }

    fn courant_number(&self) -> f64 {
        self.tank.courant_number(self.settings.dt)
    }

    fn explain_high_waves(&self) -> Interruption {
        if self.is_unstable() {
            Interruption::Diverged(text!(
                "ripples.diverged",
                "The Courant number is {courant}, and the stability limit is 0.707.",
                courant = figures::rounded(self.courant_number(), 3)
            ))
        } else {
            Interruption::Failed(text!(
                "ripples.too_high",
                "The waves have grown far too high for this model. Add some friction."
            ))
        }
    }
}

impl Paintable for Ripples {
    type Tool = PointerTool;

    fn painting(&self) -> &Painting<PointerTool> {
        &self.painting
    }
}

impl Draggable for Ripples {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let drops_pebbles = self.settings.brush == PointerTool::Pebble;
        match index {
            BRUSH_HANDLE if drops_pebbles => Some(Handle::anywhere(DragMode::PullInAllRuns)),
            BRUSH_HANDLE => Some(Handle::anywhere(DragMode::Place)),
            FLOAT_HANDLE => {
                let position = self.settings.float_position();
                Some(Handle { position, radius: 0.045, mode: DragMode::Place })
            }
            _ => None,
        }
    }

    fn drag_to(&mut self, handle: usize, target: DVec2) {
        let position = clamp_into_tank(target);
        if handle == FLOAT_HANDLE {
            self.settings.float_x = position.x;
            self.settings.float_y = position.y;
            self.crests = CrestDetector::default();
        } else if self.settings.brush == PointerTool::Pebble {
            if self.last_pebble.is_none_or(|last| last.distance(position) > PEBBLE_INTERVAL) {
                self.disturb(self.dent(position));
                self.last_pebble = Some(position);
            }
        } else if self.painting.paint(self.settings.current_brush(), position) {
            self.rebuild_tank();
        }
    }

    fn release(&mut self) {
        self.painting.end_stroke();
        self.last_pebble = None;
    }

    fn dragged_params(&self, handle: usize, target: DVec2) -> Params {
        let position = clamp_into_tank(target);
        match handle {
            FLOAT_HANDLE => values([("float_x", position.x), ("float_y", position.y)]),
            _ => self.painting.params_after_painting(self.settings.current_brush(), position),
        }
    }
}

//! Water in a slit that can be narrowed until the charge on its walls holds the flow back.

mod picture;
mod readings;

use draw::{figures, text};
use glam::{DVec2, dvec2};
use lab::{Clock, Declaration, DragMode, Draggable, Handle, InputError, Note, Param, Params};
use lab::{Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters, values};
use numeric::grid::row;
use physics::fields::channel::{DoubleLayer, DoubleLayerModel, Slit, water};

/// The length of the channel, in metres.
const CHANNEL_LENGTH: f64 = 0.01;
/// The narrowest and the widest channel, in micrometres.
const MIN_WIDTH: f64 = 0.01;
const MAX_WIDTH: f64 = 300.0;
const WIDTH_LIMITS: [f64; 2] = [MIN_WIDTH, MAX_WIDTH];
/// The half-widths with which those two are drawn. The scale between them is logarithmic.
const MIN_DRAWN_HALF_WIDTH: f64 = 0.5;
const MAX_DRAWN_HALF_WIDTH: f64 = 1.0;

parameters! {
    struct Settings {
        width: f64 = Param::number("Channel width", 100.0, WIDTH_LIMITS).notation("w", "µm").log_slider(0.02, 200.0)
            .help("The distance between the two walls, whose drag holds the water back."),
        pressure: f64 = Param::number("Pressure drop", 1000.0, [0.001, 1e7]).notation("Δp", "Pa").log_slider(100.0, 1e5).restarts()
            .help("The difference in pressure between the ends, 1 cm apart. The flow is proportional to it."),
        zeta: f64 = Param::number("Zeta potential", 0.0, [-150.0, 150.0]).notation("ζ", "mV").slider(-75.0, 75.0)
            .help("The electric potential of the walls. The further from zero, the more ions they attract."),
        salt: f64 = Param::number("Salt concentration", 0.1, [0.001, 1000.0]).notation("c", "mmol/L").log_slider(0.01, 10.0)
            .help("More salt makes the double layer thinner, and the water a better conductor."),
        wired: bool = Param::choice("Short circuit", false)
            .help("Joins the two ends by a wire, so that no streaming potential builds up."),
        theory: DoubleLayerModel = Param::choice("Double-layer model", DoubleLayerModel::DebyeHuckel)
            .help("Debye–Hückel is the linear approximation of Poisson–Boltzmann, for small potentials."),
        cells: u32 = Param::count("Grid cells", 50, [4, 1000]).notation("N", "").slider(5.0, 100.0).restarts()
            .help("The number of cells from wall to wall. More cells resolve a thinner double layer."),
        dt: f64 = Param::number("Time step", 0.02, [1e-6, 100.0]).notation("Δt", "τ").log_slider(0.005, 1.0).restarts()
            .help("The length of a step, in viscous time scales. Backward Euler is stable at any length."),
    }
}

impl Settings {
    fn width_in_metres(&self) -> f64 {
        1e-6 * self.width
    }

    fn double_layer(&self) -> DoubleLayer {
        let zeta_in_volts = 1e-3 * self.zeta;
        let slit = Slit {
            debye_lengths: self.width_in_metres() / water::debye_length(self.salt),
            wall_potential: zeta_in_volts / water::THERMAL_VOLTAGE,
            coupling: if self.wired { 0.0 } else { water::COUPLING },
        };
        DoubleLayer::new(slit, self.theory, self.cells as usize)
    }

    /// The model's unit of velocity in m/s, which is the peak of Poiseuille's parabola.
    fn velocity_unit(&self) -> f64 {
        let width = self.width_in_metres();
        self.pressure / CHANNEL_LENGTH * width * width / (8.0 * water::VISCOSITY)
    }

    /// How far from the middle of the picture each wall is drawn.
    fn drawn_half_width(&self) -> f64 {
        let fraction = libm::log(self.width / MIN_WIDTH) / libm::log(MAX_WIDTH / MIN_WIDTH);
        MIN_DRAWN_HALF_WIDTH + fraction * (MAX_DRAWN_HALF_WIDTH - MIN_DRAWN_HALF_WIDTH)
    }
}

/// The width in micrometres, rounded to about two digits, whose upper wall is drawn at `target`.
fn dragged_width(target: DVec2) -> f64 {
    let fraction =
        (target.y - MIN_DRAWN_HALF_WIDTH) / (MAX_DRAWN_HALF_WIDTH - MIN_DRAWN_HALF_WIDTH);
    let width = MIN_WIDTH * libm::pow(MAX_WIDTH / MIN_WIDTH, fraction.clamp(0.0, 1.0));
    figures::fewest_decimals(width, 0.02 * width).clamp(MIN_WIDTH, MAX_WIDTH)
}

pub struct MicrochannelScene;

impl Scene for MicrochannelScene {
    const ID: &str = "microchannel";

    type Settings = Settings;
    type Simulation = Microchannel;

    fn declare(settings: Settings) -> Declaration<Microchannel> {
        let clock = Clock { unit: "τ", pace: 2.0, ..Clock::seconds(settings.dt) };
        Declaration {
            probes: readings::probes(),
            plots: readings::plots(),
            stages: vec![Stage::new("channel", "Channel", 2.4, picture::draw).draggable()],
            notes: vec![Note::new("about_flow", readings::explanation)],
            view: View {
                stages: vec!["channel"],
                plots: vec!["profile".into(), "share".into()],
                readouts: vec!["mean_speed", "share"],
                notes: vec!["about_flow"],
                controls: vec!["width", "zeta", "salt"],
                ..View::with_span(10.0)
            },
            ..Declaration::new(text!("microchannel.title", "Microchannel"), clock)
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Microchannel, InputError> {
        let cells = settings.cells as usize;
        Ok(Microchannel {
            settings,
            double_layer: settings.double_layer(),
            velocity: vec![0.0; cells],
            displacement: vec![0.0; cells],
        })
    }
}

pub struct Microchannel {
    settings: Settings,
    double_layer: DoubleLayer,
    /// The dimensionless velocity in each cell. The profile keeps its shape if the width changes.
    velocity: Vec<f64>,
    /// How far the water in each cell has moved. The picture uses it to move its tracers.
    displacement: Vec<f64>,
}

impl Simulation for Microchannel {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.velocity = self.double_layer.next_velocity(&self.velocity, self.settings.dt);
        for (displacement, velocity) in self.displacement.iter_mut().zip(&self.velocity) {
            *displacement += velocity * self.settings.dt;
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.double_layer = settings.double_layer();
    }

    fn state(&self) -> State {
        let speeds = self.velocity.iter().map(|u| u * self.settings.velocity_unit());
        let potentials = self.double_layer.potential.iter().map(|psi| psi * water::THERMAL_VOLTAGE);
        State::default().with_numbers("speeds", speeds).with_numbers("potentials", potentials)
    }
}

impl Microchannel {
    /// The dimensionless streaming field of the present flow.
    fn streaming_field(&self) -> f64 {
        self.double_layer.streaming_field(&self.velocity)
    }

    /// The position of the knob on the upper wall, which changes the width.
    fn knob_position(&self) -> DVec2 {
        dvec2(0.0, self.settings.drawn_half_width())
    }
}

/// A point for each cell, whose x is the position across the slit, from 0 to 1, and whose y is the
/// cell's value.
fn profile_points(values: &[f64]) -> impl Iterator<Item = DVec2> {
    values.iter().enumerate().map(|(i, &value)| dvec2(row::cell_centre(i, values.len()), value))
}

impl Draggable for Microchannel {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let knob = Handle { position: self.knob_position(), radius: 0.2, mode: DragMode::Place };
        (index == 0).then_some(knob)
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        self.update_settings(Settings { width: dragged_width(target), ..self.settings });
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        values([("width", dragged_width(target))])
    }
}

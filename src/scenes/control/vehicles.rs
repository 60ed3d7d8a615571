//! Braitenberg vehicles round a lamp. Each has two light sensors and two wheels.

use super::{draw_eyes, round_to_millimetres};
use draw::{Colour, Drawing, Rect, Style, Text, text};
use glam::{DVec2, dvec2};
use lab::{
    Choice, Clock, Declaration, DragMode, Draggable, Handle, InputError, Note, Param, Params,
    Probe, Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters, values,
};
use numeric::{Integrator, Method, Random};
use physics::control::behaviour::vehicle::{BraitenbergVehicles, TRACK_WIDTH, reflect_at_walls};
use scenes_common::framing::fit_view;
use scenes_common::trail::Trail;
use std::f64::consts::{PI, TAU};

/// Half the width of the square floor, in metres.
const FLOOR_HALF_WIDTH: f64 = 2.2;
/// The vehicles start on a circle of this radius, in metres.
const START_RADIUS: f64 = 1.5;
/// They start facing the centre, give or take half of this many radians.
const START_HEADING_SPREAD: f64 = 1.4;
/// The speed in the dark of a wheel that light excites, in m/s. It keeps a vehicle from stalling.
const EXCITATORY_BASE_SPEED: f64 = 0.05;
/// A wheel that light inhibits stops at this fraction of full light.
const INHIBITORY_STOPPING_LIGHT: f64 = 0.8;
/// The number of steps that each trail shows.
const TRAIL_LENGTH: usize = 200;

/// Which wheel each sensor is wired to, and whether light speeds that wheel up or slows it down.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
enum Wiring {
    #[choice("straight", "Uncrossed, excitatory")]
    StraightExcitatory,
    #[choice("crossed", "Crossed, excitatory")]
    CrossedExcitatory,
    #[choice("straight-inhibiting", "Uncrossed, inhibitory")]
    StraightInhibitory,
    #[choice("crossed-inhibiting", "Crossed, inhibitory")]
    CrossedInhibitory,
}

parameters! {
    struct Settings {
        wiring: Wiring = Param::choice("Wiring", Wiring::CrossedExcitatory)
            .help("Which wheel each light sensor drives, and whether light speeds that wheel up or slows it down."),
        gain: f64 = Param::number("Sensor gain", 2.0, [0.0, 10.0]).notation("G", "m/s").slider(0.5, 4.0)
            .help("How much full light changes the speed of a wheel. A higher gain makes faster, sharper turns."),
        creatures: u32 = Param::count("Number of vehicles", 4, [1, 50]).notation("N", "").slider(1.0, 10.0).restarts()
            .help("How many vehicles start on a circle round the lamp. They do not sense each other."),
        lamp_x: f64 = Param::number("Horizontal lamp position", 0.0, [-FLOOR_HALF_WIDTH, FLOOR_HALF_WIDTH]).notation("x", "m")
            .help("The position of the lamp from left to right. You can also drag it in the picture."),
        lamp_y: f64 = Param::number("Vertical lamp position", 0.0, [-FLOOR_HALF_WIDTH, FLOOR_HALF_WIDTH]).notation("y", "m")
            .help("The position of the lamp from the bottom of the picture to the top."),
        dt: f64 = Param::number("Time step", 0.02, [1e-4, 0.1]).notation("h", "s").log_slider(0.005, 0.05).restarts()
            .help("The time that one Runge–Kutta 4 step covers. A longer one follows sharp turns less accurately."),
    }
}

impl Settings {
    fn lamp(&self) -> DVec2 {
        dvec2(self.lamp_x, self.lamp_y)
    }

    fn model(&self) -> BraitenbergVehicles {
        let lamp = self.lamp();
        let is_crossed =
            matches!(self.wiring, Wiring::CrossedExcitatory | Wiring::CrossedInhibitory);
        match self.wiring {
            Wiring::StraightExcitatory | Wiring::CrossedExcitatory => {
                let base_speed = EXCITATORY_BASE_SPEED;
                BraitenbergVehicles { lamp, is_crossed, base_speed, gain: self.gain }
            }
            Wiring::StraightInhibitory | Wiring::CrossedInhibitory => {
                let base_speed = INHIBITORY_STOPPING_LIGHT * self.gain;
                BraitenbergVehicles { lamp, is_crossed, base_speed, gain: -self.gain }
            }
        }
    }
}

pub struct VehiclesScene;

impl Scene for VehiclesScene {
    const ID: &str = "vehicles";
    type Settings = Settings;
    type Simulation = Vehicles;

    fn declare(settings: Settings) -> Declaration<Vehicles> {
        let probe = Probe::<Vehicles>::new;
        let title = text!("vehicles.title", "Braitenberg vehicles");
        Declaration {
            probes: vec![probe("distance", "Mean distance to the lamp", "m", |s| {
                Ok(s.mean_lamp_distance())
            })],
            stages: vec![Stage::new("floor", "Floor", 1.0, draw).draggable()],
            notes: vec![Note::new("about_wiring", explanation)],
            view: View {
                stages: vec!["floor"],
                plots: vec!["distance".into()],
                notes: vec!["about_wiring"],
                controls: vec!["gain", "wiring"],
                ..View::with_span(20.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Vehicles, InputError> {
        let mut random = Random::new(setup.seed);
        let mut state = Vec::new();
        let mut trails = Vec::new();
        for i in 0..settings.creatures {
            let slot = f64::from(i) + 0.5 * random.uniform();
            let bearing = TAU * slot / f64::from(settings.creatures);
            let position = START_RADIUS * DVec2::from_angle(bearing);
            let heading = bearing + PI + START_HEADING_SPREAD * (random.uniform() - 0.5);
            state.extend([position.x, position.y, heading]);
            trails.push(Trail::new(position, TRAIL_LENGTH));
        }

        let integrator = Integrator::new(Method::Rk4, settings.dt, &state, &[]);
        Ok(Vehicles { settings, integrator, trails })
    }
}

pub struct Vehicles {
    settings: Settings,
    integrator: Integrator,
    trails: Vec<Trail>,
}

struct VehiclePose {
    position: DVec2,
    heading: f64,
}

fn poses(integrator: &Integrator) -> impl Iterator<Item = VehiclePose> {
    let (vehicles, _) = integrator.state().as_chunks();
    vehicles.iter().map(|&[x, y, heading]| VehiclePose { position: dvec2(x, y), heading })
}

impl Vehicles {
    fn mean_lamp_distance(&self) -> f64 {
        let lamp = self.settings.lamp();
        let total: f64 = poses(&self.integrator).map(|pose| pose.position.distance(lamp)).sum();
        total / self.trails.len() as f64
    }
}

impl Simulation for Vehicles {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.integrator.step_or_pause(&mut self.settings.model())?;
        self.integrator.modify_state(&mut |_, state| {
            reflect_at_walls(state, FLOOR_HALF_WIDTH);
            true
        });

        for (trail, pose) in self.trails.iter_mut().zip(poses(&self.integrator)) {
            trail.push(pose.position);
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    fn state(&self) -> State {
        State::default()
            .with_points("positions", poses(&self.integrator).map(|pose| pose.position))
            .with_numbers("headings", poses(&self.integrator).map(|pose| pose.heading))
    }

    fn evaluations(&self) -> u64 {
        self.integrator.evaluations()
    }
}

/// The position on the floor to which a drag moves the lamp.
fn dragged_lamp(target: DVec2) -> DVec2 {
    let corner = DVec2::splat(FLOOR_HALF_WIDTH);
    // Adding zero turns −0 into 0.
    round_to_millimetres(target.clamp(-corner, corner)) + 0.0
}

impl Draggable for Vehicles {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let position = self.settings.lamp();
        (index == 0).then_some(Handle { position, radius: 0.25, mode: DragMode::Place })
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        let lamp = dragged_lamp(target);
        self.settings.lamp_x = lamp.x;
        self.settings.lamp_y = lamp.y;
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        let lamp = dragged_lamp(target);
        values([("lamp_x", lamp.x), ("lamp_y", lamp.y)])
    }
}

fn explanation(vehicles: &Vehicles) -> Text {
    match vehicles.settings.wiring {
        Wiring::StraightExcitatory => {
            text!(
                "vehicles.about_coward",
                "The wheel nearer the lamp runs faster, so the vehicle turns away."
            )
        }
        Wiring::CrossedExcitatory => {
            text!(
                "vehicles.about_aggressor",
                "The wheel farther from the lamp runs faster, so the vehicle charges at it."
            )
        }
        Wiring::StraightInhibitory => {
            text!(
                "vehicles.about_admirer",
                "Light slows the nearer wheel, so the vehicle turns to the lamp and stops."
            )
        }
        Wiring::CrossedInhibitory => {
            text!(
                "vehicles.about_explorer",
                "Light slows the farther wheel, so the vehicle lingers and then turns away."
            )
        }
    }
}

fn draw(vehicles: &Vehicles, drawing: &mut Drawing) {
    let floor = Rect::from_centre_size(DVec2::ZERO, DVec2::splat(2.0 * FLOOR_HALF_WIDTH));
    fit_view(drawing, floor, 6.0);
    drawing.polygon(floor.corners(), Style::stroke(Colour::Metal, 1.5));

    let model = vehicles.settings.model();
    draw_lamp(model.lamp, drawing);
    for trail in &vehicles.trails {
        trail.draw_fading(drawing, Colour::Run);
    }
    for pose in poses(&vehicles.integrator) {
        draw_vehicle(&model, pose, drawing);
    }
}

fn draw_lamp(lamp: DVec2, drawing: &mut Drawing) {
    let glow = Style::fill(Colour::Flame.with_opacity(0.09));
    for ring in 1..=8 {
        drawing.circles([lamp], 0.13 * f64::from(ring), glow);
    }
    drawing.circles([lamp], 0.12, Style::fill(Colour::Flame).with_stroke(Colour::Heat, 2.0));
}

fn draw_vehicle(model: &BraitenbergVehicles, pose: VehiclePose, drawing: &mut Drawing) {
    let forward = DVec2::from_angle(pose.heading);
    let at = |x: f64, y: f64| pose.position + TRACK_WIDTH * forward.rotate(dvec2(x, y));

    let body = [at(-0.9, -0.55), at(0.7, -0.55), at(0.7, 0.55), at(-0.9, 0.55)];
    drawing.polygon(body, Style::fill(Colour::Run.tint(0.6)).with_stroke(Colour::Run, 1.5));

    for side in [-1.0, 1.0] {
        let wheel = [at(-0.9, 0.72 * side), at(-0.3, 0.72 * side)];
        drawing.polyline(wheel, Style::stroke(Colour::Ink, 0.06 * drawing.camera.scale()));

        let driven_side = if model.is_crossed { -side } else { side };
        let wire = [at(0.7, 0.45 * side), at(-0.6, 0.45 * driven_side)];
        drawing.polyline(wire, Style::stroke(Colour::Ink, 1.0));
    }
    draw_eyes(drawing, [at(0.75, 0.5), at(0.75, -0.5)], 0.055, model.lamp - pose.position);
}

//! A four-sided body on a floor that tilts until the body slides or tips over.

mod handles;
mod picture;

use crate::world_status::{non_penetration, to_interruption, world_state};
use draw::{Text, figures, text};
use glam::dvec2;
use lab::{
    Clock, Declaration, InputError, Invariant, Note, Param, Plot, Probe, Progress, Reading, Scene,
    Setup, Simulation, Stage, State, StepResult, View, parameters,
};
use physics::rigid::tilting_floor::{TiltingFloor, Trapezium};
use physics::rigid::{WorldSettings, statics};

/// The smallest and the largest width or height of the body, in metres.
const SIZE_RANGE: [f64; 2] = [0.1, 1.8];
/// The largest offset of the top from the base, in metres.
const MAX_LEAN: f64 = 0.9;
/// The steepest slope of the floor, in degrees.
const MAX_TILT: f64 = 50.0;

parameters! {
    struct Settings {
        friction: f64 = Param::number("Friction coefficient", 0.7, [0.0, 10.0]).notation("μ", "").slider(0.0, 1.2)
            .help("The largest ratio of friction to normal force. A rougher floor holds the body on a steeper slope."),
        base: f64 = Param::number("Base width", 0.6, SIZE_RANGE).notation("b", "m").restarts()
            .help("The width of the side on which the body stands. A wider base is harder to tip over."),
        height: f64 = Param::number("Height", 1.2, SIZE_RANGE).notation("H", "m").restarts()
            .help("The distance from the base to the top. A taller body has a higher centre of mass."),
        top: f64 = Param::number("Top width", 0.6, SIZE_RANGE).notation("a", "m").restarts()
            .help("The width of the upper side. A wider top raises the centre of mass."),
        lean: f64 = Param::number("Top offset", 0.0, [-MAX_LEAN, MAX_LEAN]).notation("s", "m").restarts()
            .help("How far the top is shifted from above the base. Positive values lean the body downhill."),
        ballast: f64 = Param::number("Ballast mass", 0.0, [0.0, 100.0]).notation("m", "kg").slider(0.0, 4.0).restarts()
            .help("An extra mass that is fixed inside the body. A heavier one draws the centre of mass toward itself."),
        ballast_across: f64 = Param::number("Ballast position", 0.5, [0.0, 1.0]).notation("u", "").restarts()
            .help("Where the ballast sits across the body, from 0 at the left side to 1 at the right."),
        ballast_up: f64 = Param::number("Ballast height", 0.1, [0.0, 1.0]).notation("w", "").restarts()
            .help("How high the ballast sits in the body, from 0 at the base to 1 at the top."),
        tilt: f64 = Param::number("Final slope", 45.0, [0.0, MAX_TILT]).notation("θ", "°")
            .help("The angle at which the floor stops tilting. It turns toward that angle at 0.1 rad/s."),
        gravity: f64 = Param::number("Gravity", 9.81, [1.0, 100.0]).notation("g", "m/s²").slider(1.0, 20.0)
            .help("The acceleration of free fall. It scales the weight and the friction alike."),
        dt: f64 = Param::number("Time step", 0.004, [1e-6, 0.1]).notation("h", "s").log_slider(0.001, 0.02).restarts()
            .help("The time that one step of the contact solver covers. A shorter one finds the onset of motion more exactly."),
    }
}

impl Settings {
    fn shape(&self) -> Trapezium {
        Trapezium {
            base: self.base,
            top: self.top,
            height: self.height,
            lean: self.lean,
            ballast_mass: self.ballast,
            ballast_fractions: dvec2(self.ballast_across, self.ballast_up),
        }
    }

    fn world_settings(&self) -> WorldSettings {
        WorldSettings::for_statics(self.gravity, self.friction)
    }
}

pub struct BalanceScene;

impl Scene for BalanceScene {
    const ID: &str = "balance";
    type Settings = Settings;
    type Simulation = BodyOnSlope;

    fn declare(settings: Settings) -> Declaration<BodyOnSlope> {
        let clock = Clock { sample_every: 5, ..Clock::seconds(settings.dt) };
        let axes = [
            (text!("balance.axis.friction", "Friction coefficient"), ""),
            (text!("balance.axis.slope", "Slope"), "°"),
        ];
        Declaration {
            probes: probes(),
            plots: vec![Plot::diagram("fates", "Stability diagram", axes, picture::stability_map)],
            stages: vec![Stage::new("floor", "Tilting floor", 1.3, picture::draw).draggable()],
            notes: vec![Note::new("about_balance", explanation)],
            view: View {
                stages: vec!["floor"],
                plots: vec!["fates".into()],
                readouts: vec!["slope", "gave_way"],
                notes: vec!["about_balance"],
                controls: vec!["friction", "base", "height"],
                ..View::with_span(10.0)
            },
            ..Declaration::new(text!("balance.title", "Slide or tip"), clock)
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<BodyOnSlope>> {
        vec![non_penetration(|s: &BodyOnSlope| Ok(s.model.world.max_penetration()))]
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<BodyOnSlope, InputError> {
        let model = TiltingFloor::new(&settings.shape(), 0.0, settings.world_settings());
        Ok(BodyOnSlope { settings, model, is_held: false })
    }
}

pub struct BodyOnSlope {
    settings: Settings,
    model: TiltingFloor,
    /// Whether the user is reshaping the body. Nothing moves until it is released.
    is_held: bool,
}

impl Simulation for BodyOnSlope {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        if !self.is_held {
            let target_slope = self.settings.tilt.to_radians();
            self.model.step(target_slope, self.settings.dt).map_err(to_interruption)?;
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.model.world.settings = settings.world_settings();
    }

    fn state(&self) -> State {
        world_state(&self.model.world)
    }
}

fn probes() -> Vec<Probe<BodyOnSlope>> {
    let probe = Probe::<BodyOnSlope>::new;
    vec![
        probe("slope", "Slope", "°", |s| Ok(s.model.slope().to_degrees())),
        probe("gave_way", "Slope at onset of motion", "°", onset_slope),
        probe("turned", "Rotation on the floor", "°", |s| {
            Ok((-s.model.body().angle - s.model.slope()).to_degrees())
        }),
        probe("centre_height", "Centre-of-mass height", "m", |s| {
            Ok(s.settings.shape().mass_properties().centre.y)
        }),
        probe("centre_inside", "Centre of mass to lower edge", "m", |s| {
            Ok(s.settings.shape().distance_to_edge())
        }),
        probe("energy", "Total energy", "J", |s| Ok(s.model.world.energy())),
    ]
}

fn onset_slope(simulation: &BodyOnSlope) -> Reading {
    let onset = simulation.model.onset.ok_or_else(|| text!("balance.standing", "not yet"))?;
    Ok(onset.slope.to_degrees())
}

fn explanation(simulation: &BodyOnSlope) -> Text {
    let shape = simulation.settings.shape();
    if shape.mass_properties().centre.x.abs() > shape.base / 2.0 {
        return text!(
            "balance.about_overhung",
            "The centre of mass is not over the base, so the body cannot stand even on a level floor."
        );
    }

    let in_degrees = |angle: f64| figures::fixed(angle.to_degrees(), 3);
    let tipping_angle = in_degrees(shape.tipping_angle());
    let friction_angle = in_degrees(statics::friction_angle(simulation.settings.friction));
    match simulation.model.onset {
        None => text!(
            "balance.about_standing",
            "The plumb line falls inside the base until {tips}°, and friction can hold until {slides}°.",
            tips = tipping_angle,
            slides = friction_angle
        ),
        Some(onset) if onset.has_tipped => text!(
            "balance.about_tipped",
            "The body tipped at {slope}°, when the plumb line left its base. Friction would have held until {slides}°.",
            slope = in_degrees(onset.slope),
            slides = friction_angle
        ),
        Some(onset) => text!(
            "balance.about_slid",
            "The body slid at {slope}°, when tan θ exceeded μ. It would not have tipped until {tips}°.",
            slope = in_degrees(onset.slope),
            tips = tipping_angle
        ),
    }
}

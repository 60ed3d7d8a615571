//! The scene `pendulum`: a simple pendulum, whose period is known, or a double one, which is chaotic.
//!
//! The model is [`physics::pendulum`].

mod picture;
mod readings;
mod simulation;

use draw::text;
use lab::{
    Clock, Declaration, InputError, Invariant, Note, Param, Scene, SceneSettings, Setup, Stage,
    View, parameters,
};
use numeric::Method;
use scenes_common::method;
use simulation::SwingingPendulum;

parameters! {
    struct Settings {
        angle0: f64 = Param::number("Initial angle", 60.0, [-180.0, 180.0]).notation("θ₀", "°").restarts()
            .help("The angle from straight down at which the upper rod is released. You can also drag its bob."),
        lower_angle0: f64 = Param::number("Initial lower angle", 60.0, [-180.0, 180.0]).notation("φ₀", "°").restarts()
            .help("The angle from straight down at which the second rod is released, if there is one."),
        rods: u32 = Param::count("Number of rods", 1, [1, 2]).notation("n", "").restarts()
            .help("One rod makes a simple pendulum. Two make a double pendulum, which can be chaotic."),
        length: f64 = Param::number("Rod length", 1.0, [1e-3, 1e3]).notation("L", "m").log_slider(0.2, 5.0).restarts()
            .help("The distance from each pivot to its bob. The period grows as the square root of the length."),
        gravity: f64 = Param::number("Gravity", 9.81, [1e-3, 1e3]).notation("g", "m/s²").slider(1.0, 25.0).restarts()
            .help("The downward acceleration of free fall. Raising it makes the pendulum oscillate faster."),
        integrator: Method = Param::choice("Integrator", Method::Rk4).restarts()
            .help(method::INTEGRATOR_HELP),
        dt: f64 = Param::number("Time step", 0.005, [1e-9, 1e3]).notation("h", "s").log_slider(0.0005, 0.2).restarts()
            .help(method::TIME_STEP_HELP),
    }
}

pub struct PendulumScene;

impl Scene for PendulumScene {
    const ID: &str = "pendulum";

    type Settings = Settings;
    type Simulation = SwingingPendulum;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<SwingingPendulum> {
        let title = text!("pendulum.title", "A pendulum");
        method::with_diagnostics(Declaration {
            probes: readings::probes(),
            plots: readings::plots(),
            stages: vec![Stage::new("pendulum", "Pendulum", 1.0, picture::draw).draggable()],
            notes: vec![Note::new("about_swing", readings::about_motion)],
            view: View {
                stages: vec!["pendulum"],
                plots: vec!["angle".into(), "periods".into()],
                readouts: vec!["period"],
                notes: vec!["about_swing"],
                controls: vec!["angle0", "length", "gravity"],
                ..View::with_span(10.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.dt))
        })
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<SwingingPendulum>> {
        vec![Invariant::conserved("energy").energy_tolerance("energy")]
    }

    fn start(settings: Settings, setup: &Setup) -> Result<SwingingPendulum, InputError> {
        Ok(SwingingPendulum::new(settings, method::integrator_config(setup.params)?))
    }
}

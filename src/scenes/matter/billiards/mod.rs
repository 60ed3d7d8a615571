//! The scene `billiards`: a gas of hard discs under a piston, whose pressure is measured from its
//! collisions with the walls.
//!
//! The model is [`physics::hard_discs`].

mod picture;
mod readings;
mod simulation;

use crate::{units, vessel};
use draw::text;
use lab::{
    Clock, Declaration, InputError, Invariant, Note, Param, Params, Probe, Protocol,
    ResourceEstimate, Scene, Setup, Stage, State, View, parameters,
};
use numeric::Random;
use physics::hard_discs::gas::{HardDiscGas, InitialSpeeds, MAX_PACKING_FRACTION, PRESSURE_WINDOW};
use simulation::DiscsInBox;

parameters! {
    struct Settings {
        packing: f64 = Param::number("Packing fraction", 0.1, [1e-3, MAX_PACKING_FRACTION]).notation("η", "").slider(0.01, 0.6).restarts()
            .help("The fraction of the box that the discs cover. Crowding raises the pressure above an ideal gas's."),
        start_temperature: f64 = Param::number("Initial temperature", 1.0, [0.0, 100.0]).notation("T", "ε/k").slider(0.1, 4.0).restarts()
            .help("The mean kinetic energy of a disc at the start. Hotter discs hit the walls harder and more often."),
        discs: u32 = Param::count("Number of discs", 600, [1, 10_000]).notation("N", "").log_slider(50.0, 3000.0).restarts()
            .help("The box grows with the number, at the same packing fraction. More discs give less noise."),
        start_speeds: InitialSpeeds = Param::choice("Initial speeds", InitialSpeeds::Equal).restarts()
            .help("How the kinetic energy is shared among the discs before the first collision."),
        piston_height: f64 = vessel::piston_height_parameter(),
        piston_speed: f64 = vessel::piston_speed_parameter(),
        settle_time: f64 = Param::number("Equilibration time", 30.0, [0.0, 1e5]).notation("t₀", "τ").log_slider(10.0, 1000.0).heading(text!("matter.group.measuring", "Measurement"))
            .help("How long Measure waits for a steady state before it begins to average."),
        measure_time: f64 = Param::number("Averaging time", 600.0, [0.01, 1e5]).notation("Δt", "τ").log_slider(100.0, 5000.0)
            .help("How long Measure averages. Four times as long halves the statistical uncertainty."),
        dt: f64 = Param::number("Sampling interval", 0.1, [1e-3, 1.0]).notation("h", "τ").log_slider(0.01, 0.2).restarts()
            .help("The time between pictures of the gas. Each collision is solved exactly, whatever this is."),
    }
}

pub struct BilliardsScene;

impl Scene for BilliardsScene {
    const ID: &str = "billiards";

    type Settings = Settings;
    type Simulation = DiscsInBox;

    fn declare(settings: Settings) -> Declaration<DiscsInBox> {
        let clock = Clock { unit: "τ", pace: 6.0, ..Clock::seconds(settings.dt) };
        Declaration {
            probes: readings::probes(),
            plots: readings::plots(),
            stages: vec![
                Stage::new("speed", "Discs by speed", 1.1, picture::draw_by_speed).draggable(),
                Stage::new("box", "Discs", 1.1, picture::draw_in_one_colour).draggable(),
            ],
            notes: vec![
                Note::new("about_speeds", readings::about_speeds),
                Note::new("about_pressure", readings::about_pressure),
            ],
            units: units::reduced_and_argon(),
            protocol: Some(Protocol {
                settling_time: settings.settle_time,
                duration: settings.measure_time,
                probes: vec!["covered", "compressibility", "pressure", "temperature"],
                averaging_windows: vec![
                    ("pressure", PRESSURE_WINDOW),
                    ("compressibility", PRESSURE_WINDOW),
                ],
                overrides: Params::new(),
                classify: None,
            }),
            view: View {
                stages: vec!["speed"],
                plots: vec!["speeds".into(), "gas_law".into()],
                readouts: vec!["collisions_each"],
                notes: vec!["about_speeds"],
                controls: vec!["packing", "start_temperature", "start_speeds"],
                units: Some("reduced"),
                ..View::with_span(60.0)
            },
            ..Declaration::new(text!("billiards.title", "A gas of hard discs"), clock)
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<DiscsInBox>> {
        /// Each collision is solved exactly, so only rounding may change the energy.
        const RELATIVE_TOLERANCE: f64 = 1e-6;

        let label = "Energy minus piston work";
        let balance = Probe::new("energy_balance", label, "ε", readings::energy_balance);
        vec![Invariant::conserved(balance).relative_tolerance(RELATIVE_TOLERANCE, "temperature")]
    }

    fn resources(settings: Settings, _state: Option<&State>) -> ResourceEstimate {
        /// A disc's collisions in unit time are about this many times η √T.
        const COLLISION_RATE: f64 = 50.0;
        /// A step with more collisions than this for each disc fails.
        const MAX_COLLISIONS: f64 = 300.0;
        const SECONDS_PER_COLLISION: f64 = 1.3e-6;

        let collisions =
            COLLISION_RATE * settings.packing * settings.start_temperature.sqrt() * settings.dt;
        let per_disc = ResourceEstimate {
            start_seconds: 4e-7,
            step_seconds: SECONDS_PER_COLLISION * collisions.min(MAX_COLLISIONS),
            bytes: 500.0,
        };
        per_disc.times(settings.discs)
    }

    fn start(settings: Settings, setup: &Setup) -> Result<DiscsInBox, InputError> {
        let mut random = Random::new(setup.seed);
        let count = settings.discs as usize;
        let velocities =
            settings.start_speeds.sample(count, settings.start_temperature, &mut random);
        let Some(gas) = HardDiscGas::on_lattice(settings.packing, &velocities) else {
            let cause = text!(
                "billiards.overlap",
                "so few discs cannot cover this much without overlapping. Add some, or cover less."
            );
            return Err(InputError::new("packing", cause));
        };
        Ok(DiscsInBox { settings, gas })
    }
}

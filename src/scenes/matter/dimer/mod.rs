//! The scene `dimer`: two atoms, and the potential well between them.
//!
//! The model is [`physics::atoms::dimer`].

mod picture;
mod readings;
mod simulation;

use crate::{checked_exponents, units};
use draw::{Colour, text};
use lab::{
    Choice, Clock, Declaration, InputError, Invariant, Line, Note, Param, Plot, Scene,
    SceneSettings, Setup, Stage, View, parameters,
};
use numeric::{Integrator, Method};
use physics::atoms::dimer::Dimer;
use physics::atoms::potential::MiePotential;
use scenes_common::method;
use simulation::AtomPair;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum ForceLaw {
    #[choice("atoms", "Pair potential")]
    Mie,
    #[choice("spring", "Fitted spring")]
    Harmonic,
}

parameters! {
    struct Settings {
        r0: f64 = Param::number("Initial distance", 1.4, [0.5, 100.0]).notation("r₀", "σ").slider(0.95, 3.0).restarts()
            .help("How far apart the centres of the atoms are when they are released. You can also drag one."),
        v0: f64 = Param::number("Initial velocity", 0.0, [-100.0, 100.0]).notation("v₀", "σ/τ").slider(-8.0, 8.0).restarts()
            .help("How fast the atoms move apart when they are released. A negative value throws them together."),
        law: ForceLaw = Param::choice("Force law", ForceLaw::Mie).restarts()
            .help("The potential of real atoms, or a spring with the same curvature at the bottom of the well."),
        repulsion: u32 = Param::count("Repulsion exponent", 12, [4, 48]).notation("m", "").slider(8.0, 48.0).restarts()
            .help("The power of 1/r in the repulsive energy. Raising it makes the atoms harder."),
        attraction: u32 = Param::count("Attraction exponent", 6, [3, 47]).notation("n", "").slider(3.0, 7.0).restarts()
            .help("The power of 1/r in the attractive energy. Raising it shortens the range of the attraction."),
        integrator: Method = Param::choice("Integrator", Method::Verlet).restarts()
            .help(method::INTEGRATOR_HELP),
        dt: f64 = Param::number("Time step", 0.001, [1e-7, 1.0]).notation("h", "τ").log_slider(0.0002, 0.05).restarts()
            .help(method::TIME_STEP_HELP),
    }
}

pub struct DimerScene;

impl Scene for DimerScene {
    const ID: &str = "dimer";

    type Settings = Settings;
    type Simulation = AtomPair;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<AtomPair> {
        let clock = Clock { unit: "τ", pace: 0.4, ..Clock::seconds(settings.dt) };
        let energies = [
            Line::against_time("energy", Colour::Run),
            Line::against_time("kinetic", Colour::Motion),
            Line::against_time("potential", Colour::Force),
        ];
        let phase_portrait = [Line { x: "r", y: "v", colour: Colour::Run }];
        method::with_diagnostics(Declaration {
            probes: readings::probes(),
            plots: vec![
                Plot::lines("ledger", "Energy ledger", energies),
                Plot::lines("phase", "Phase portrait", phase_portrait),
            ],
            stages: vec![
                Stage::new("well", "Atoms and potential well", 1.1, picture::draw).draggable(),
            ],
            notes: vec![Note::new("about_motion", readings::about_motion)],
            units: units::reduced_and_argon(),
            view: View {
                stages: vec!["well"],
                plots: vec!["r".into(), "ledger".into()],
                readouts: vec!["energy"],
                notes: vec!["about_motion"],
                controls: vec!["r0", "v0", "law"],
                units: Some("reduced"),
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("dimer.title", "Two atoms"), clock)
        })
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<AtomPair>> {
        vec![Invariant::conserved("energy").energy_tolerance("kinetic")]
    }

    fn start(settings: Settings, setup: &Setup) -> Result<AtomPair, InputError> {
        let exponents = checked_exponents(settings.repulsion, settings.attraction)?;
        let model = Dimer {
            potential: MiePotential::new(exponents, 1.0, 1.0),
            is_harmonic: settings.law == ForceLaw::Harmonic,
        };
        let config = method::integrator_config(setup.params)?;
        let integrator = Integrator::new(config, settings.dt, &[settings.r0], &[settings.v0]);
        Ok(AtomPair::new(model, integrator))
    }
}

//! One rod of 1 m, as a loaded cantilever or as a hanging chain, beside the exact curve of each.

mod picture;
mod readings;
mod settings;
mod simulation;

use crate::diagnostics::{inextensibility, solver_note};
use draw::text;
use lab::{Clock, Declaration, InputError, Invariant, Note, Scene, Setup, Stage, View};
use settings::Settings;
use simulation::Rod;

pub struct RodScene;

impl Scene for RodScene {
    const ID: &str = "rod";

    type Settings = Settings;
    type Simulation = Rod;

    fn declare(settings: Settings) -> Declaration<Rod> {
        Declaration {
            probes: readings::probes(),
            plots: vec![readings::deflection_plot()],
            stages: vec![Stage::new("rod", "Rod", 1.35, picture::draw).draggable()],
            notes: vec![Note::new("about_rod", readings::explanation), solver_note()],
            view: View {
                stages: vec!["rod"],
                plots: vec!["by_load".into()],
                readouts: vec!["tip_deflection"],
                notes: vec!["about_rod"],
                controls: vec!["load", "nodes", "drag"],
                ..View::with_span(6.0)
            },
            ..Declaration::new(text!("rod.title", "Rope and beam"), Clock::seconds(settings.dt))
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<Rod>> {
        vec![inextensibility(|s: &Rod| Ok(s.rods.max_strain(&s.body.x)))]
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Rod, InputError> {
        Ok(Rod::new(settings))
    }
}

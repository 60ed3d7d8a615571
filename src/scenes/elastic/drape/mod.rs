//! Cloth in contact: held by its corners, dropped on a ball or a table, or sewn into a skirt.

mod dress_form;
mod picture;
mod readings;
mod settings;
mod simulation;
mod skirt;

use crate::diagnostics::solver_note;
use draw::{Orbit, text};
use lab::{Clock, Declaration, InputError, Invariant, Note, Scene, Setup, Stage, View};
use settings::Settings;
use simulation::Drape;

/// A result is suspect if a thread's strain exceeds this.
const MAX_STRAIN: f64 = 0.15;
/// A result is suspect if a node sinks deeper than this into an obstacle's clearance, in
/// millimetres.
const MAX_PENETRATION: f64 = 20.0;

pub struct DrapeScene;

impl Scene for DrapeScene {
    const ID: &str = "drape";

    type Settings = Settings;
    type Simulation = Drape;

    fn declare(settings: Settings) -> Declaration<Drape> {
        let clock = Clock { pace: 0.35, ..Clock::seconds(settings.dt) };
        Declaration {
            probes: readings::probes(),
            stages: vec![
                Stage::new("cloth", "Cloth", 1.05, picture::draw_cloth).draggable().in_3d(),
                Stage::new("strain", "Strain", 1.05, picture::draw_strain).draggable().in_3d(),
            ],
            notes: vec![Note::new("about_drape", readings::explanation), solver_note()],
            view: View {
                stages: vec!["cloth"],
                plots: vec!["support".into()],
                readouts: vec!["touching"],
                notes: vec!["about_drape"],
                controls: vec!["fabric", "friction", "offset"],
                orbit: Some(Orbit { azimuth: -62.0, elevation: 18.0, zoom: 1.0 }),
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("drape.title", "Draping and sewing"), clock)
        }
    }

    fn invariants(settings: Settings) -> Vec<Invariant<Drape>> {
        // Weil's geometric drape does not preserve lengths.
        if settings.is_geometric() {
            return Vec::new();
        }
        vec![
            Invariant::bounded("strain", MAX_STRAIN),
            Invariant::bounded("penetration", MAX_PENETRATION),
        ]
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Drape, InputError> {
        Ok(Drape::new(settings))
    }
}

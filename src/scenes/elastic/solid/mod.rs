//! A planar solid of finite elements or of springs, which is pulled, bent, rotated, cut or
//! squeezed.

mod picture;
mod readings;
mod rig;
mod settings;
mod simulation;

use crate::diagnostics::solver_note;
use draw::text;
use lab::{Clock, Declaration, InputError, Invariant, Note, Scene, Setup, Stage, View};
use settings::Settings;
use simulation::Specimen;

pub struct SolidScene;

impl Scene for SolidScene {
    const ID: &str = "solid";

    type Settings = Settings;
    type Simulation = Specimen;

    fn declare(settings: Settings) -> Declaration<Specimen> {
        let size = picture::visible_region(settings.setup).size();
        let aspect = size.x / size.y;
        Declaration {
            probes: readings::probes(),
            stages: vec![
                Stage::new("stress", "Von Mises stress", aspect, picture::draw_von_mises_stress)
                    .draggable(),
                Stage::new("tension", "Normal stress", aspect, picture::draw_normal_stress)
                    .draggable(),
                Stage::new("mesh", "Mesh", aspect, picture::draw_mesh).draggable(),
            ],
            notes: vec![Note::new("about_solid", readings::explanation), solver_note()],
            view: View {
                stages: vec!["stress"],
                plots: vec!["pull".into()],
                readouts: vec!["modulus", "narrowing"],
                notes: vec!["about_solid"],
                controls: vec!["strain", "poisson", "youngs"],
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("solid.title", "A solid"), Clock::seconds(settings.dt))
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<Specimen>> {
        vec![Invariant::bounded("inverted", 0.0)]
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Specimen, InputError> {
        Ok(Specimen::new(settings))
    }
}

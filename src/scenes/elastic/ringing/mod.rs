//! A vibrating bar, as a full finite element model or as a rigid frame that carries a few modes.

mod picture;
mod settings;
mod simulation;

use crate::diagnostics::{convergence_warning, solver_note, solver_probes};
use draw::{Text, figures, text};
use lab::{Clock, Declaration, InputError, Note, Probe, Scene, Setup, Stage, View};
use settings::{Model, Mounting, Settings};
use simulation::VibratingBar;

pub struct RingingScene;

impl Scene for RingingScene {
    const ID: &str = "ringing";

    type Settings = Settings;
    type Simulation = VibratingBar;

    fn declare(settings: Settings) -> Declaration<VibratingBar> {
        let probe = Probe::<VibratingBar>::new;
        let mut probes = vec![
            probe("bend", "Deflection", "m", |s| Ok(s.deflection())),
            probe("frequency", "Frequency", "Hz", |s| Ok(s.frequency)),
            probe("beam_frequency", "Fundamental, beam theory", "Hz", |s| {
                Ok(s.settings.beam_frequency())
            }),
            probe("unknowns", "Degrees of freedom", "", |s| Ok(s.degrees_of_freedom() as f64))
                .integer(),
        ];
        probes.extend(solver_probes());

        let aspect = if settings.setup == Mounting::Free { 1.0 } else { 2.2 };
        let clock = Clock { pace: 0.3, ..Clock::seconds(settings.dt) };
        Declaration {
            probes,
            stages: vec![Stage::new("bar", "Normal stress", aspect, picture::draw).draggable()],
            notes: vec![Note::new("about_ringing", explanation), solver_note()],
            view: View {
                stages: vec!["bar"],
                plots: vec!["bend".into()],
                readouts: vec!["frequency"],
                notes: vec!["about_ringing"],
                controls: vec!["mode", "length", "youngs"],
                ..View::with_span(3.0)
            },
            ..Declaration::new(text!("ringing.title", "A ringing bar"), clock)
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<VibratingBar, InputError> {
        Ok(VibratingBar::new(settings))
    }
}

fn explanation(bar: &VibratingBar) -> Text {
    if let Some(warning) = convergence_warning(bar) {
        return warning;
    }
    match (bar.settings.model, bar.settings.setup) {
        (Model::Modal, _) => text!(
            "ringing.about_modal",
            "The reduced model has {count} degrees of freedom, and each mode is an independent oscillator.",
            count = bar.degrees_of_freedom()
        ),
        (Model::Full, Mounting::Free) => text!(
            "ringing.about_full",
            "The full model has {count} degrees of freedom, which every step must solve for together.",
            count = bar.degrees_of_freedom()
        ),
        (Model::Full, Mounting::Clamped) => text!(
            "ringing.about_mode",
            "In a normal mode the bar keeps one shape, and every part of it oscillates at {frequency} Hz.",
            frequency = figures::rounded(bar.frequency, 3)
        ),
    }
}

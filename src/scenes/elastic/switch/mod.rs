//! A micro-machined plate, beam or membrane, which a voltage pulls toward an electrode until it
//! snaps down.
//!
//! Lengths are in µm, times in µs, masses in ng and forces in µN. So a stiffness is in N/m, and a
//! stress is in MPa.

mod devices;
mod picture;
mod readings;
mod settings;
mod simulation;

use crate::diagnostics::solver_note;
use draw::{Orbit, text};
use lab::{
    Clock, Declaration, InputError, Note, ResourceEstimate, Scene, Setup, Stage, State, View,
};
use settings::{DeviceKind, Settings};
use simulation::Switch;

/// The scene plays at this many steps in each second of real time, whatever the size of a step.
const STEPS_PER_SECOND: f64 = 60.0;

pub struct SwitchScene;

impl Scene for SwitchScene {
    const ID: &str = "switch";

    type Settings = Settings;
    type Simulation = Switch;

    fn declare(settings: Settings) -> Declaration<Switch> {
        let pace = STEPS_PER_SECOND * settings.dt;
        let clock = Clock { unit: "µs", pace, ..Clock::seconds(settings.dt) };
        Declaration {
            probes: readings::probes(),
            plots: vec![readings::hysteresis_plot()],
            stages: vec![Stage::new("device", "Device", 1.2, picture::draw).draggable().in_3d()],
            notes: vec![Note::new("about_switch", readings::explanation), solver_note()],
            view: View {
                stages: vec!["device"],
                plots: vec!["hysteresis".into()],
                readouts: vec!["applied", "travel"],
                notes: vec!["about_switch"],
                controls: vec!["voltage", "stiffness", "gap"],
                orbit: Some(Orbit { azimuth: -70.0, elevation: 14.0, zoom: 1.0 }),
                ..View::with_span(8000.0)
            },
            ..Declaration::new(text!("switch.title", "A switch that snaps"), clock)
        }
    }

    fn resources(settings: Settings, _state: Option<&State>) -> ResourceEstimate {
        if settings.setup != DeviceKind::Membrane {
            return ResourceEstimate::default();
        }
        // A step cannot pause. The estimate is for one that uses all of its Newton iterations, as a
        // thin membrane under a high pressure does.
        let per_node = ResourceEstimate { start_seconds: 2e-5, step_seconds: 1e-3, bytes: 1e4 };
        let rings = settings.rings + 1;
        per_node.times(1 + 3 * rings * (rings + 1))
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Switch, InputError> {
        Ok(Switch::new(settings))
    }
}

//! The scene `ball`: a thrown ball, integrated step by step beside its exact parabola.
//!
//! The model is [`physics::ball`].

mod cost;
mod picture;
mod readings;
mod settings;
mod simulation;

use draw::{Colour, text};
use lab::{
    Clock, Declaration, InputError, Invariant, Line, Note, Plot, ResourceEstimate, Scene, Setup,
    Stage, State, View,
};
use scenes_common::method;
use settings::Settings;
use simulation::ThrownBall;

pub struct BallScene;

impl Scene for BallScene {
    const ID: &str = "ball";

    type Settings = Settings;
    type Simulation = ThrownBall;

    fn declare(settings: Settings) -> Declaration<ThrownBall> {
        let title = text!("ball.title", "A thrown ball");
        let heights =
            [Line::against_time("y", Colour::Run), Line::against_time("y_exact", Colour::Quiet)];
        method::with_diagnostics(Declaration {
            probes: readings::probes(),
            plots: vec![Plot::lines("height", "Computed and exact height", heights)],
            stages: vec![Stage::new("field", "Trajectory", 2.4, picture::draw).draggable()],
            notes: vec![Note::new("about_flight", readings::about_flight)],
            view: View {
                stages: vec!["field"],
                plots: vec!["height".into(), "energy".into()],
                readouts: vec!["x", "y"],
                notes: vec!["about_flight"],
                controls: vec!["vx0", "vy0", "restitution"],
                ..View::with_span(6.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.throw.dt))
        })
    }

    fn invariants(settings: Settings) -> Vec<Invariant<ThrownBall>> {
        let wind_does_work = settings.throw.wind != 0.0 && settings.throw.drag > 0.0;
        if wind_does_work {
            return Vec::new();
        }
        vec![Invariant::non_increasing("energy").energy_tolerance("energy")]
    }

    fn resources(settings: Settings, _state: Option<&State>) -> ResourceEstimate {
        let step_seconds = cost::contact_search_seconds(&settings);
        ResourceEstimate { step_seconds, ..ResourceEstimate::default() }
    }

    fn start(settings: Settings, setup: &Setup) -> Result<ThrownBall, InputError> {
        Ok(ThrownBall::new(settings.throw, method::integrator_config(setup.params)?))
    }
}

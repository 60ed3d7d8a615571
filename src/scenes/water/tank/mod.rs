//! Water in a tank, as SPH particles or as a level set on a grid. The set-ups are a dam break, a
//! still tank, a tap that fills a glass, and sloshing.

mod carriage;
mod close_up;
mod foam;
mod geometry;
mod model;
mod picture;
mod plots;
mod readings;
mod settings;
mod simulation;
mod surface;

use crate::step_limits;
use draw::text;
use lab::{Clock, Declaration, InputError, Invariant, Note, Param, ResourceEstimate};
use lab::{Scene, SceneSettings, Setup, Stage, State, View};
use model::WaterModel;
use numeric::Method;
use physics::water::sph::NeighbourSearch;
use scenes_common::method;
use settings::{Discretisation, Scenario, Settings};
use simulation::WaterTank;
use std::f64::consts::PI;

/// A search of all pairs takes O(N²) time, and cannot pause.
const MAX_PARTICLES_FOR_ALL_PAIRS: u32 = 10_000;

pub struct WaterScene;

impl Scene for WaterScene {
    const ID: &str = "water";

    type Settings = Settings;
    type Simulation = WaterTank;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<WaterTank> {
        let visible_size = picture::visible_region(&settings).size();
        let aspect = visible_size.x / visible_size.y;
        let stage = |id, label, draw| Stage::<WaterTank>::new(id, label, aspect, draw).draggable();
        Declaration {
            probes: readings::probes(),
            plots: plots::all(),
            stages: vec![
                stage("surface", "Water", picture::draw_surface),
                stage("dots", "Speed", picture::draw_speed),
                stage("pressure", "Pressure", picture::draw_pressure),
                stage("vorticity", "Vorticity", picture::draw_vorticity),
                stage("neighbours", "Neighbours", close_up::draw_neighbours),
            ],
            notes: vec![
                Note::new("about_water", readings::explanation),
                Note::new("about_step", |s| {
                    step_limits::explain(s.step_limit(), s.substep_length())
                }),
                Note::new("about_particle", close_up::about_particle),
            ],
            view: View {
                stages: vec!["surface"],
                plots: vec!["dam_break".into()],
                readouts: vec!["front"],
                notes: vec!["about_water"],
                controls: vec!["particles", "viscosity", "stage"],
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("water.title", "Water in a tank"), clock(&settings))
        }
    }

    fn invariants(settings: Settings) -> Vec<Invariant<WaterTank>> {
        // Particles are weakly compressible, and lose a little more volume to spray.
        let max_percent = if settings.method == Discretisation::LevelSet { 2.0 } else { 5.0 };
        vec![Invariant::bounded("volume_error", max_percent)]
    }

    fn resources(settings: Settings, _state: Option<&State>) -> ResourceEstimate {
        match settings.method {
            Discretisation::LevelSet => {
                ResourceEstimate { start_seconds: 1.3e-5, step_seconds: 8e-6, bytes: 3e3 }
                    .times(settings.cells.pow(2))
            }
            Discretisation::Particles => {
                resources_per_particle(&settings).times(settings.particles)
            }
        }
    }

    fn start(settings: Settings, setup: &Setup) -> Result<WaterTank, InputError> {
        let model = match settings.method {
            Discretisation::LevelSet => WaterModel::level_set(&settings),
            Discretisation::Particles => {
                check_particle_count(&settings)?;
                WaterModel::sph(&settings, method::integrator_config(setup.params)?)
            }
        };
        Ok(WaterTank::new(settings, model))
    }
}

/// A tank of any size is played and sampled at the same rate, in units of its own time scale.
fn clock(settings: &Settings) -> Clock {
    let time_scales_per_second = if settings.setup == Scenario::Slosh { 4.5 } else { 1.6 };
    let sample_interval = 0.05 * settings.time_scale();
    Clock {
        pace: time_scales_per_second * settings.time_scale(),
        sample_every: (sample_interval / settings.dt).clamp(1.0, 1000.0) as u32,
        ..Clock::seconds(settings.dt)
    }
}

fn resources_per_particle(settings: &Settings) -> ResourceEstimate {
    let neighbours = PI * settings.reach * settings.reach;
    let seconds_per_evaluation = match settings.search {
        NeighbourSearch::Tuned => 2e-8 * neighbours,
        NeighbourSearch::Grid | NeighbourSearch::Quadtree => 1e-7 * neighbours,
        NeighbourSearch::AllPairs => 2e-9 * f64::from(settings.particles),
    };
    let evaluations = if settings.integrator == Method::SymplecticEuler { 1.0 } else { 4.0 };
    let bytes_per_neighbour = if settings.search == NeighbourSearch::Tuned { 16.0 } else { 100.0 };
    ResourceEstimate {
        start_seconds: 1e-6,
        step_seconds: evaluations * seconds_per_evaluation,
        bytes: bytes_per_neighbour * neighbours,
    }
}

fn check_particle_count(settings: &Settings) -> Result<(), InputError> {
    let is_all_pairs = settings.search == NeighbourSearch::AllPairs;
    if is_all_pairs && settings.particles > MAX_PARTICLES_FOR_ALL_PAIRS {
        let cause = text!(
            "water.too_many_for_all_pairs",
            "a search of all pairs takes at most {most}. Choose the grid or the quadtree.",
            most = MAX_PARTICLES_FOR_ALL_PAIRS as usize
        );
        return Err(InputError::new("particles", cause));
    }
    Ok(())
}

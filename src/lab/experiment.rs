//! An experiment is data: a scene, its parameters, a seed, and runs that override parameters.

use super::{Measurement, Params, Scene, State};
use crate::draw::{Text, text};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

pub const MOST_RUNS: usize = 6;
pub const MOST_EVENTS: usize = 100_000;
/// The limits of a number in a state or a drag.
pub const COORDINATES: [f64; 2] = [-1e9, 1e9];

/// Checked and resolved: `params` has a valid value for every parameter of the scene.
#[derive(Clone)]
pub struct Experiment {
    pub scene: &'static dyn Scene,
    pub seed: u32,
    pub params: Params,
    /// At least one.
    pub runs: Vec<RunSpec>,
    /// Shared, since an experiment is copied often and this may be large.
    pub state: Option<Rc<State>>,
    pub events: Vec<Event>,
    pub measurements: Vec<Measurement>,
    pub until: Option<f64>,
    pub view: View,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct RunSpec {
    pub label: Option<String>,
    pub overrides: Params,
}

/// Applies before the first step that starts at or after `t`.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub t: f64,
    /// Counted from 0. Without it, all runs.
    pub run: Option<usize>,
    pub edit: Edit,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    Set(Params),
    Hold(Hold),
    Release,
    /// Begins a measurement. Any later edit calls it off.
    Measure,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Hold {
    pub handle: usize,
    pub at: [f64; 2],
}

/// What the page shows. Nothing here changes a number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct View {
    pub stages: Vec<&'static str>,
    pub plots: Vec<PlotChoice>,
    /// Probes or notes, shown over each run's stage.
    pub readouts: Vec<&'static str>,
    /// The notes that say what is happening.
    pub notes: Vec<&'static str>,
    /// The parameters that are not folded away, and maybe the choosers of the `stage` and the `units`.
    pub controls: Vec<&'static str>,
    /// The scene's buttons, and maybe `measure`.
    pub actions: Vec<&'static str>,
    /// Which of the scene's units the numbers are shown in.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub units: Option<&'static str>,
    /// How much simulated time a plot spans.
    pub span: f64,
    pub speed: f64,
    /// The time to run to on opening.
    pub time: f64,
}

impl View {
    /// An empty view, at normal speed.
    pub fn spanning(span: f64) -> Self {
        Self { span, speed: 1.0, ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct PlotChoice {
    /// A plot of the scene, or a probe to plot against time.
    pub show: &'static str,
    pub log: bool,
}

impl From<&'static str> for PlotChoice {
    fn from(show: &'static str) -> Self {
        Self { show, log: false }
    }
}

impl Experiment {
    pub fn no_such_run(count: usize) -> Text {
        text!(
            "input.no_run",
            "there is no such run; the experiment has {count}, counted from 0.",
            count = count
        )
    }

    pub fn params_of(&self, run: usize) -> Params {
        let mut params = self.params.clone();
        params.extend(self.runs[run].overrides.clone());
        params
    }

    /// Changes how one run starts, or all. The new values win over events that set them, and
    /// recorded drags and measurements are dropped, since they were made for the old start.
    pub fn assign(&mut self, values: &Params, run: Option<usize>) {
        let run = run.filter(|_| self.runs.len() > 1);
        match run {
            Some(run) => self.runs[run].overrides.extend(values.clone()),
            None => {
                self.params.extend(values.clone());
                for run in &mut self.runs {
                    run.overrides.retain(|id, _| !values.contains_key(id));
                }
            }
        }
        for event in std::mem::take(&mut self.events) {
            let Edit::Set(set) = &event.edit else { continue };
            // An event for all runs is split, if only one of them overrules it.
            let is_split = event.run.is_none()
                && run.is_some()
                && set.keys().any(|id| values.contains_key(id));
            let targets =
                if is_split { (0..self.runs.len()).map(Some).collect() } else { vec![event.run] };
            for target in targets {
                let mut set = set.clone();
                set.retain(|id, _| !values.contains_key(id) || run.is_some() && run != target);
                if !set.is_empty() {
                    self.events.push(Event { t: event.t, run: target, edit: Edit::Set(set) });
                }
            }
        }
    }
}

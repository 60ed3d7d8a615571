//! The public methods of `Lab`, for scripts. `docs/api.md` is its manual.

use crate::bridge::{
    JsResult, csv_dialect, read_count, read_run_index, read_value, to_json_text, to_typed_js,
};
use crate::canvas::{CanvasPainter, is_export};
use draw::Frame;
use formats::results::{self, Results};
use formats::{experiment, link, table};
use lab::{Description, Experiment, InputError, Param, Session, Stop, find_named};
use scenes::SCENES;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// A running experiment.
#[wasm_bindgen]
pub struct Lab {
    pub(crate) session: Session,
    /// Whether the stages leave out what would give a lesson's prediction away.
    #[wasm_bindgen(js_name = isPredictionOpen)]
    pub is_prediction_open: bool,
}

impl From<Session> for Lab {
    fn from(session: Session) -> Self {
        Self { session, is_prediction_open: false }
    }
}

/// Reads an experiment from an object, from JSON text or from a link.
pub(crate) fn read_experiment(experiment: &JsValue) -> JsResult<Experiment> {
    let source = match experiment.as_string() {
        Some(text) => text,
        None => to_json_text(experiment)?,
    };
    Ok(experiment::read(&source, SCENES)?)
}

#[wasm_bindgen]
impl Lab {
    /// Starts an experiment, given as an object, as JSON text or as a link.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "object | string")] experiment: JsValue,
    ) -> JsResult<Lab> {
        Ok(Session::new(read_experiment(&experiment)?)?.into())
    }

    /// Advances all runs by `n` times the largest `dt`. The default for `n` is 1.
    pub fn step(&mut self, n: Option<f64>) -> JsResult {
        Ok(self.session.step(read_count("n", n.unwrap_or(1.0), 0)?)?)
    }

    /// Changes a parameter of one run, or of all. A number may be given as typed text.
    pub fn set(
        &mut self,
        id: &str,
        #[wasm_bindgen(unchecked_param_type = "number | string")] value: JsValue,
        run: Option<f64>,
    ) -> JsResult {
        let run = run.map(read_run_index).transpose()?;
        let param = self.session.parameter(id, run)?;
        let value = read_value(param, &value)?;
        Ok(self.session.set([(param.id.into(), value)].into(), run)?)
    }

    /// Goes back to step 0, keeping the parameters as they were last set.
    pub fn reset(&mut self) -> JsResult {
        Ok(self.session.reset()?)
    }

    /// Paints one run on the canvas, or all of them side by side.
    pub fn draw(&self, canvas: &HtmlCanvasElement, run: Option<f64>) -> JsResult {
        let runs = match run {
            Some(run) => vec![read_run_index(run)?],
            None => (0..self.session.runs().len()).collect(),
        };
        // The last stage of the view is painted, or else the first stage of the scene.
        let stages = &self.description().stages;
        let shown = self.session.history().view.stages.last();
        let stage = stages.iter().find(|stage| Some(&stage.id) == shown).unwrap_or(&stages[0]);

        let mut painter = CanvasPainter::cleared(canvas, false)?;
        let tiles = painter.area().tiles(runs.len(), stage.aspect);
        for (run, tile) in runs.into_iter().zip(tiles) {
            let still = Frame::still(tile.size().x, tile.size().y);
            let frame = Frame { is_export: is_export(canvas), ..still };
            painter.paint_at(&self.session.draw(run, stage.id, frame)?, run, tile.min);
        }
        Ok(())
    }

    /// The samples, the status and the state of every run.
    pub fn results(&self) -> Ts<Results> {
        to_typed_js(&results::collect(&self.session))
    }

    /// The samples as CSV. With `semicolons`, it has those between cells, and decimal commas.
    pub fn csv(&self, semicolons: Option<bool>) -> String {
        table::write(&self.session, csv_dialect(semicolons))
    }

    /// One run's present state, in a format that its scene lists among its exports.
    pub fn export(&self, format: &str, run: Option<f64>) -> JsResult<String> {
        let run = self.session.run(read_run_index(run.unwrap_or(0.0))?)?;
        let export = find_named(format, &run.description.exports, |export| export.id)
            .map_err(|cause| InputError::new("format", cause))?;
        Ok(run.simulation.export(export))
    }

    /// The experiment as JSON text, with the edits made so far as its events.
    pub fn experiment(&self) -> String {
        experiment::write(&self.session.to_save(), self.session.time())
    }

    /// The experiment and its edits as the fragment of a link, starting with `#`.
    pub fn link(&self) -> String {
        link::pack(&self.experiment())
    }

    /// Starts over, and takes round(`until` / dt) steps in each run, sampling every `every`-th.
    /// Returns whether every run that got there lands on `until` exactly.
    #[wasm_bindgen(js_name = runUntil)]
    pub fn run_until(&mut self, until: f64, every: f64) -> JsResult<bool> {
        let until = Param::check_number(until, [0.0, formats::MAX_TIME], false, "")
            .map_err(|cause| InputError::new("until", cause))?;
        self.run_batch(Stop::Time(until), every)?;
        Ok(self.session.runs().iter().all(|run| run.clock().lands_on(until) || !run.is_running()))
    }

    /// Starts over, and takes `steps` steps in each run, sampling every `every`-th.
    #[wasm_bindgen(js_name = runSteps)]
    pub fn run_steps(&mut self, steps: f64, every: f64) -> JsResult {
        self.run_batch(Stop::Steps(read_count("steps", steps, 0)?), every)
    }

    /// Starts over, and runs to the moment that the experiment's view names.
    #[wasm_bindgen(js_name = runToMoment)]
    pub fn run_to_moment(&mut self, every: f64) -> JsResult {
        self.run_batch(Stop::Moment(self.session.history().view.time), every)
    }
}

impl Lab {
    /// The description of the scene, at the parameters of the first run.
    pub(crate) fn description(&self) -> &Description {
        &self.session.runs()[0].description
    }

    fn run_batch(&mut self, stop: Stop, sample_every: f64) -> JsResult {
        let sample_every = read_count("every", sample_every, 1)?;
        self.session = Session::batch(self.session.history().clone(), stop, sample_every)?;
        Ok(())
    }
}

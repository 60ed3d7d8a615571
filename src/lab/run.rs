//! One simulation, with its step count, its events and its record.

use super::recording::{extremes, pick};
use super::{Clock, Description, Edit, Experiment, Hold, InputError, Params, Progress, Reading};
use super::{Recording, Row, Scene, Setup, Simulation};
use crate::draw::{Text, text};
use serde::Serialize;
use std::collections::VecDeque;
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Diverged,
    Failed,
}

pub struct Run {
    scene: &'static dyn Scene,
    /// The values now in force.
    pub params: Params,
    pub description: Description,
    pub simulation: Box<dyn Simulation>,
    pub steps: u64,
    pub status: Status,
    /// Why the run stopped.
    pub message: Option<Text>,
    /// Edits to come, each with the step count at which it is due.
    pending: VecDeque<(u64, Edit)>,
    recording: Recording,
    /// The present step's sample, set aside when an edit was about to change what it would read.
    sample_before_edit: Option<Row>,
    dragged_since_sample: bool,
}

impl Run {
    /// Starts run `index`, sampled at the scene's own interval unless given a recording.
    pub fn start(
        experiment: &Experiment,
        index: usize,
        recording: Option<Recording>,
    ) -> Result<Self, InputError> {
        let (scene, params) = (experiment.scene, experiment.params_of(index));
        let setup =
            Setup { params: &params, seed: experiment.seed, state: experiment.state.as_ref() };
        let simulation = scene.start(&setup)?;
        let description = scene.description(&params);

        let handles = simulation.handles().len();
        let mut pending = Vec::new();
        for (i, event) in experiment.events.iter().enumerate() {
            if event.run.is_some_and(|run| run != index) {
                continue;
            }
            if matches!(event.edit, Edit::Hold(Hold { handle, .. }) if handle >= handles) {
                return Err(InputError::new(
                    format!("events[{i}].hold.handle"),
                    no_such_handle(handles),
                ));
            }
            pending.push((description.clock.steps_before(event.t), i));
        }
        // By step, and within a step in the order written.
        pending.sort_unstable();

        let mut run = Self {
            recording: recording
                .unwrap_or_else(|| Recording::live(description.clock.sample_every.into())),
            scene,
            params,
            description,
            simulation,
            steps: 0,
            status: Status::Ok,
            message: None,
            pending: pending
                .into_iter()
                .map(|(due, i)| (due, experiment.events[i].edit.clone()))
                .collect(),
            sample_before_edit: None,
            dragged_since_sample: false,
        };
        run.arrive();
        Ok(run)
    }

    pub fn clock(&self) -> &Clock {
        &self.description.clock
    }

    pub fn time(&self) -> f64 {
        self.clock().time_at(self.steps)
    }

    /// How far the clock must have gone to bring the run here: for a stopped run, past its failed step.
    pub fn time_reached(&self) -> f64 {
        self.clock().time_at(self.steps + u64::from(!self.is_going()))
    }

    pub fn is_going(&self) -> bool {
        self.status == Status::Ok
    }

    pub fn step(&mut self) {
        let step = self.steps as usize + 1;
        (self.status, self.message) = match self.simulation.step() {
            Progress::GoingOn => {
                self.steps += 1;
                return self.arrive();
            }
            Progress::Diverged(why) => (
                Status::Diverged,
                Some(text!(
                    "run.diverged",
                    "The run diverged at step {step}. {why}",
                    step = step,
                    why = why
                )),
            ),
            Progress::Failed(why) => (
                Status::Failed,
                Some(text!(
                    "run.failed",
                    "The run failed at step {step}. {why}",
                    step = step,
                    why = why
                )),
            ),
        };
    }

    /// Samples the step just reached, then applies what is due before the next.
    fn arrive(&mut self) {
        self.sample_before_edit = None;
        if self.steps.is_multiple_of(self.recording.every) {
            self.recording.push(self.sample());
            self.dragged_since_sample = false;
        }
        while self.pending.front().is_some_and(|&(due, _)| due <= self.steps) {
            let (_, edit) = self.pending.pop_front().expect("one is due");
            self.apply(&edit);
        }
    }

    pub fn apply(&mut self, edit: &Edit) {
        self.sample_before_edit = self.unrecorded_sample();
        match *edit {
            Edit::Set(ref values) => {
                self.params.extend(values.clone());
                self.simulation.retune(&self.params);
                self.description = self.scene.description(&self.params);
            }
            Edit::Hold(Hold { handle, at }) => {
                let placement = self.simulation.placement(handle, at.into());
                // What is put somewhere jumps there; what is pulled moves without a break.
                self.dragged_since_sample |= !placement.is_empty();
                self.params.extend(placement);
                self.simulation.hold(handle, at.into());
            }
            Edit::Release => self.simulation.release(),
        }
    }

    pub fn probe_index(&self, id: &str) -> Result<usize, InputError> {
        let index = self.description.probes.iter().position(|probe| probe.id == id);
        index.ok_or_else(|| {
            text!("input.no_probe", "{name} is no probe of this scene.", name = Text::quoted(id))
                .into()
        })
    }

    pub fn read(&self, probe: usize) -> Reading {
        self.description.probes[probe].read(&*self.simulation, self.time())
    }

    fn sample(&self) -> Row {
        let values =
            (0..self.description.probes.len()).map(|probe| self.read(probe).unwrap_or(f64::NAN));
        Row { step: self.steps, after_drag: self.dragged_since_sample, values: values.collect() }
    }

    /// The recorded samples. The present step is among them or is [`Self::unrecorded_sample`].
    pub fn recorded(&self) -> &[Row] {
        self.recording.rows()
    }

    pub fn is_thinned(&self) -> bool {
        self.recording.is_thinned
    }

    pub fn unrecorded_sample(&self) -> Option<Row> {
        let is_recorded = self.steps.is_multiple_of(self.recording.every);
        (!is_recorded).then(|| self.sample_before_edit.clone().unwrap_or_else(|| self.sample()))
    }

    /// Probe `y` since time `from`, against probe `x` or else time, up to the present moment.
    /// NaN marks a break. A time plot keeps only the lowest and highest row of each `slice` of time.
    pub fn trail(&self, x: Option<usize>, y: usize, from: f64, slice: f64) -> Vec<[f64; 2]> {
        /// Within the part of a record that is never thinned, since a loop cannot be cut to peaks.
        const LONGEST_LOOP: usize = 8_000;
        let rows = self.recorded();
        let first =
            rows.partition_point(|row| self.clock().time_at(row.step) < from).saturating_sub(1);
        let (rows, slice) = match x {
            Some(_) => (&rows[first.max(rows.len().saturating_sub(LONGEST_LOOP))..], 1),
            None => (&rows[first..], self.clock().steps_by(slice).max(1)),
        };
        let mut points = Vec::new();
        let mut extend = |point: [f64; 2], after_drag: bool| {
            points.extend(after_drag.then_some([f64::NAN; 2]));
            points.push(point);
        };
        for block in rows.chunk_by(|a, b| a.step / slice == b.step / slice) {
            let wanted = extremes(block, y).map(|row| row.unwrap_or(0));
            for (index, after_drag) in pick(block, &wanted) {
                let row = &block[index];
                extend(
                    [x.map_or(self.clock().time_at(row.step), |x| row.values[x]), row.values[y]],
                    after_drag,
                );
            }
        }
        let now = |probe| self.read(probe).unwrap_or(f64::NAN);
        extend([x.map_or(self.time(), now), now(y)], self.dragged_since_sample);
        points
    }

    /// How a trail will go on until time `to`, if its probes are known ahead and can be drawn.
    pub fn forecast(&self, x: Option<usize>, y: usize, to: f64) -> Vec<[f64; 2]> {
        const PIECES: u32 = 400;
        let probes = &self.description.probes;
        let is_known = |probe: usize| probes[probe].known_ahead && self.read(probe).is_ok();
        if !x.into_iter().chain([y]).all(is_known) || to <= self.time() {
            return Vec::new();
        }
        let piece = (to - self.time()) / f64::from(PIECES);
        let at = |probe: usize, t| probes[probe].read(&*self.simulation, t).unwrap_or(f64::NAN);
        let times = (0..=PIECES).map(|i| self.time() + piece * f64::from(i));
        let points: Vec<_> = times.clone().map(|t| [x.map_or(t, |x| at(x, t)), at(y, t)]).collect();
        // A curve too quick for these pieces would alias. It gives itself away between them.
        let size = points.iter().map(|point| point[1].abs()).fold(0.0, f64::max);
        let strays = |(pair, t): (&[[f64; 2]], f64)| {
            (at(y, t + 0.382 * piece) - (0.618 * pair[0][1] + 0.382 * pair[1][1])).abs()
                > 0.1 * size
        };
        if points.windows(2).zip(times).any(strays) { Vec::new() } else { points }
    }
}

pub(super) fn no_such_handle(count: usize) -> Text {
    text!(
        "input.no_handle",
        "there is no such handle; the scene has {count}, counted from 0.",
        count = count
    )
}

//! What an experiment will ask of a computer, estimated before it starts.

use crate::{Experiment, InputError};
use draw::{figures, text};

/// A page announces work that would hold it for longer than this many seconds at a time.
const MAX_UNANNOUNCED_SECONDS: f64 = 1.0;
const MAX_UNANNOUNCED_BYTES: f64 = 1e9;

/// The time and memory that a run needs. The figures are rough, and are for an ordinary laptop.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ResourceEstimate {
    /// The time for the part of a start that cannot pause.
    pub start_seconds: f64,
    /// The time for the longest part of a step that cannot pause.
    pub step_seconds: f64,
    pub bytes: f64,
}

impl ResourceEstimate {
    /// Scales an estimate for one thing, such as a particle or a cell, to a number of them.
    pub fn times(self, count: impl Into<f64>) -> Self {
        let count = count.into();
        Self {
            start_seconds: count * self.start_seconds,
            step_seconds: count * self.step_seconds,
            bytes: count * self.bytes,
        }
    }

    /// Adds up the runs of an experiment. They start in one call, and then step in turn.
    pub fn of(experiment: &Experiment) -> Result<Self, InputError> {
        let mut total = Self::default();
        for run in 0..experiment.runs.len() {
            let params = experiment.params_of(run)?;
            let own = experiment.scene.resources(&params, experiment.state.as_deref());
            total.start_seconds += own.start_seconds;
            total.step_seconds = total.step_seconds.max(own.step_seconds);
            total.bytes += own.bytes;
        }
        Ok(total)
    }

    fn longest_call(self) -> f64 {
        self.start_seconds.max(self.step_seconds)
    }

    /// Refuses an estimate that should be announced first, unless one as large is `accepted` already.
    pub fn announce(self, accepted: Self) -> Result<(), InputError> {
        let seconds = figures::rounded(self.longest_call(), 1);
        let gigabytes = figures::rounded(self.bytes / 1e9, 2);
        if self.bytes > MAX_UNANNOUNCED_BYTES.max(accepted.bytes) {
            return Err(text!(
                "demand.memory",
                "This would take about {gigabytes} GB of memory, and the browser may close the page.",
                gigabytes = gigabytes
            )
            .into());
        }
        if self.longest_call() > MAX_UNANNOUNCED_SECONDS.max(accepted.longest_call()) {
            return Err(text!(
                "demand.time",
                "This is a large calculation. The page would not respond for about {seconds} s at a time.",
                seconds = seconds
            )
            .into());
        }
        Ok(())
    }
}

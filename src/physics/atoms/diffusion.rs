//! The mean squared displacement (MSD) of the atoms, and their diffusion coefficient D.
//!
//! In a plane, Einstein's relation is ⟨r²⟩ = 4Dt at long times. The drift of the centre of mass is
//! left out of every displacement.

use super::{mean, vectors};
use glam::DVec2;
use numeric::statistics::RegressionLine;
use std::f64::consts::LN_2;

/// The length, in τ, of the successive windows of time in which D is measured.
pub const WINDOW: f64 = 10.0;

/// The time between samples of the MSD at first, in τ.
const INITIAL_SAMPLE_INTERVAL: f64 = 0.5;
/// When the MSD curve has this many points, every other one is dropped.
const MAX_SAMPLES: usize = 256;
/// A line is fitted once the MSD curve has this many points.
const MIN_SAMPLES_TO_FIT: usize = 9;
/// A time counts as reached at this fraction of itself, so that rounding does not delay it by a step.
const ALMOST_ONE: f64 = 1.0 - 1e-9;

/// Follows the displacements of the atoms, step by step. Positions must not be wrapped.
#[derive(Clone)]
pub struct DiffusionMeter {
    /// The points (t, ⟨r²⟩), at equal intervals since the start.
    pub msd_curve: Vec<DVec2>,
    /// The diffusion coefficient over the last whole [`WINDOW`], in σ²/τ.
    pub coefficient: Option<f64>,
    sample_interval: f64,
    initial_positions: Vec<f64>,
    window_start_positions: Vec<f64>,
    window_start_time: f64,
}

impl DiffusionMeter {
    /// Starts to measure from the positions at t = 0.
    pub fn new(positions: &[f64]) -> Self {
        Self {
            msd_curve: vec![DVec2::ZERO],
            coefficient: None,
            sample_interval: INITIAL_SAMPLE_INTERVAL,
            initial_positions: positions.into(),
            window_start_positions: positions.into(),
            window_start_time: 0.0,
        }
    }

    /// Takes account of the positions at time `t`, after a step.
    pub fn record(&mut self, t: f64, positions: &[f64]) {
        self.extend_msd_curve(t, positions);
        self.close_window_if_due(t, positions);
    }

    /// The diffusion coefficient, if its window ended at time `t`.
    pub fn coefficient_measured_at(&self, t: f64) -> Option<f64> {
        self.coefficient.filter(|_| self.window_start_time == t)
    }

    fn extend_msd_curve(&mut self, t: f64, positions: &[f64]) {
        let next_sample_time = self.msd_curve.len() as f64 * self.sample_interval;
        if t >= next_sample_time * ALMOST_ONE {
            self.msd_curve.push(DVec2::new(t, self.mean_squared_displacement(positions)));
        }
        if self.msd_curve.len() == MAX_SAMPLES {
            self.msd_curve = self.msd_curve.iter().copied().step_by(2).collect();
            self.sample_interval *= 2.0;
        }
    }

    /// Finds D from the median of r², which for diffusion is 4Dt ln 2. In the mean, a few
    /// evaporated atoms would outweigh a whole crystal.
    fn close_window_if_due(&mut self, t: f64, positions: &[f64]) {
        let elapsed = t - self.window_start_time;
        if elapsed < WINDOW * ALMOST_ONE || positions.is_empty() {
            return;
        }

        let mut squares: Vec<f64> =
            squared_displacements(&self.window_start_positions, positions).collect();
        let middle = squares.len() / 2;
        let (_, median, _) = squares.select_nth_unstable_by(middle, f64::total_cmp);
        self.coefficient = Some(*median / (4.0 * elapsed * LN_2));

        self.window_start_positions.copy_from_slice(positions);
        self.window_start_time = t;
    }

    /// The mean squared displacement ⟨r²⟩ since the start, in σ².
    pub fn mean_squared_displacement(&self, positions: &[f64]) -> f64 {
        let total: f64 = squared_displacements(&self.initial_positions, positions).sum();
        total / vectors(positions).len().max(1) as f64
    }

    /// The least-squares line through the later half of the MSD curve, where the ballistic motion
    /// of the start is long over. Its slope is 4D.
    pub fn long_time_fit(&self) -> Option<RegressionLine> {
        let count = self.msd_curve.len();
        (count >= MIN_SAMPLES_TO_FIT).then(|| RegressionLine::fit(&self.msd_curve[count / 2..]))
    }

    /// The diffusion coefficient from the slope of [`Self::long_time_fit`], in σ²/τ.
    pub fn fitted_coefficient(&self) -> Option<f64> {
        self.long_time_fit().map(|line| line.slope / 4.0)
    }
}

/// Each atom's squared displacement relative to the centre of mass.
fn squared_displacements(from: &[f64], to: &[f64]) -> impl ExactSizeIterator<Item = f64> {
    let drift = mean(to) - mean(from);
    vectors(from).zip(vectors(to)).map(move |(from, to)| (to - from - drift).length_squared())
}

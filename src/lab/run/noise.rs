//! Tells rounding noise from a quantity that is truly small, for display only.
//!
//! No number is small in itself. It is noise if it is negligible beside the other numbers of its
//! unit in the same run: the parameters, the first sample, and its own peak.

use super::Run;
use crate::{ProbeInfo, Value};
use draw::{Text, figures};

/// An ordinary quantity is negligible below this fraction of its scale. Iterative solvers leave
/// residues that are far above the rounding error of one operation.
const ORDINARY_RESOLUTION: f64 = 1e-9;
/// A measure of error means something down to a few units in the last place.
const ERROR_RESOLUTION: f64 = 4.0 * f64::EPSILON;
/// A number in a sentence may be of either kind, so only what is close to rounding error is removed.
const TEXT_RESOLUTION: f64 = 1e-14;

/// A probe is a measure of error if its id has one of these words.
const ERROR_WORDS: [&str; 8] =
    ["error", "residual", "miss", "drift", "gap", "share", "change", "divergence"];

/// Units that are compared with another, each with that unit and its size in it.
const SUBMULTIPLES: [(&str, &str, f64); 4] =
    [("cm", "m", 1e-2), ("mm", "m", 1e-3), ("µm", "m", 1e-6), ("mm/s", "m/s", 1e-3)];

/// The scales that units of fractions and angles have by themselves.
const NATURAL_SCALES: [(&str, f64); 2] = [("%", 100.0), ("°", 1.0)];

/// The factor that converts from one unit to another, if they measure the same thing.
fn conversion_factor(from: &str, to: &str) -> Option<f64> {
    let in_base_unit = |unit| match SUBMULTIPLES.iter().find(|(listed, ..)| *listed == unit) {
        Some(&(_, base, size)) => (base, size),
        None => (unit, 1.0),
    };
    let (from_base, from_size) = in_base_unit(from);
    let (to_base, to_size) = in_base_unit(to);
    // Numbers without a unit need have nothing to do with each other.
    (from_base == to_base && !to.is_empty()).then(|| from_size / to_size)
}

fn is_error_measure(probe: &ProbeInfo) -> bool {
    probe.id.split('_').any(|word| ERROR_WORDS.contains(&word))
}

impl Run {
    /// The magnitude below which a probe's value is noise.
    pub fn noise_floor(&self, probe: usize) -> f64 {
        let info = &self.description.probes[probe];
        if info.is_count {
            return 0.0;
        }
        let resolution =
            if is_error_measure(info) { ERROR_RESOLUTION } else { ORDINARY_RESOLUTION };
        resolution * self.initial_scale(info.unit).max(info.min_plot_range).max(self.peak(probe))
    }

    /// A value of a probe as it should be shown, which is zero if it is noise.
    pub fn without_noise(&self, probe: usize, value: f64) -> f64 {
        if value.abs() < self.noise_floor(probe) { 0.0 } else { value }
    }

    /// Writes zero for each number in a note or a label that is noise in the unit that follows it.
    pub fn remove_noise(&self, text: &mut Text) {
        let is_noise = |magnitude: f64, unit: &str| {
            !self.is_diverging() && magnitude < TEXT_RESOLUTION * self.scale_so_far(unit)
        };
        if let Some(cleaned) = figures::zero_small_numbers(text.as_str(), &is_noise) {
            text.set_wording(cleaned);
        }
    }

    /// The largest magnitude in `unit` among the parameters and the first sample.
    fn initial_scale(&self, unit: &str) -> f64 {
        let natural = NATURAL_SCALES.iter().find(|(listed, _)| *listed == unit);
        let mut scale = natural.map_or(0.0, |&(_, scale)| scale);

        for param in &self.description.params {
            if let Some(factor) = conversion_factor(param.unit, unit)
                && let Some(Value::Number(value)) = self.params.get(param.id)
            {
                scale = scale.max(factor * value.abs());
            }
        }
        let first_values = self.recorded().first().map_or(&[][..], |row| &row.values);
        for (probe, value) in self.description.probes.iter().zip(first_values) {
            if let Some(factor) = conversion_factor(probe.unit, unit) {
                scale = scale.max(factor * value.abs()).max(factor * probe.min_plot_range);
            }
        }
        scale
    }

    /// The largest magnitude in `unit` that the run has had.
    fn scale_so_far(&self, unit: &str) -> f64 {
        let probes = self.description.probes.iter().enumerate();
        let peaks = probes.filter_map(|(index, probe)| {
            Some(conversion_factor(probe.unit, unit)? * self.peak(index))
        });
        peaks.fold(self.initial_scale(unit), f64::max)
    }
}

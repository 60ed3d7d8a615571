//! The modes found in three ways: in the measured spectrum, as eigenvalues, and by the closed form.

use super::CoupledOscillators;
use draw::{Colour, Diagram, Mark, Rect, figures, text};
use glam::DVec2;
use lab::Plot;
use numeric::spectrum;
use std::f64::consts::TAU;

/// A signal stops growing at this many samples.
const MAX_SAMPLES: usize = 2_048;
/// A signal needs this many samples before its spectrum is drawn.
const MIN_SAMPLES: usize = 5;
/// The signal is padded with zeros to this length, which makes the curve of its spectrum smooth.
const FFT_LENGTH: usize = 4 * MAX_SAMPLES;

/// A displacement that is sampled at even intervals.
pub struct Signal {
    samples: Vec<f64>,
    steps_per_sample: u32,
    steps_since_sample: u32,
}

impl Signal {
    /// Takes about 2π samples in each period of the fastest mode, whose angular frequency is given.
    pub fn new(max_omega: f64, dt: f64) -> Self {
        let steps_per_sample = (1.0 / (max_omega * dt)).clamp(1.0, 1e6) as u32;
        Self { samples: Vec::new(), steps_per_sample, steps_since_sample: 0 }
    }

    /// Starts again, with one sample.
    pub fn restart(&mut self, displacement: f64) {
        self.samples = vec![displacement];
        self.steps_since_sample = 0;
    }

    /// Counts a step, and keeps the displacement after it if a sample is due.
    pub fn record_step(&mut self, displacement: f64) {
        self.steps_since_sample = (self.steps_since_sample + 1) % self.steps_per_sample;
        if self.steps_since_sample == 0 && self.samples.len() < MAX_SAMPLES {
            self.samples.push(displacement);
        }
    }

    /// The amplitude spectrum up to `max_frequency`, as points of frequency in Hz and amplitude.
    fn spectrum(&self, dt: f64, max_frequency: f64) -> Vec<DVec2> {
        if self.samples.len() < MIN_SAMPLES {
            return Vec::new();
        }
        let bin_width = 1.0 / (FFT_LENGTH as f64 * f64::from(self.steps_per_sample) * dt);
        spectrum::amplitudes(&self.samples, FFT_LENGTH)
            .into_iter()
            .enumerate()
            .map(|(bin, amplitude)| DVec2::new(bin as f64 * bin_width, amplitude))
            .take_while(|point| point.x <= max_frequency)
            .collect()
    }
}

pub fn diagrams() -> Vec<Plot<CoupledOscillators>> {
    let frequency = || (text!("chain.axis.frequency", "Frequency"), "Hz");
    let mode = || (text!("chain.axis.mode", "Mode number"), "");
    let amplitude = (text!("chain.axis.amplitude", "Amplitude"), "m");
    let energy = (text!("chain.axis.energy", "Energy"), "J");
    vec![
        Plot::diagram(
            "spectrum",
            "Spectrum of the first mass",
            [frequency(), amplitude],
            measured_spectrum,
        ),
        Plot::diagram("frequencies", "Mode frequencies", [mode(), frequency()], dispersion),
        Plot::diagram("mode_energies", "Energy in each mode", [mode(), energy], energy_by_mode),
    ]
}

/// The upper end of an axis of frequency, in Hz. It is a little above the fastest mode.
fn max_plotted_frequency(oscillators: &CoupledOscillators) -> f64 {
    1.25 * oscillators.modes[oscillators.chain.count - 1].omega / TAU
}

/// The spectrum of the first mass, with a ring at each peak that the eigenvalue problem predicts.
fn measured_spectrum(oscillators: &CoupledOscillators) -> Diagram {
    let max_frequency = max_plotted_frequency(oscillators);
    let measured = oscillators.signal.spectrum(oscillators.particles.integrator.dt, max_frequency);
    let mut predicted = Vec::new();
    for mode in &oscillators.modes {
        let amplitude = mode.amplitude(&oscillators.release.state) * mode.shape[0].abs();
        predicted.push(DVec2::new(mode.omega / TAU, amplitude));
    }

    // Peaks that are not yet resolved add up, so the measured curve may be the higher.
    let highest = predicted.iter().chain(&measured).map(|point| point.y).fold(1e-6, f64::max);
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [max_frequency, 1.15 * highest]));
    diagram.add(Mark::Line, Colour::Run, measured).set_name(text!("chain.measured", "Measured"));
    diagram
        .add(Mark::Rings, Colour::Quiet, predicted)
        .set_name(text!("chain.eigen", "From the eigenvalues"));
    diagram
}

/// The frequency against the number of the mode, which is the chain's dispersion relation.
fn dispersion(oscillators: &CoupledOscillators) -> Diagram {
    let chain = oscillators.chain;
    let upper_right = [chain.count as f64 + 1.0, max_plotted_frequency(oscillators)];
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], upper_right));

    if chain.exact_omega(1.0).is_some() {
        let exact_frequency =
            |number| chain.exact_omega(number).map_or(f64::NAN, |omega| omega / TAU);
        diagram
            .add_function(Mark::Line, Colour::Quiet, exact_frequency)
            .set_name(text!("chain.closed_form", "Closed form"));
    }

    let frequencies = against_mode_number(oscillators.modes.iter().map(|mode| mode.omega / TAU));
    diagram
        .add(Mark::Dots, Colour::Run, frequencies)
        .set_name(text!("chain.eigen", "From the eigenvalues"));
    diagram
}

fn energy_by_mode(oscillators: &CoupledOscillators) -> Diagram {
    let points = against_mode_number(oscillators.mode_energies().into_iter());
    let max_energy = points.iter().map(|point| point.y).fold(1e-9, f64::max);
    let upper_right = [points.len() as f64 + 1.0, figures::nice_ceiling(1.1 * max_energy)];
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], upper_right));

    let bars: Vec<_> = points.iter().map(|&top| vec![top.with_y(0.0), top]).collect();
    diagram.add_paths(Mark::Bars, Colour::Run, &bars);
    diagram.add(Mark::Dots, Colour::Run, points);
    diagram
}

/// Makes points whose x is the number of the mode, counted from 1.
fn against_mode_number(values: impl Iterator<Item = f64>) -> Vec<DVec2> {
    values.enumerate().map(|(index, value)| DVec2::new((index + 1) as f64, value)).collect()
}

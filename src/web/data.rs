//! A table from outside: reading it, fitting it, and holding it against a lab.

use super::bridge::{Checked, run_index, typed};
use super::lab::Lab;
use crate::draw::{Text, figures, text};
use crate::formats;
use crate::lab::comparison::{self, Comparison};
use crate::lab::data::{Data, thinned};
use crate::lab::swing::Swing;
use glam::DVec2;
use serde::Serialize;
use std::f64::consts::TAU;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Table {
    data: Data,
}

/// The fitted y = offset + amplitude · e^(−decay_rate · t) · cos(2πt / period − phase), with t in
/// seconds from the first row. Each `_error` is a standard error.
#[derive(Serialize, Tsify)]
pub struct FitReport {
    rows: usize,
    column: String,
    time_column: String,
    /// All the columns that could be fitted, with their numbers.
    columns: Vec<(usize, String)>,
    unit: String,
    period: f64,
    period_error: f64,
    decay_rate: f64,
    decay_rate_error: f64,
    amplitude: f64,
    amplitude_error: f64,
    offset: f64,
    offset_error: f64,
    phase: f64,
    damping_ratio: f64,
    residual_rms: f64,
    summary: Vec<Text>,
    notes: Vec<Text>,
    curves: FitCurves,
}

/// For plotting, each as t₀ y₀ t₁ y₁ ….
#[derive(Serialize, Tsify)]
pub struct FitCurves {
    data: Vec<f64>,
    fit: Vec<f64>,
    residuals: Vec<f64>,
    /// The data as the lab would have them: about zero, and in metres.
    centred: Vec<f64>,
}

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str) -> Checked<Table> {
        Ok(Self { data: formats::data::read(source)? })
    }

    pub fn rows(&self) -> usize {
        self.data.lines.len()
    }

    pub fn fit(&self, column: Option<String>) -> Checked<Ts<FitReport>> {
        let Swing { time, column, points, fit, notes } =
            Swing::find(&self.data, column.as_deref())?;
        let (best, errors, unit) = (fit.best, fit.errors, column.unit.as_str());
        let (period, amplitude) = (TAU / best.frequency, best.swing.length());
        let (period_error, amplitude_error) = (
            period * errors.frequency / best.frequency,
            (errors.swing * best.swing).length() / amplitude,
        );
        let damping_ratio = best.decay_rate / DVec2::new(best.decay_rate, best.frequency).length();
        let with_heights = |height: &dyn Fn(DVec2) -> f64| {
            thinned(&points.iter().map(|&point| point.with_y(height(point))).collect::<Vec<_>>())
        };
        let times = (0..=1500).map(|i| points[points.len() - 1].x * f64::from(i) / 1500.0);
        Ok(typed(&FitReport {
            rows: points.len(),
            column: column.title(),
            time_column: time.title(),
            columns: self
                .data
                .series()?
                .iter()
                .map(|(_, column)| (column.number, column.title()))
                .collect(),
            summary: vec![
                text!(
                    "fit.source",
                    "{rows} rows of {column} against {time}",
                    rows = points.len(),
                    column = column.title(),
                    time = time.title()
                ),
                text!(
                    "fit.period",
                    "Period {value} s",
                    value = figures::estimate(period, period_error)
                ),
                text!(
                    "fit.decay",
                    "Decay rate {value} 1/s",
                    value = figures::estimate(best.decay_rate, errors.decay_rate)
                ),
                text!(
                    "fit.amplitude",
                    "Amplitude {value} {unit}",
                    value = figures::estimate(amplitude, amplitude_error),
                    unit = unit
                ),
                text!(
                    "fit.scatter",
                    "Residuals scatter by {value} {unit}",
                    value = figures::rounded(fit.scatter, 2),
                    unit = unit
                ),
            ],
            curves: FitCurves {
                data: thinned(&points),
                fit: times.flat_map(|t| [t, best.at(t)]).collect(),
                residuals: with_heights(&|point| point.y - best.at(point.x)),
                centred: with_heights(&|point| (point.y - best.centre) * column.metres()),
            },
            unit: unit.into(),
            decay_rate: best.decay_rate,
            decay_rate_error: errors.decay_rate,
            offset: best.centre,
            offset_error: errors.centre,
            phase: best.swing.to_angle(),
            residual_rms: fit.scatter,
            period,
            period_error,
            amplitude,
            amplitude_error,
            damping_ratio,
            notes,
        }))
    }
}

#[wasm_bindgen]
impl Lab {
    pub fn compare(&self, table: &Table, run: Option<f64>) -> Checked<Ts<Comparison>> {
        let run = run_index(run.unwrap_or(0.0))?;
        self.session.run(run)?;
        Ok(typed(&comparison::compare(self.session.history(), run, &table.data)?))
    }

    /// The probe that can be made to swing as a table does, if the scene has one.
    #[wasm_bindgen(js_name = imitatingProbe)]
    pub fn imitating_probe(&self) -> Option<String> {
        self.session.runs()[0].description.imitate.map(|(probe, _)| probe.into())
    }

    /// Starts again, with the parameters that make that probe swing as the column does.
    pub fn imitate(&mut self, table: &Table, column: Option<String>) -> Checked {
        let run = &self.session.runs()[0];
        let (_, imitate) = run
            .description
            .imitate
            .ok_or_else(|| text!("fit.no_imitation", "This scene cannot be set to a fit."))?;
        let values =
            imitate(&run.params, &Swing::find(&table.data, column.as_deref())?.about_zero());
        self.session.set(values, None)
    }
}

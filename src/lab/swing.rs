//! The damped swing in a table of measurements.

use super::InputError;
use super::data::{Column, Data};
use crate::draw::{Text, text};
use crate::numeric::fitting::{self, FEWEST_POINTS, Fit, Oscillation};
use glam::DVec2;
use std::f64::consts::TAU;

/// A column oscillates if the curve accounts for this share of its variance, and swings fully once.
const EXPLAINED: f64 = 0.5;

pub struct Swing<'a> {
    pub time: &'a Column,
    pub column: &'a Column,
    /// Seconds since the first row, and the values as written.
    pub points: Vec<DVec2>,
    pub fit: Fit,
    pub notes: Vec<Text>,
}

impl<'a> Swing<'a> {
    /// In the column that is `wanted`, or else in the first that oscillates.
    pub fn find(data: &'a Data, wanted: Option<&str>) -> Result<Self, InputError> {
        let mut series = data.series()?;
        if let Some(wanted) = wanted {
            let chosen = data.column(wanted).map_err(|cause| InputError::new("column", cause))?;
            series.retain(|(_, column)| column.number == chosen.number);
        }
        let mut refusals = Vec::new();
        for (time, column) in series {
            match Self::in_column(data, time, column, time.seconds("s")?) {
                Ok(swing) => return Ok(swing),
                Err(cause) => refusals.push(InputError::new(column.title(), cause)),
            }
        }
        Err(match refusals.len() {
            0 => text!("swing.no_column", "There is no column of values to fit, beside the time.")
                .into(),
            1 => refusals.remove(0),
            _ => text!(
                "swing.none",
                "No column oscillates. The first was {first}",
                first = refusals[0].to_string()
            )
            .into(),
        })
    }

    fn in_column(
        data: &Data,
        time: &'a Column,
        column: &'a Column,
        seconds: f64,
    ) -> Result<Self, Text> {
        let rows = || time.values.iter().zip(&column.values).map(|(&t, &y)| DVec2::new(t, y));
        let mut points: Vec<_> = rows().filter(|point| point.is_finite()).collect();
        if points.len() < FEWEST_POINTS {
            return Err(text!(
                "swing.few_rows",
                "has {count} values, and a fit needs {least}.",
                count = points.len(),
                least = FEWEST_POINTS
            ));
        }
        let mut notes = data.notes.clone();
        notes.extend(rows().position(|point| !point.is_finite()).map(|first| {
            text!(
                "swing.gaps",
                "{count} rows lack a time or a value in this column, from line {line} on.",
                count = data.lines.len() - points.len(),
                line = data.lines[first] as usize
            )
        }));
        notes.extend(time.unit.is_empty().then(|| {
            text!("swing.seconds", "The times have no unit, so they are taken as seconds.")
        }));
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        let repeats = points.windows(2).filter(|pair| pair[0].x == pair[1].x).count();
        let turning_back = time.values.windows(2).position(|pair| pair[1] < pair[0]);
        if let Some(row) = turning_back.filter(|_| 10 * repeats > points.len()) {
            return Err(text!(
                "swing.several_runs",
                "holds several runs, since the time starts again in line {line}. Give one, or put them side by side.",
                line = data.lines[row + 1] as usize
            ));
        }
        notes.extend(turning_back.map(|row| {
            text!(
                "swing.sorted",
                "The time goes back in line {line}, so the rows were sorted.",
                line = data.lines[row + 1] as usize
            )
        }));
        let start = points[0].x;
        points.iter_mut().for_each(|point| point.x = (point.x - start) * seconds);
        let swings = |fit: &Fit| {
            fit.explained > EXPLAINED
                && fit.best.frequency * points[points.len() - 1].x > TAU
                && fit.best.frequency > 10.0 * fit.errors.frequency
        };
        let fit = fitting::fit(&points).filter(swings);
        let fit = fit.ok_or_else(|| text!("swing.no_swing", "holds no damped oscillation. A fit needs one whole swing that stands out of the noise."))?;
        Ok(Self { time, column, points, fit, notes })
    }

    /// The same swing about zero, and in metres if it is a length.
    pub fn about_zero(&self) -> Oscillation {
        Oscillation {
            centre: 0.0,
            swing: self.fit.best.swing * self.column.metres(),
            ..self.fit.best
        }
    }
}

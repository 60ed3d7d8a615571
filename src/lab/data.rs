//! A table of numbers from outside: a student's program, or a measurement.

use super::{InputError, find_named};
use crate::draw::{Text, text};
use glam::DVec2;

/// The most points of a table that a plot is given.
const MOST_SHOWN: usize = 3_000;
const TIME_NAMES: [&str; 8] =
    ["time", "zeit", "temps", "tiempo", "tempo", "tijd", "tid", "timestamp"];
const COUNTER_NAMES: [&str; 8] = ["", "i", "n", "step", "frame", "index", "row", "#"];

#[derive(Debug, Default)]
pub struct Data {
    pub columns: Vec<Column>,
    /// The line of the file that each row came from.
    pub lines: Vec<u32>,
    pub has_header: bool,
    /// What was passed over.
    pub notes: Vec<Text>,
}

#[derive(Debug, Default)]
pub struct Column {
    /// As it was written.
    pub heading: String,
    /// Without its unit.
    pub name: String,
    pub unit: String,
    /// Where it stands in the file, counted from 1.
    pub number: usize,
    /// NaN where a cell is empty, and infinite where a program printed `nan` or `inf`.
    pub values: Vec<f64>,
    /// The most decimal places, and the most significant digits, that any cell was written with.
    pub decimals: i32,
    pub digits: i32,
}

pub fn seconds_in(unit: &str) -> Option<f64> {
    match unit.trim().to_lowercase().as_str() {
        "s" | "sec" | "secs" | "second" | "seconds" => Some(1.0),
        "ms" | "msec" | "millis" | "milliseconds" => Some(1e-3),
        "us" | "µs" | "μs" | "micros" | "microseconds" => Some(1e-6),
        "ns" => Some(1e-9),
        "min" | "minutes" => Some(60.0),
        "h" | "hours" => Some(3600.0),
        _ => None,
    }
}

impl Column {
    pub fn title(&self) -> String {
        match (self.name.as_str(), self.unit.as_str()) {
            ("", _) => format!("column {}", self.number),
            (name, "") => name.into(),
            (name, unit) => format!("{name} ({unit})"),
        }
    }

    /// How far the number that was printed as `value` may lie from it.
    pub fn rounding(&self, value: f64) -> f64 {
        let leading = libm::log10(value.abs()).floor();
        0.51 * libm::exp10(f64::from(-self.decimals).max(leading + 1.0 - f64::from(self.digits)))
    }

    /// The word by which its name says that it is a time. A capital T is more often a temperature.
    fn time_word(&self) -> Option<String> {
        let words: Vec<_> = self.name.split([' ', ':', ',']).collect();
        let spelt_out = words
            .iter()
            .map(|word| word.to_lowercase())
            .find(|word| TIME_NAMES.contains(&word.as_str()));
        spelt_out.or((words[0] == "t").then(|| "t".into()))
    }

    fn present(&self) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().copied().filter(|value| value.is_finite())
    }

    fn steps(&self) -> impl Iterator<Item = f64> + Clone {
        self.present().zip(self.present().skip(1)).map(|(earlier, later)| later - earlier)
    }

    pub fn is_counter(&self) -> bool {
        COUNTER_NAMES.contains(&self.name.to_lowercase().as_str())
            && self.decimals <= 0
            && self.steps().all(|step| step == 1.0)
    }

    /// Seconds in one of this column's units, or else 1 if it has none or the scene's own.
    pub fn seconds(&self, own_unit: &str) -> Result<f64, InputError> {
        let is_own = self.unit.is_empty() || self.unit == own_unit;
        is_own.then_some(1.0).or(seconds_in(&self.unit)).ok_or_else(|| {
            InputError::new(
                self.title(),
                text!(
                    "data.time_unit",
                    "this unit of time is unknown. Use s, ms, µs, ns, min or h."
                ),
            )
        })
    }

    /// Metres in one of this column's units, if it is a length or a length's rate; or else 1.
    pub fn metres(&self) -> f64 {
        match self.unit.split('/').next() {
            Some("km") => 1e3,
            Some("cm") => 1e-2,
            Some("mm") => 1e-3,
            _ => 1.0,
        }
    }
}

impl Data {
    /// The columns of time: those so named, or else the first that only rises and is no mere count.
    pub fn times(&self) -> Result<Vec<&Column>, InputError> {
        let word = self.columns.iter().find_map(Column::time_word);
        let is_time = |column: &&Column| {
            if word.is_some() { column.time_word() == word } else { column.name == "T" }
        };
        let named: Vec<_> = self.columns.iter().filter(is_time).collect();
        let rising =
            self.columns.iter().take(2).filter(|column| column.steps().all(|step| step > 0.0));
        let unnamed = rising.min_by_key(|column| column.is_counter() && self.columns.len() > 2);
        match (named.is_empty(), unnamed) {
            (false, _) => Ok(named),
            (true, Some(column)) => Ok(vec![column]),
            (true, None) => Err(text!(
                "data.no_time",
                "No column holds the time. Name one t, or put rising times first."
            )
            .into()),
        }
    }

    /// The other columns, each with the nearest column of time on its left.
    pub fn series(&self) -> Result<Vec<(&Column, &Column)>, InputError> {
        let times = self.times()?;
        let is_time = |column: &Column| times.iter().any(|time| time.number == column.number);
        let others = self.columns.iter().filter(|column| !is_time(column) && !column.is_counter());
        Ok(others
            .map(|column| {
                (
                    *times.iter().rfind(|time| time.number < column.number).unwrap_or(&times[0]),
                    column,
                )
            })
            .collect())
    }

    /// By its name, its title or its number.
    pub fn column(&self, wanted: &str) -> Result<&Column, Text> {
        let is_meant =
            |column: &&Column| column.number.to_string() == wanted.trim() || column.name == wanted;
        let titles: Vec<_> = self.columns.iter().map(|column| (column.title(), column)).collect();
        self.columns
            .iter()
            .find(is_meant)
            .map_or_else(|| Ok(find_named(wanted, &titles, |title| &title.0)?.1), Ok)
    }
}

/// Few enough points to plot: the lowest and the highest of each stretch, as x₀ y₀ x₁ y₁ ….
pub fn thinned(points: &[DVec2]) -> Vec<f64> {
    let mut kept = Vec::new();
    for stretch in points.chunks(points.len().div_ceil(MOST_SHOWN / 2).max(1)) {
        let by_height = |a: &&DVec2, b: &&DVec2| a.y.total_cmp(&b.y);
        let mut ends: Vec<_> = [stretch.iter().min_by(by_height), stretch.iter().max_by(by_height)]
            .into_iter()
            .flatten()
            .collect();
        ends.sort_by(|a, b| a.x.total_cmp(&b.x));
        ends.dedup();
        kept.extend(ends.into_iter().flat_map(DVec2::to_array));
    }
    kept
}

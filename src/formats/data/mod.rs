//! Tables of numbers as programs print them and as spreadsheets, loggers and phones save them.
//!
//! A file is titles, perhaps a header and a row of units, rows of numbers, and perhaps a footer.
//! Whatever is passed over is said in a note, and a cell that cannot be read is an error.

mod cells;
mod headings;
mod rows;

use crate::draw::{Text, text};
use crate::lab::InputError;
use crate::lab::data::{Column, Data, seconds_in};
use cells::{Marks, is_gap, is_not_finite, is_number};
use headings::{headings, name_and_unit};
use std::ops::ControlFlow;

pub const MOST_BYTES: usize = 128 << 20;
pub const MOST_COLUMNS: usize = 64;
pub const MOST_CELLS: usize = 20_000_000;

/// What a first reading finds.
#[derive(Default)]
struct Survey {
    /// The two last rows of several cells before the numbers, the later one's line, and how many
    /// rows of any kind there were.
    above: [Vec<String>; 2],
    above_line: u32,
    titles: usize,
    /// The lines of the first and the last row of numbers.
    lines: Option<(u32, u32)>,
    rows: usize,
    /// For each column, its cells with numbers less those with words.
    leanings: Vec<i64>,
    marks: Marks,
}

pub fn read(source: &str) -> Result<Data, InputError> {
    if source.len() > MOST_BYTES {
        return Err(text!(
            "data.too_large",
            "The table is larger than the limit of {most} MiB.",
            most = MOST_BYTES >> 20
        )
        .into());
    }
    let source = source.trim_start_matches('\u{feff}');
    let separator = rows::separator(source);
    let survey = Survey::of(source, separator)?;
    let Some(lines) = survey.lines else {
        return Err(text!("data.no_rows", "There is no row with two numbers in it. A table needs a column of times and one of values.").into());
    };
    let mut data = survey.empty_table(separator, lines.0)?;
    let (mut passed_over, header) = (Vec::new(), &survey.above[1]);
    let outcome = rows::each(source, separator, &mut |line, cells| {
        let starts_as_data =
            cells.get(data.columns[0].number - 1).is_some_and(|cell| is_number(cell));
        if line < lines.0 {
            return ControlFlow::Continue(());
        }
        if cells[0].starts_with('#') && !is_gap(cells[0])
            || cells == header
            || line > lines.1 && !starts_as_data
        {
            passed_over.push(line);
        } else if let Err(error) = add_row(&mut data, line, cells, &survey.marks, separator) {
            return ControlFlow::Break(error);
        }
        ControlFlow::Continue(())
    });
    data.notes.extend(passed_over.first().map(|&line| text!("data.passed_over", "Lines of text among or after the numbers were passed over: {count}, from line {line} on.", count = passed_over.len(), line = line as usize)));
    outcome.break_value().map_or(Ok(data), Err)
}

fn add_row(
    data: &mut Data,
    line: u32,
    cells: &[&str],
    marks: &Marks,
    separator: u8,
) -> Result<(), InputError> {
    let refuse =
        |column: usize, cause| InputError::new(format!("line {line}, column {column}"), cause);
    let width = data.columns.last().map_or(0, |column| column.number);
    if let Some(extra) = cells.iter().skip(width).position(|cell| is_number(cell)) {
        return Err(refuse(width + extra + 1, too_many_cells()));
    }
    if separator == b' ' && cells.len() < width {
        return Err(refuse(
            cells.len() + 1,
            text!(
                "data.short_row",
                "a cell is missing, and spaces cannot show which. Write NaN in its place."
            ),
        ));
    }
    for column in &mut data.columns {
        let cell = cells.get(column.number - 1).copied().unwrap_or("");
        if is_gap(cell) {
            column.values.push(if is_not_finite(cell) { f64::INFINITY } else { f64::NAN });
            continue;
        }
        let unreadable = || {
            Err(text!("number.unreadable", "{typed} is not a number.", typed = Text::quoted(cell)))
        };
        let number = marks
            .read(cell, separator)
            .unwrap_or_else(unreadable)
            .map_err(|cause| refuse(column.number, cause))?;
        column.values.push(number.value);
        (column.decimals, column.digits) =
            (column.decimals.max(number.decimals), column.digits.max(number.digits));
    }
    data.lines.push(line);
    Ok(())
}

fn too_many_cells() -> Text {
    text!(
        "data.long_row",
        "this row has more numbers than there are columns. If commas are decimal marks too, save it with semicolons."
    )
}

impl Survey {
    fn of(source: &str, separator: u8) -> Result<Self, InputError> {
        let mut survey = Self::default();
        let outcome = rows::each(source, separator, &mut |line, cells| {
            // A first row may lack a value, and is still no title.
            let has_only_numbers = cells.len() > 1
                && is_number(cells[0])
                && cells.iter().all(|cell| is_gap(cell) || is_number(cell));
            if has_only_numbers || rows::is_data(cells) {
                survey.reclaim_spoilt_row(cells.len());
                survey.add(line, cells);
            } else if survey.lines.is_none() {
                survey.note_title(line, cells, separator);
            }
            match survey.leanings.len() > MOST_COLUMNS
                || survey.rows * survey.leanings.len() > MOST_CELLS
            {
                true => ControlFlow::Break(line),
                false => ControlFlow::Continue(()),
            }
        });
        let cause = text!(
            "data.too_many",
            "the table is past the limit of {columns} columns or {cells} cells.",
            columns = MOST_COLUMNS,
            cells = MOST_CELLS
        );
        outcome
            .break_value()
            .map_or(Ok(survey), |line| Err(InputError::new(format!("line {line}"), cause)))
    }

    fn note_title(&mut self, line: u32, cells: &[&str], separator: u8) {
        self.titles += 1;
        // A remark between a header and its numbers is no header.
        let is_remark = cells[0].starts_with('#') && cells.len() < 3 && separator == b' ';
        if cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && !is_remark
            || cells.iter().any(|cell| is_number(cell)) && cells.len() > 1
        {
            let row = cells.iter().take(4 * MOST_COLUMNS).map(|&cell| cell.into()).collect();
            (self.above, self.above_line) = ([std::mem::take(&mut self.above[1]), row], line);
        }
    }

    /// A row with a number in it, between a header and the numbers, is the first of them with a bad cell.
    fn reclaim_spoilt_row(&mut self, width: usize) {
        let has_number = |row: &Vec<String>| row.iter().any(|cell| is_number(cell));
        let [upper, lower] = &self.above;
        if self.lines.is_none()
            && has_number(lower)
            && !has_number(upper)
            && [upper.len(), lower.len()] == [width; 2]
        {
            (self.lines, self.titles) = (Some((self.above_line, self.above_line)), self.titles - 1);
            self.above = [Vec::new(), std::mem::take(&mut self.above[0])];
        }
    }

    fn add(&mut self, line: u32, cells: &[&str]) {
        (self.lines, self.rows) =
            (Some((self.lines.map_or(line, |lines| lines.0), line)), self.rows + 1);
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !is_gap(cell)) {
            self.leanings.resize(self.leanings.len().max(column + 1), 0);
            self.leanings[column] += if is_number(cell) { 1 } else { -1 };
            self.marks.learn(cell);
        }
    }

    fn empty_table(&self, separator: u8, first_line: u32) -> Result<Data, InputError> {
        let [upper, lower] =
            self.above.each_ref().map(|row| headings(row, separator, self.leanings.len()));
        let unit_of = |cell: &str| cell.trim_matches(['(', ')', '[', ']']).to_owned();
        let has_units = upper.len() >= lower.len()
            && lower.first().is_some_and(|cell| seconds_in(&unit_of(cell)).is_some())
            || upper.len() == lower.len() && lower.iter().any(|cell| cell.starts_with(['(', '[']));
        let names = if has_units { &upper } else { &lower };
        // With spaces between cells, a title is many words too.
        let has_header = names.iter().filter(|name| !name.is_empty()).count() > 1
            && (separator != b' ' || names.len() == self.leanings.len());
        let filled = |column: usize| {
            self.leanings[column] as usize * 2 > self.rows && self.leanings[column] > 0
        };
        if has_header && separator == b',' && (names.len()..self.leanings.len()).any(filled) {
            return Err(InputError::new(format!("line {first_line}"), too_many_cells()));
        }
        let is_stray = |column: usize| has_header && column >= names.len() && !filled(column);
        let column = |index: usize| {
            let heading = names.get(index).filter(|_| has_header).cloned().unwrap_or_default();
            let (name, unit) = name_and_unit(&heading);
            let unit = lower.get(index).filter(|_| has_units).map_or(unit, |cell| unit_of(cell));
            Column {
                heading,
                name,
                unit,
                number: index + 1,
                values: Vec::with_capacity(self.rows),
                decimals: i32::MIN / 2,
                digits: 1,
            }
        };
        let columns: Vec<_> = (0..self.leanings.len())
            .filter(|&index| self.leanings[index] > 0 && !is_stray(index))
            .map(column)
            .collect();
        if columns.len() < 2 {
            return Err(text!("data.no_rows", "There is no row with two numbers in it. A table needs a column of times and one of values.").into());
        }
        let titles = self.titles - usize::from(has_header) - usize::from(has_header && has_units);
        let notes = (titles > 0).then(|| {
            text!(
                "data.titles",
                "Lines of text above the table were passed over: {count}.",
                count = titles
            )
        });
        let words = self.leanings.iter().position(|&leaning| leaning < 0).map(|index| {
            text!(
                "data.words",
                "Column {number} holds words, and was passed over.",
                number = index + 1
            )
        });
        Ok(Data {
            columns,
            lines: Vec::with_capacity(self.rows),
            has_header,
            notes: notes.into_iter().chain(words).collect(),
        })
    }
}

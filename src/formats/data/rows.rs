//! Cuts a file into rows of cells, and finds out what separates them.

use super::cells::is_number;
use std::ops::ControlFlow;

/// In order of trust: a comma may be a decimal mark, and a space may only be padding.
const SEPARATORS: [u8; 5] = *b"\t;| ,";
/// How many rows are looked at to tell the separator.
const SAMPLE: usize = 500;

/// Whether a row is mostly numbers, and has two of them.
pub fn is_data(cells: &[&str]) -> bool {
    let numbers = cells.iter().filter(|cell| is_number(cell)).count();
    numbers >= 2
        && 2 * numbers >= cells.iter().filter(|cell| !cell.is_empty()).count()
        && !cells[0].starts_with('#')
}

/// The one that makes the most rows of numbers.
pub fn separator(source: &str) -> u8 {
    let score = |&separator: &u8| {
        let (mut rows, mut score) = (0, 0);
        _ = each(source, separator, &mut |_, cells| {
            (rows, score) = (rows + 1, score + usize::from(is_data(cells)));
            if rows < SAMPLE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        score
    };
    // Cut at its decimal commas, a title could give the comma a row or two more.
    let scores = SEPARATORS.each_ref().map(score);
    let best = scores.iter().max().unwrap_or(&0);
    SEPARATORS[scores.iter().position(|score| 2 * score > *best).unwrap_or(0)]
}

/// Visits each row that is neither empty nor a rule of dashes, with its line's number and its trimmed cells.
pub fn each<T>(
    source: &str,
    separator: u8,
    visit: &mut dyn FnMut(u32, &[&str]) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let mut visit = |line, cells: Vec<&str>| match cells
        .iter()
        .all(|cell| cell.bytes().all(|byte| b"-=_+:".contains(&byte)))
    {
        true => ControlFlow::Continue(()),
        false => visit(line, &cells),
    };
    if separator == b' ' {
        return (1..)
            .zip(source.lines())
            .try_for_each(|(line, text)| visit(line, text.split_whitespace().collect()));
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(source.as_bytes());
    let (mut record, mut line, mut counted) = (csv::StringRecord::new(), 1, 0);
    while reader.read_record(&mut record).expect("text in memory can be read") {
        // The reader's own position is that of any empty lines before the row.
        let after = record.position().map_or(0, |position| position.byte() as usize);
        let start = after
            + source.as_bytes()[after..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let passed = &source.as_bytes()[counted..start];
        let breaks = |mark: u8| passed.iter().filter(|&&byte| byte == mark).count() as u32;
        (line, counted) = (line + breaks(b'\n').max(breaks(b'\r')), start);
        visit(line, record.iter().map(|cell| cell.trim().trim_matches('"')).collect())?;
    }
    ControlFlow::Continue(())
}

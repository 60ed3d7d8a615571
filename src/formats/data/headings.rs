//! What a header says of each column.

use crate::lab::data::seconds_in;

/// A header's cells, without the mark of a comment. Where spaces separate cells, the words are put
/// together again into as many headings as the table has columns, if that can be done.
pub fn headings(cells: &[String], separator: u8, width: usize) -> Vec<String> {
    let mut cells = cells.to_vec();
    if let Some(first) = cells.first_mut() {
        *first = first.trim_start_matches(['#', '%', ' ']).into();
    }
    if separator != b' ' {
        return cells;
    }
    cells.retain(|cell| !cell.is_empty());
    let joined = |belong: fn(&String, &String) -> bool| {
        cells.chunk_by(belong).map(|words| words.join(" ")).collect::<Vec<_>>()
    };
    let with_units = joined(|_, next| next.starts_with(['(', '[']));
    let up_to_units = joined(|word, _| !word.ends_with([')', ']']));
    match with_units.len() {
        // The column that numbers the rows often has no heading.
        count if count + 1 == width && count > 1 => [vec![String::new()], with_units].concat(),
        count if count != width && up_to_units.len() == width => up_to_units,
        _ => with_units,
    }
}

/// From "Time (s) Run 1", "x [m]", "t/ms", "t in s", "time_ms" or "timeMs".
pub fn name_and_unit(heading: &str) -> (String, String) {
    let bracketed = heading
        .rsplit_once(['(', '['])
        .and_then(|(before, rest)| Some((before, rest.split_once([')', ']'])?)));
    let (name, unit) = match bracketed {
        // x(t) has no unit.
        Some((before, (unit, after))) => {
            (format!("{} {}", before.trim(), after.trim()), if unit == "t" { "" } else { unit })
        }
        None => {
            let is_unit = |(_, unit): &(&str, &str)| {
                seconds_in(unit).is_some() || ["m", "cm", "mm"].contains(&unit.trim())
            };
            let marked =
                [" in ", "/", "_", " "].into_iter().filter_map(|mark| heading.rsplit_once(mark));
            let split =
                marked.chain(heading.strip_prefix("time").map(|unit| ("time", unit))).find(is_unit);
            split.map_or((heading.into(), ""), |(name, unit)| (name.into(), unit))
        }
    };
    (name.trim().into(), unit.trim().into())
}

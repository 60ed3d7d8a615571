//! Samples as CSV: a row for each run and step, with units in the header. No locale is consulted.

use crate::lab::Session;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    Commas,
    /// With decimal commas, for spreadsheets in most of Europe.
    Semicolons,
}

pub fn write(session: &Session, dialect: Dialect) -> String {
    let (delimiter, point) = if dialect == Dialect::Commas { (b',', ".") } else { (b';', ",") };
    let number = |value: f64| format!("{value:?}").replace('.', point);
    let heading =
        |id: &str, unit: &str| if unit.is_empty() { id.into() } else { format!("{id} ({unit})") };
    let mut table = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    let mut write_row =
        |cells: Vec<String>| table.write_record(cells).expect("rows are equally long");

    let description = &session.runs()[0].description;
    let mut header = vec!["run".into(), "step".into(), heading("t", description.clock.unit)];
    header.extend(description.probes.iter().map(|probe| heading(probe.id, probe.unit)));
    write_row(header);
    for (run, name) in session.runs().iter().zip(session.run_names()) {
        for row in run.recorded().iter().chain(&run.unrecorded_sample()) {
            let mut cells = vec![
                inert(name.as_str()),
                row.step.to_string(),
                number(run.clock().time_at(row.step)),
            ];
            cells.extend(
                (0..row.values.len()).map(|probe| row.value(probe).map(number).unwrap_or_default()),
            );
            write_row(cells);
        }
    }
    String::from_utf8(table.into_inner().expect("a vector takes any write"))
        .expect("cells are text")
}

/// Keeps a spreadsheet from running a label as a formula.
fn inert(label: &str) -> String {
    let is_formula = label.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{label}") } else { label.into() }
}

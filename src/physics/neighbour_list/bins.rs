//! Rows of narrow bins, filled by a counting sort.

use super::Place;
use glam::DVec2;
use std::ops::Range;

const BINS_PER_RADIUS: f64 = 6.0;

#[derive(Clone)]
pub struct Bins {
    rows: usize,
    columns: usize,
    /// How many columns to either side can hold a partner.
    span: usize,
    /// Bin b holds the slots `starts[b]..starts[b + 1]`.
    starts: Vec<u32>,
}

impl Bins {
    pub fn new(period: DVec2, radius: f64, count: usize) -> Self {
        // A thin gas gets larger bins, so that empty ones never outnumber the particles by much.
        let most = 4 * count;
        let rows = ((period.y / radius) as usize).min(most);
        // With two rows, the one above would also be the one below.
        let rows = if rows > 2 { rows } else { 1 };
        let columns = ((period.x / radius * BINS_PER_RADIUS) as usize).clamp(1, most / rows);
        let span = (radius / period.x * columns as f64).ceil() as usize;
        let (columns, span) = if columns > 2 * span { (columns, span) } else { (1, 0) };
        Self { rows, columns, span, starts: vec![0; rows * columns + 1] }
    }

    fn row_and_column(&self, [x, y]: Place) -> (usize, usize) {
        let share = |fraction, of: usize| ((u64::from(fraction) * of as u64) >> 32) as usize;
        (share(y, self.rows), share(x, self.columns))
    }

    fn start_mut(&mut self, place: Place) -> &mut u32 {
        let (row, column) = self.row_and_column(place);
        &mut self.starts[row * self.columns + column]
    }

    /// Leaves each bin's start at its end. Taking a slot for each place then brings it back.
    pub fn count(&mut self, places: &[Place]) {
        self.starts.fill(0);
        places.iter().for_each(|&place| *self.start_mut(place) += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
    }

    pub fn take_slot(&mut self, place: Place) -> u32 {
        let start = self.start_mut(place);
        *start -= 1;
        *start
    }

    /// Visits the slots ahead of `slot` in its own row, and those near it in the row above.
    /// The particles behind and below meet it from their side.
    #[inline(always)]
    pub fn candidates(&self, slot: usize, place: Place, mut visit: impl FnMut(Range<usize>)) {
        let Self { rows, columns, span, .. } = *self;
        let (row, column) = self.row_and_column(place);
        let above = if row + 1 == rows { 0 } else { row + 1 };
        let start = |row: usize, column: usize| self.starts[row * columns + column] as usize;
        let (left, right) = (column.saturating_sub(span), column + span + 1);
        visit(slot + 1..start(row, right.min(columns)));
        if rows > 1 {
            visit(start(above, left)..start(above, right.min(columns)));
        }
        // What lies round the ends of the rows.
        if right > columns {
            visit(start(row, 0)..start(row, right - columns));
            if rows > 1 {
                visit(start(above, 0)..start(above, right - columns));
            }
        } else if column < span && rows > 1 {
            visit(start(above, column + columns - span)..start(above, columns));
        }
    }
}

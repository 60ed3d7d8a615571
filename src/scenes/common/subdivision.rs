//! Subdivision, which makes a smooth curve or surface from a few control points, for display.
//!
//! A point has four coordinates, so that a value such as a strain can be smoothed with a position.
//! Every new point is a weighted mean of old ones, so nothing overshoots.

use glam::DVec4;

/// One level of uniform cubic B-spline subdivision, which turns n points into 2n − 1. Each edge
/// gains its midpoint, and each inner point is averaged with its neighbours. The ends stay in place.
pub fn subdivide_curve(points: &[DVec4]) -> Vec<DVec4> {
    let mut refined = Vec::with_capacity(2 * points.len());
    refined.push(points[0]);
    for i in 1..points.len() {
        refined.push((points[i - 1] + points[i]) / 2.0);
        refined.push(match points.get(i + 1) {
            Some(&next) => (points[i - 1] + 6.0 * points[i] + next) / 8.0,
            None => points[i],
        });
    }
    refined
}

/// A rectangular grid of control points.
pub struct ControlGrid {
    /// The points, row by row.
    pub points: Vec<DVec4>,
    pub columns: usize,
}

impl ControlGrid {
    pub fn rows(&self) -> usize {
        self.points.len() / self.columns
    }

    /// One level of Catmull–Clark subdivision, which splits each square into four. On a regular
    /// grid, that is the rule for curves applied along the rows and then along the columns. The
    /// corners stay in place, and each side depends only on its own points.
    pub fn subdivided(&self) -> Self {
        self.subdivide_rows_and_transpose().subdivide_rows_and_transpose()
    }

    fn subdivide_rows_and_transpose(&self) -> Self {
        let rows = self.rows();
        let mut points = vec![DVec4::ZERO; rows * (2 * self.columns - 1)];
        for (row, curve) in self.points.chunks(self.columns).enumerate() {
            for (column, point) in subdivide_curve(curve).into_iter().enumerate() {
                points[column * rows + row] = point;
            }
        }
        Self { points, columns: rows }
    }
}

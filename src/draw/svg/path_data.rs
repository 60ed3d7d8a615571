//! The data of an SVG path. Relative coordinates are short and often repeat, which keeps a page small.

use glam::DVec2;

/// Points are rounded to a grid with this many lines to a unit.
const GRID_LINES: f64 = 10.0;

#[derive(Clone, Default)]
pub struct PathData {
    text: String,
    /// The current point, in steps of the grid. It is exact, so that rounding errors do not add up.
    pen: DVec2,
}

impl PathData {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds a subpath through the points.
    pub fn add_polyline(&mut self, points: &[DVec2], is_closed: bool) {
        let Some((&start, others)) = points.split_first() else { return };
        self.add_point('m', start);
        for &point in others {
            self.add_point(' ', point);
        }
        if is_closed {
            self.text.push('z');
            self.pen = on_grid(start);
        }
    }

    /// Adds a line segment. One that starts where the last one ended continues its subpath.
    pub fn add_segment(&mut self, start: DVec2, end: DVec2) {
        if self.text.is_empty() || self.pen != on_grid(start) {
            self.add_point('m', start);
        }
        self.add_point(' ', end);
    }

    /// After a move, each further pair of numbers is a line, so those need only a space as `prefix`.
    fn add_point(&mut self, prefix: char, point: DVec2) {
        let target = on_grid(point);
        // Adding zero turns −0 into 0.
        let DVec2 { x, y } = (target - self.pen) / GRID_LINES + 0.0;
        self.text += &format!("{prefix}{x} {y}");
        self.pen = target;
    }
}

fn on_grid(point: DVec2) -> DVec2 {
    (GRID_LINES * point).round()
}

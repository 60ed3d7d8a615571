//! The strokes that a student paints on a grid.
//!
//! They are stored as the text of one parameter, in the units of the world. So they can also be
//! typed, and a link, a reset and a finer grid all keep them. `syntax.rs` reads and writes that text.

mod syntax;

use draw::{Colour, Drawing, text};
use glam::{DVec2, IVec2, ivec2};
use lab::{Action, Choice, FromValue, InputError, Param, Params, Simulation, Value};
use numeric::grid::{Field, Layout};

/// The id of the parameter that holds the strokes.
const PARAMETER_ID: &str = "painting";
/// The largest number of points in all the strokes together.
const MAX_POINTS: usize = 1000;
/// The smallest radius of a stroke, in cells. It is over half a cell's diagonal, so that even the
/// thinnest stroke leaves no gap.
const MIN_RADIUS_IN_CELLS: f64 = 0.71;
/// This squared length, in cells, stands in for that of a segment whose ends coincide.
const MIN_SQUARED_LENGTH: f64 = 1e-12;
/// A cell that lies exactly on the edge of a stroke is inside it, whatever the rounding.
const EDGE_TOLERANCE: f64 = 1e-9;

/// Something that the pointer can do on a scene's stage.
pub trait Tool: Choice {
    /// Whether the tool leaves a stroke. Stirring, for example, does not.
    fn paints(self) -> bool {
        true
    }

    /// The lowest and the highest value that the tool can paint, if it paints a value.
    fn value_limits(self) -> Option<[f64; 2]> {
        None
    }
}

/// A tool with its settings.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Brush<T> {
    pub tool: T,
    /// The value that the tool paints, or 0 if it has none.
    pub value: f64,
    /// The width of a stroke, in the units of the world.
    pub width: f64,
}

#[derive(Debug, Clone)]
struct Stroke<T> {
    brush: Brush<T>,
    /// The corners of a polyline. There is at least one.
    points: Vec<DVec2>,
}

/// A list of strokes, in which later ones cover earlier ones.
#[derive(Debug, Clone)]
pub struct Painting<T> {
    strokes: Vec<Stroke<T>>,
    /// Whether the pointer is still drawing the last stroke.
    is_stroke_in_progress: bool,
}

/// A simulation that can be painted on.
pub trait Paintable: Simulation {
    type Tool: Tool;

    fn painting(&self) -> &Painting<Self::Tool>;
}

/// The parameters of a scene's settings, followed by the one that holds its strokes.
pub fn with_strokes_parameter(scene: &str, mut parameters: Vec<Param>) -> Vec<Param> {
    let strokes = Param::drawn("Painted strokes")
        .help("What has been drawn on the grid, with one stroke on each line. Later strokes cover earlier ones.");
    parameters.push(strokes.with_id(scene, PARAMETER_ID));
    parameters
}

/// The buttons that remove the last stroke, and all the strokes.
pub fn actions<S: Paintable>() -> Vec<Action<S>> {
    vec![
        Action::<S>::new("undo", "Undo stroke", |s| Ok(s.painting().params_without_last_stroke())),
        Action::<S>::new("clear", "Clear strokes", |_| Ok(to_params::<S::Tool>(&[]))),
    ]
}

/// The value of the parameter that holds these strokes.
fn to_params<T: Tool>(strokes: &[Stroke<T>]) -> Params {
    let lines: Vec<_> = strokes.iter().map(syntax::format_stroke).collect();
    [(PARAMETER_ID.into(), Value::Word(lines.join("\n")))].into()
}

impl<T: Tool> Painting<T> {
    pub fn from_params(params: &Params) -> Result<Self, InputError> {
        let mut strokes = Vec::new();
        let mut points_left = MAX_POINTS;
        for (index, line) in String::from_value(&params[PARAMETER_ID]).lines().enumerate() {
            if line.trim().is_empty() {
                continue;
            }
            let stroke = syntax::parse_stroke(line, points_left).map_err(|why| {
                let cause =
                    text!("painting.line", "line {line}: {why}", line = index + 1, why = why);
                InputError::new(PARAMETER_ID, cause)
            })?;
            points_left -= stroke.points.len();
            strokes.push(stroke);
        }
        Ok(Self { strokes, is_stroke_in_progress: false })
    }

    fn params_without_last_stroke(&self) -> Params {
        to_params(&self.strokes[..self.strokes.len().saturating_sub(1)])
    }

    pub fn is_empty(&self) -> bool {
        self.strokes.is_empty()
    }

    fn is_full(&self) -> bool {
        self.strokes.iter().map(|stroke| stroke.points.len()).sum::<usize>() >= MAX_POINTS
    }

    /// Moves the brush to a point. Returns whether that changed the painting.
    pub fn paint(&mut self, mut brush: Brush<T>, point: DVec2) -> bool {
        if !brush.tool.paints() || self.is_full() {
            return false;
        }
        brush.value = match brush.tool.value_limits() {
            Some([min, max]) => brush.value.clamp(min, max),
            None => 0.0,
        };

        match self.strokes.last_mut() {
            Some(stroke) if self.is_stroke_in_progress && stroke.brush == brush => {
                // A tiny movement of the pointer is not worth a point.
                let last_point = stroke.points[stroke.points.len() - 1];
                if point.distance(last_point) < brush.width / 3.0 {
                    return false;
                }
                stroke.points.push(point);
            }
            _ => self.strokes.push(Stroke { brush, points: vec![point] }),
        }
        self.is_stroke_in_progress = true;
        true
    }

    pub fn end_stroke(&mut self) {
        self.is_stroke_in_progress = false;
    }

    /// The parameter as it will be after [`Self::paint`] with these arguments.
    pub fn params_after_painting(&self, brush: Brush<T>, point: DVec2) -> Params {
        if !brush.tool.paints() {
            return Params::new();
        }
        let mut next = self.clone();
        next.paint(brush, point);
        to_params(&next.strokes)
    }

    /// The last brush that touched each cell of a grid. Cell (0, 0) has its centre at `origin`.
    pub fn rasterise(
        &self,
        layout: Layout,
        origin: DVec2,
        spacing: f64,
    ) -> Field<Option<&Brush<T>>> {
        let in_cells = |point: DVec2| (point - origin) / spacing;
        let mut brushes = Field::zero(layout);
        for Stroke { brush, points } in &self.strokes {
            let radius = (brush.width / 2.0 / spacing).max(MIN_RADIUS_IN_CELLS);
            // The first segment has no length, so a stroke of one point paints a disc.
            let mut start = in_cells(points[0]);
            for &point in points {
                let end = in_cells(point);
                fill_capsule(&mut brushes, start, end, radius, Some(brush));
                start = end;
            }
        }
        brushes
    }

    /// Writes at `position` that nothing more can be painted, if that is so.
    pub fn draw_full_notice(&self, drawing: &mut Drawing, position: DVec2) {
        if self.is_full() {
            let notice =
                text!("painting.full", "The limit of {most} points is reached", most = MAX_POINTS);
            drawing.label(position, notice).colour(Colour::Ink).bold();
        }
    }
}

/// Sets each cell within `radius` of a line segment to `value`. Lengths are in cells.
fn fill_capsule<V: Copy>(field: &mut Field<V>, start: DVec2, end: DVec2, radius: f64, value: V) {
    let low = (start.min(end) - radius).ceil().as_ivec2().max(IVec2::ZERO);
    let high = (start.max(end) + radius).floor().as_ivec2().min(field.layout.size - 1);
    let segment = end - start;
    let squared_length = segment.length_squared().max(MIN_SQUARED_LENGTH);

    for y in low.y..=high.y {
        for x in low.x..=high.x {
            let cell = ivec2(x, y);
            let offset = cell.as_dvec2() - start;
            let nearest = (offset.dot(segment) / squared_length).clamp(0.0, 1.0) * segment;
            if offset.distance_squared(nearest) <= radius * radius + EDGE_TOLERANCE {
                field[cell] = value;
            }
        }
    }
}

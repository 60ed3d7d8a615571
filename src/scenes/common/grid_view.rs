//! Draws a grid on a stage: its values as a heat map, its contours, and its solid cells.

use draw::figures;
use draw::{Camera, Colour, ColourMap, ColourScale, Drawing, NO_COLOUR, Paint, Rect, Style};
use glam::{DVec2, IVec2};
use numeric::contour;
use numeric::grid::{Field, Layout};

/// A grid with at most this many cells along each side shows them. A finer one is interpolated.
const MAX_VISIBLE_CELLS: i32 = 24;
/// A symmetric range is at least this wide on each side, so that a field of zeros can be drawn.
const MIN_HALF_RANGE: f64 = 1e-15;

/// A linear mapping from values to colours.
#[derive(Clone)]
pub struct ColourMapping {
    pub colours: ColourScale,
    /// The values that get the first colour and the last colour.
    pub range: [f64; 2],
}

impl ColourMapping {
    /// Blue below zero and red above it. The range ends at a round number, `max_abs` or beyond.
    pub fn symmetric(max_abs: f64) -> Self {
        let half_range = figures::nice_ceiling(max_abs.max(MIN_HALF_RANGE));
        let colours = ColourScale::diverging(Colour::Water, Colour::Ember);
        Self { colours, range: [-half_range, half_range] }
    }

    /// Spreads the colours of `map` over the values from `low` to `high`.
    pub fn sequential(map: ColourMap, low: f64, high: f64) -> Self {
        Self { colours: ColourScale::Map(map), range: [low, high] }
    }

    /// Widens the range to that of the other runs, so that a colour means the same in all.
    pub fn shared(self, drawing: &mut Drawing) -> Self {
        Self { range: drawing.shared_colour_range(self.range), ..self }
    }

    /// The index in `colours` of the colour for a value.
    pub fn colour_index(&self, value: f64) -> u8 {
        let [low, high] = self.range;
        ColourMap::index((value - low) / (high - low))
    }

    /// Draws a colour bar, labelled with the ends of the range.
    pub fn draw_legend(&self, drawing: &mut Drawing, unit: &'static str) {
        let [low, high] = self.range.map(|end| drawing.quantity(end, unit));
        drawing.colour_bar(self.colours.clone(), low, high);
    }
}

/// The cells of a grid, and the rectangle of the world that they fill.
#[derive(Clone, Copy)]
pub struct GridView {
    pub layout: Layout,
    pub world: Rect,
}

impl GridView {
    /// Points the camera at the grid, with `margin` pixels around it and room for a legend below.
    pub fn fit_camera(&self, drawing: &mut Drawing, margin: f64) {
        fit_camera_above_legend(drawing, self.world, margin);
    }

    /// Converts a position in cells, measured from the centre of the first cell, to the world.
    pub fn to_world(&self, cell: DVec2) -> DVec2 {
        self.world.min + (cell + 0.5) * self.world.size() / self.layout.size.as_dvec2()
    }

    /// Colours each cell by its `value`.
    pub fn draw_heatmap(
        &self,
        drawing: &mut Drawing,
        mapping: &ColourMapping,
        value: impl Fn(IVec2) -> f64,
    ) {
        let is_smooth = self.layout.size.max_element() > MAX_VISIBLE_CELLS;
        let colours = mapping.colours.clone();
        let colour_index = |cell| mapping.colour_index(value(cell));
        drawing.heatmap(self.world, self.layout.size, colours, is_smooth, colour_index);
    }

    /// Paints over each cell for which `paint_index` gives an index into `paints`.
    pub fn draw_mask(
        &self,
        drawing: &mut Drawing,
        paints: &[Paint],
        paint_index: &dyn Fn(IVec2) -> Option<u8>,
    ) {
        if self.layout.cells().any(|cell| paint_index(cell).is_some()) {
            let colours = ColourScale::Paints(paints.into());
            let colour_index = |cell| paint_index(cell).unwrap_or(NO_COLOUR);
            drawing.heatmap(self.world, self.layout.size, colours, false, colour_index);
        }
    }

    /// Draws the lines along which `field` has each of the `levels`.
    pub fn draw_contours(
        &self,
        drawing: &mut Drawing,
        field: &Field,
        levels: &[f64],
        style: Style,
    ) {
        if drawing.frame.is_camera_only {
            return;
        }
        for &level in levels {
            for line in contour::isolines(field, level) {
                drawing.polyline(line.into_iter().map(|cell| self.to_world(cell)), style);
            }
        }
    }

    /// Draws a line around the cells for which `is_inside` is true.
    pub fn draw_outline(
        &self,
        drawing: &mut Drawing,
        is_inside: &dyn Fn(IVec2) -> bool,
        style: Style,
    ) {
        if self.layout.cells().any(is_inside) {
            let mask = Field::from_fn(self.layout, |cell| is_inside(cell).into());
            self.draw_contours(drawing, &mask, &[0.5], style);
        }
    }
}

/// Points the camera at `world`, with `margin` pixels around it and room for a legend below.
pub fn fit_camera_above_legend(drawing: &mut Drawing, world: Rect, margin: f64) {
    let mut viewport = drawing.viewport(margin);
    viewport.max.y -= Drawing::LEGEND_HEIGHT - 4.0;
    drawing.camera = Camera::fit(drawing.shared_region(world), viewport);
}

/// Rounds a dragged position to three decimals, so that it reads well as a parameter.
pub fn round_to_thousandths(point: DVec2) -> DVec2 {
    (1000.0 * point).round() / 1000.0
}

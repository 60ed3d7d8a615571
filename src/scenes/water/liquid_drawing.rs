//! Draws a level set so that it looks like water, whichever method computed it.

use crate::lighting::{self, Look};
use draw::{Colour, Drawing, Rect, Style};
use glam::DVec2;
use numeric::contour;
use numeric::grid::Field;
use physics::paddle::Paddle;
use scenes_common::grid_view::GridView;

/// The direction toward the light that the surface reflects.
pub const LIGHT_DIRECTION: DVec2 = DVec2::new(-0.45, 0.89);
/// The distance from the surface to the highlight under it, in pixels.
const HIGHLIGHT_INSET: f64 = 1.6;
/// The width of the highlight where the surface faces away from the light, and toward it, in pixels.
const HIGHLIGHT_WIDTHS: [f64; 2] = [0.3, 2.4];
/// A surface with fewer points than this belongs to a droplet, which a highlight would fill.
const MIN_HIGHLIGHTED_POINTS: usize = 48;

/// Fills the region in which `phi` is negative.
pub fn fill_inside(drawing: &mut Drawing, view: GridView, phi: &Field, style: Style) {
    drawing.polygon_with_holes(&to_world(view, contour::sublevel_outlines(phi, 0.0)), style);
}

fn to_world(view: GridView, mut outlines: Vec<Vec<DVec2>>) -> Vec<Vec<DVec2>> {
    for point in outlines.iter_mut().flatten() {
        *point = view.to_world(*point);
    }
    outlines
}

/// Draws the liquid, which is where `phi` is negative.
pub fn draw_liquid(drawing: &mut Drawing, view: GridView, phi: &Field, look: &Look) {
    if drawing.frame.is_camera_only {
        return;
    }
    let in_cells = contour::sublevel_outlines(phi, 0.0);
    if in_cells.is_empty() {
        return;
    }
    let bounds = Rect::bounding(in_cells.iter().flatten().copied());
    let lit = lighting::draw_light(drawing, view, phi, bounds, look);

    // The light is as coarse as the grid. The background covers it up to a smooth, sharp edge.
    let mut outlines = to_world(view, in_cells.iter().map(|line| cut_corners(line)).collect());
    let pixel = drawing.pixels_to_world(1.0);
    let [a, b, c, d] = Rect::new(lit.min - pixel, lit.max + pixel).corners();
    outlines.push(vec![a, d, c, b, a]);
    drawing.polygon_with_holes(&outlines, Style::fill(look.background));
    outlines.pop();

    // Only the stretches of an outline that are away from the walls are a surface.
    let inside_walls = Rect::new(view.world.min + 0.01 * pixel, view.world.max - 0.01 * pixel);
    let is_on_wall = |&point: &DVec2| point.clamp(inside_walls.min, inside_walls.max) != point;
    for outline in &outlines {
        for surface in outline.chunk_by(|from, to| !(is_on_wall(from) && is_on_wall(to))) {
            if surface.len() >= MIN_HIGHLIGHTED_POINTS {
                draw_highlight(drawing, surface);
            }
            if surface.len() > 1 {
                drawing.polyline(surface.iter().copied(), Style::stroke(Colour::Water, 1.25));
            }
        }
    }
}

/// Rounds a closed outline by one step of Chaikin's subdivision. It ends with its first point.
fn cut_corners(outline: &[DVec2]) -> Vec<DVec2> {
    let mut rounded = Vec::with_capacity(2 * outline.len());
    for side in outline.windows(2) {
        rounded.extend([side[0].lerp(side[1], 0.25), side[0].lerp(side[1], 0.75)]);
    }
    rounded.extend(rounded.first().copied());
    rounded
}

/// Draws a bright rim under a stretch of surface that has the liquid on its left. It is widest where
/// the surface faces the light.
fn draw_highlight(drawing: &mut Drawing, surface: &[DVec2]) {
    let pixel = drawing.pixels_to_world(1.0);
    let [min_width, max_width] = HIGHLIGHT_WIDTHS;
    let mut outer_edge = Vec::new();
    let mut inner_edge = Vec::new();
    for points in surface.windows(3).step_by(2) {
        let inward = (points[2] - points[0]).perp().normalize_or_zero();
        let facing = (-inward.dot(LIGHT_DIRECTION)).max(0.0);
        let width = min_width + (max_width - min_width) * facing * facing * facing;
        outer_edge.push(points[1] + HIGHLIGHT_INSET * pixel * inward);
        inner_edge.push(points[1] + (HIGHLIGHT_INSET + width) * pixel * inward);
    }

    let highlight = outer_edge.into_iter().chain(inner_edge.into_iter().rev());
    drawing.polygon(highlight, Style::fill(Colour::Cloud.with_opacity(0.8).with_lightness(1.0)));
}

/// Draws the contour on which `phi` is zero.
pub fn draw_interface(drawing: &mut Drawing, view: GridView, phi: &Field, colour: Colour) {
    view.draw_contours(drawing, phi, &[0.0], Style::stroke(colour, 1.75));
}

/// Draws walls whose inner faces lie on the edges of `interior`.
pub fn draw_walls(drawing: &mut Drawing, interior: Rect) {
    let thickness = 3.0;
    let size = interior.size() + drawing.pixels_to_world(thickness);
    let centre_line = Rect::from_centre_size(interior.centre(), size);
    drawing.polygon(centre_line.corners(), Style::stroke(Colour::Quiet, thickness));
}

/// Draws the paddle, if there is one, in a tank that has been moved by `offset`.
pub fn draw_paddle(drawing: &mut Drawing, paddle: Option<Paddle>, offset: DVec2) {
    if let Some(paddle) = paddle {
        let style = Style::fill(Colour::Cloud.with_opacity(0.2))
            .with_stroke(Colour::Ink.with_opacity(0.7), 1.5);
        drawing.circles([paddle.centre + offset], paddle.radius, style.dashed());
    }
}

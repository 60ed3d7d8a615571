//! Draws the shape, the field φ that represents it, and the marching squares that find its edge.

use super::MovingShape;
use crate::liquid_drawing::{draw_interface, fill_inside};
use draw::{Colour, Drawing, Rect, Style};
use glam::{DVec2, dvec2};
use numeric::contour;
use numeric::grid::Field;
use scenes_common::grid_view::{ColourMapping, GridView};
use std::f64::consts::TAU;

/// The interval between the contours of φ, in metres.
const CONTOUR_INTERVAL: f64 = 0.05;
/// A grid with more cells along a side than this is too fine to be drawn.
const MAX_DRAWN_CELLS: u32 = 64;

pub fn draw_shape(shape: &MovingShape, drawing: &mut Drawing) {
    let view = fit_camera(shape, drawing);
    let flow = &shape.model.flow;
    let amplitude = flow.amplitude(shape.time());
    drawing.vector_field(view.world, Colour::Metal, &|point| 0.8 * amplitude * flow.pattern(point));

    fill_inside(drawing, view, &shape.model.phi, Style::fill(Colour::Run.tint(0.6)));
    draw_interface(drawing, view, &shape.model.phi, Colour::Run);
    draw_true_edge(shape, drawing);
    draw_border_and_probe(shape, view, drawing);
}

pub fn draw_field(shape: &MovingShape, drawing: &mut Drawing) {
    let view = fit_camera(shape, drawing);
    let phi = &shape.model.phi;
    let cells_per_metre = shape.cells_per_metre();

    let mapping = ColourMapping::symmetric(1.0);
    view.draw_heatmap(drawing, &mapping, |cell| phi[cell] / cells_per_metre);
    fill_inside(drawing, view, phi, Style::fill(Colour::Water.with_opacity(0.25)));

    let levels: Vec<f64> = (-2..14)
        .filter(|&line| line != 0)
        .map(|line| f64::from(line) * CONTOUR_INTERVAL * cells_per_metre)
        .collect();
    view.draw_contours(drawing, phi, &levels, Style::stroke(Colour::Ink.with_opacity(0.3), 1.0));
    draw_interface(drawing, view, phi, Colour::Ink);
    draw_normals(phi, view, drawing);

    draw_border_and_probe(shape, view, drawing);
    mapping.draw_legend(drawing, "m");
}

/// Draws short outward normals at intervals along the edge.
fn draw_normals(phi: &Field, view: GridView, drawing: &mut Drawing) {
    let min_gap = drawing.pixels_to_world(16.0);
    let length = drawing.pixels_to_world(9.0);
    let mut previous_base = DVec2::INFINITY;
    for point in contour::isolines(phi, 0.0).into_iter().flatten() {
        let base = view.to_world(point);
        if base.distance(previous_base) > min_gap {
            let normal = phi.gradient(point).normalize_or_zero();
            drawing.polyline([base, base + length * normal], Style::stroke(Colour::Force, 1.5));
            previous_base = base;
        }
    }
}

pub fn draw_marching_squares(shape: &MovingShape, drawing: &mut Drawing) {
    let view = fit_camera(shape, drawing);
    let phi = &shape.model.phi;
    let dot_radius = 0.16 / shape.cells_per_metre();

    fill_inside(drawing, view, phi, Style::fill(Colour::Run.tint(0.25)));
    if shape.settings.cells <= MAX_DRAWN_CELLS {
        draw_grid_lines(view, drawing);
        let inside = view.layout.cells().filter(|&cell| phi[cell] < 0.0);
        let centres = inside.map(|cell| view.to_world(cell.as_dvec2()));
        drawing.circles(centres, dot_radius, Style::fill(Colour::Run));
    }
    draw_true_edge(shape, drawing);
    draw_interface(drawing, view, phi, Colour::Run);

    let crossings = contour::isolines(phi, 0.0).into_iter().flatten();
    let hollow = Style::fill(Colour::Stage).with_stroke(Colour::Run, 1.25);
    drawing.circles(crossings.map(|point| view.to_world(point)), 0.8 * dot_radius, hollow);
    draw_border_and_probe(shape, view, drawing);
}

/// Draws the lines through the centres of the cells, which are the sides of the marching squares.
fn draw_grid_lines(view: GridView, drawing: &mut Drawing) {
    let style = Style::stroke(Colour::Metal.with_opacity(0.6), 1.0);
    for i in 0..view.layout.size.x {
        let coordinate = view.to_world(DVec2::splat(i.into())).x;
        drawing.polyline([dvec2(coordinate, 0.0), dvec2(coordinate, 1.0)], style);
        drawing.polyline([dvec2(0.0, coordinate), dvec2(1.0, coordinate)], style);
    }
}

fn fit_camera(shape: &MovingShape, drawing: &mut Drawing) -> GridView {
    let view =
        GridView { layout: shape.model.phi.layout, world: Rect::new(DVec2::ZERO, DVec2::ONE) };
    view.fit_camera(drawing, 8.0);
    view
}

fn draw_true_edge(shape: &MovingShape, drawing: &mut Drawing) {
    drawing.polygon(shape.model.markers.iter().copied(), Style::stroke(Colour::Ink, 1.0));
}

/// The probe is drawn with a circle of radius |φ|, and a line to what φ says is the nearest edge.
fn draw_border_and_probe(shape: &MovingShape, view: GridView, drawing: &mut Drawing) {
    drawing.polygon(view.world.corners(), Style::stroke(Colour::Metal, 1.5));

    let probe = shape.probe_position();
    let phi = shape.phi_at_probe();
    let into_square = |point: DVec2| point.clamp(DVec2::ZERO, DVec2::ONE);
    let line = Style::stroke(Colour::Motion, 1.25);

    let circle = Drawing::arc(probe, phi.abs(), 0.0, TAU);
    drawing.polyline(circle.map(into_square), line.dashed());
    let nearest_edge = probe - phi * shape.gradient_at_probe().normalize_or_zero();
    drawing.polyline([probe, into_square(nearest_edge)], line);

    let knob = Style::fill(Colour::Motion).with_stroke(Colour::Stage, 2.0);
    drawing.circles([probe], drawing.pixels_to_world(6.0), knob);
}

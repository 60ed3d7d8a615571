//! Draws the field or its error, with the boundary conditions and the sources marked on it.

use super::settings::{ProblemKind, edge_node};
use super::{LENS_RADIUS, Relaxation};
use draw::{Colour, ColourMap, Drawing, Rect, Style, figures};
use glam::{DVec2, IVec2};
use numeric::grid::Field;
use physics::fields::poisson::{Node, node_position};
use scenes_common::grid_view::{ColourMapping, GridView};

/// Colours that span the solution, so that they stay the same while the guess changes. The range
/// includes zero, and its ends are round numbers.
pub fn colour_mapping(relaxation: &Relaxation) -> ColourMapping {
    let field = relaxation.solution().unwrap_or(&relaxation.guess);
    let min = field.iter().fold(0.0, f64::min);
    let max = field.iter().fold(0.0, f64::max);

    let tick = figures::nice_ceiling((max - min).max(1e-9) / 20.0);
    let rounding_slack = 1e-6;
    let low_ticks = (min / tick + rounding_slack).floor();
    let high_ticks = (max / tick - rounding_slack).ceil().max(0.0);
    if high_ticks > low_ticks {
        ColourMapping::sequential(ColourMap::Plasma, low_ticks * tick, high_ticks * tick)
    } else {
        ColourMapping::sequential(ColourMap::Plasma, 0.0, 1.0)
    }
}

pub fn draw_field(relaxation: &Relaxation, drawing: &mut Drawing) {
    let mapping = colour_mapping(relaxation);
    let view = draw_values(relaxation, &relaxation.guess, &mapping, drawing);

    // The contours of a noisy guess would hide it, so they wait until it is smooth.
    let [low, high] = mapping.range;
    if relaxation.residual() < high - low {
        let levels: Vec<f64> =
            (1..10).map(|tenths| low + (high - low) * f64::from(tenths) / 10.0).collect();
        let style = Style::stroke(Colour::Cloud.with_opacity(0.55), 1.0);
        view.draw_contours(drawing, &guess_outside_walls(relaxation), &levels, style);
    }
    draw_annotations(relaxation, view, Colour::Cloud, drawing);
}

pub fn draw_error(relaxation: &Relaxation, drawing: &mut Drawing) {
    let error = relaxation.error().unwrap_or_else(|_| Field::zero(relaxation.guess.layout));
    let mapping = ColourMapping::symmetric(error.max_abs()).shared(drawing);
    let view = draw_values(relaxation, &error, &mapping, drawing);
    draw_annotations(relaxation, view, Colour::Ink, drawing);
    if let Err(reason) = relaxation.solution() {
        drawing.label(view.world.centre(), reason);
    }
}

/// Draws each node as the centre of a cell, so the picture is one spacing wider than the square.
fn draw_values(
    relaxation: &Relaxation,
    values: &Field,
    mapping: &ColourMapping,
    drawing: &mut Drawing,
) -> GridView {
    let size = DVec2::splat(1.0 + 1.0 / relaxation.settings.intervals());
    let world = Rect::from_centre_size(DVec2::splat(0.5), size);
    let view = GridView { layout: values.layout, world };
    view.fit_camera(drawing, 6.0);
    view.draw_heatmap(drawing, mapping, |node| values[node]);
    mapping.draw_legend(drawing, "");
    view
}

/// The guess with NaN in its walls, through which no contour is drawn.
fn guess_outside_walls(relaxation: &Relaxation) -> Field {
    Field::from_fn(relaxation.guess.layout, |node| {
        if relaxation.problem.nodes[node].is_wall() { f64::NAN } else { relaxation.guess[node] }
    })
}

/// Walls are filled in, fixed values have a solid outline, and painted sources have a dashed one.
fn draw_annotations(
    relaxation: &Relaxation,
    view: GridView,
    colour: Colour,
    drawing: &mut Drawing,
) {
    let settings = &relaxation.settings;
    let nodes = &relaxation.problem.nodes;

    let wall_paints = [Colour::Metal.into(), Colour::Heat.into()];
    view.draw_mask(drawing, &wall_paints, &|node| match nodes[node] {
        Node::Neumann(0.0) => Some(0),
        Node::Neumann(_) => Some(1),
        Node::Unknown(_) | Node::Dirichlet(_) => None,
    });

    let outline = Style::stroke(colour, 1.5);
    let is_fixed = |node: IVec2| matches!(nodes[node], Node::Dirichlet(_));
    view.draw_outline(drawing, &is_fixed, outline);
    if settings.problem == ProblemKind::Custom {
        let is_painted_source =
            |node: IVec2| matches!(nodes[node], Node::Unknown(f) if f != settings.source);
        view.draw_outline(drawing, &is_painted_source, outline.dashed());
    }
    draw_edge_fluxes(nodes, colour, drawing);

    let lens = [relaxation.lens_position()];
    drawing.circles(lens, LENS_RADIUS, Style::stroke(Colour::Ink.with_opacity(0.6), 4.0));
    drawing.circles(lens, LENS_RADIUS, Style::stroke(Colour::Stage, 2.0));
    relaxation.painting.draw_full_notice(drawing, view.world.centre());
}

/// Draws arrows where the gradient at an edge lets heat flow in or out.
fn draw_edge_fluxes(nodes: &Field<Node>, colour: Colour, drawing: &mut Drawing) {
    let layout = nodes.layout;
    let arrow_length = 0.08;
    for outward in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
        for eighths in [1, 3, 5, 7] {
            let node = edge_node(layout, outward, (layout.size.x - 1) * eighths / 8);
            let on_edge = node_position(layout, node);
            let inside = on_edge - arrow_length * outward.as_dvec2();
            match nodes[node + outward] {
                Node::Neumann(gradient) if gradient > 0.0 => drawing.arrow(on_edge, inside, colour),
                Node::Neumann(gradient) if gradient < 0.0 => drawing.arrow(inside, on_edge, colour),
                _ => {}
            }
        }
    }
}

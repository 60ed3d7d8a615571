//! Two views inside a solver: the five-point stencil at one node, and the levels of a V-cycle.

use super::{Relaxation, picture};
use draw::{Colour, Drawing, Rect, Style, Text, figures, text};
use glam::{DVec2, IVec2, dvec2};
use numeric::grid::poisson::{Multigrid, relaxation::local_correction};
use numeric::grid::{Field, Layout};
use physics::fields::poisson::Node;
use scenes_common::framing::fit_view;
use scenes_common::grid_view::{ColourMapping, GridView};

/// Only this many of the finest levels of a V-cycle are shown.
const MAX_LEVELS_SHOWN: usize = 4;
/// The sign of x on the descending side of the V, and on its ascending side.
const DESCENDING: f64 = -1.0;
const ASCENDING: f64 = 1.0;

/// Draws the node under the lens and its four neighbours, with the value that would balance them.
pub fn draw_stencil(relaxation: &Relaxation, drawing: &mut Drawing) {
    fit_view(drawing, Rect::new([-1.5, -2.05], [1.5, 1.5]), 6.0);
    let mapping = picture::colour_mapping(relaxation);
    let middle = relaxation.settings.lens_node();

    for offset in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::ZERO] {
        let node = middle + offset;
        let centre = offset.as_dvec2();
        let tile = Rect::from_centre_size(centre, DVec2::splat(0.8));
        if !relaxation.guess.layout.contains(node) || relaxation.problem.nodes[node].is_wall() {
            drawing.polygon(tile.corners(), Style::fill(Colour::Metal.tint(0.5)));
            drawing.label(centre, text!("poisson.stencil.wall", "wall"));
            continue;
        }

        let value = relaxation.guess[node];
        let view = GridView { layout: Layout::new(IVec2::ONE), world: tile };
        view.draw_heatmap(drawing, &mapping, |_| value);
        drawing.arrow(0.6 * centre, 0.41 * centre, Colour::Quiet);

        let label_background = Rect::from_centre_size(centre, dvec2(0.74, 0.28));
        drawing.rounded_rect(label_background, 0.06, Style::fill(Colour::Stage));
        let label = text!("poisson.node_value", "{value}", value = figures::rounded(value, 3));
        drawing.label(centre, label).colour(Colour::Ink).bold = offset == IVec2::ZERO;
    }

    drawing.label(dvec2(0.0, -1.75), stencil_caption(relaxation, middle)).colour(Colour::Ink);
}

fn stencil_caption(relaxation: &Relaxation, node: IVec2) -> Text {
    let Node::Unknown(_) = relaxation.problem.nodes[node] else {
        return text!("poisson.stencil.fixed", "This node is fixed");
    };
    let guess = &relaxation.guess;
    let i = guess.layout.index(node);
    let correction = local_correction(relaxation.laplacian(), guess, &relaxation.problem.rhs, i);
    text!(
        "poisson.stencil.open",
        "The stencil gives {value}",
        value = figures::rounded(guess[i] + correction, 3)
    )
}

/// Draws what a V-cycle would do with the present residual: the residual on each level as it
/// descends, and the correction on each level as it ascends. Each tile has its own colour range.
pub fn draw_v_cycle(relaxation: &Relaxation, drawing: &mut Drawing) {
    let mut multigrid = Multigrid::new(relaxation.laplacian().clone());
    multigrid.precondition(&relaxation.residual_field());
    let levels = &multigrid.levels[..multigrid.levels.len().min(MAX_LEVELS_SHOWN)];
    let coarsest = levels.len() - 1;

    let tile_centre = |depth: usize, side: f64| {
        let height = (coarsest - depth) as f64;
        dvec2(side * (0.62 + 1.1 * height), 0.95 * height)
    };
    let top_right = tile_centre(0, ASCENDING);
    fit_view(drawing, Rect::new([-top_right.x - 0.8, -0.85], top_right + dvec2(0.8, 0.85)), 4.0);

    for (depth, level) in levels.iter().enumerate() {
        for (side, values) in [(DESCENDING, &level.b), (ASCENDING, &level.x)] {
            draw_tile(values, tile_centre(depth, side), drawing);
            if depth < coarsest {
                draw_transfer_arrow(
                    tile_centre(depth, side),
                    tile_centre(depth + 1, side),
                    side,
                    drawing,
                );
            }
        }

        let grid_size = format!("{}²", level.x.layout.size.x);
        if depth < coarsest {
            let position = tile_centre(depth, DESCENDING) + dvec2(0.5, 0.3);
            drawing.label(position, grid_size).offset_towards(DVec2::X);
        } else {
            drawing.label(dvec2(0.0, -0.5), grid_size).offset_towards(DVec2::Y);
        }
    }

    let titles = [
        (DESCENDING, text!("poisson.cycle.down", "residual")),
        (ASCENDING, text!("poisson.cycle.up", "correction")),
    ];
    for (side, title) in titles {
        let position = tile_centre(0, side) + dvec2(0.0, 0.5);
        drawing.label(position, title).colour(Colour::Ink).offset_towards(DVec2::NEG_Y);
    }
}

/// Draws the restriction from a fine tile to a coarse one, or the prolongation back.
fn draw_transfer_arrow(fine_centre: DVec2, coarse_centre: DVec2, side: f64, drawing: &mut Drawing) {
    let below_fine = fine_centre - dvec2(0.0, 0.6);
    let beside_coarse = coarse_centre + dvec2(0.6 * side, -0.15);
    if side == DESCENDING {
        drawing.arrow(below_fine, beside_coarse, Colour::Quiet);
    } else {
        drawing.arrow(beside_coarse, below_fine, Colour::Quiet);
    }
}

fn draw_tile(values: &Field<f32>, centre: DVec2, drawing: &mut Drawing) {
    let view =
        GridView { layout: values.layout, world: Rect::from_centre_size(centre, DVec2::ONE) };
    let max_abs = values.iter().map(f32::abs).fold(0.0, f32::max);
    view.draw_heatmap(drawing, &ColourMapping::symmetric(max_abs.into()), |cell| {
        values[cell].into()
    });
    drawing.polygon(view.world.corners(), Style::stroke(Colour::Metal, 1.0));
}

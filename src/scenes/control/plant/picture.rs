//! The plant as coloured triangles: wood that turns from brown to green as it thins, with leaves
//! and flowers in front of it.

use super::{GROWN_SIZE, Plant};
use draw::{Colour, ColourScale, Drawing, Rect, Style};
use glam::{DVec2, dvec2};
use physics::control::behaviour::tree::{self, BranchKind};
use scenes_common::framing::{draw_scale_bar, fit_view_to_floor};
use scenes_common::landscape::draw_landscape;

/// The index in the palette of the thickest wood. Thinner wood has lower indices.
const BARK_COLOUR: u8 = 2;
/// The index in the palette of the first of the leaves' colours.
const FIRST_LEAF_COLOUR: u8 = 3;
const LEAF_COLOUR_COUNT: usize = 3;
const FLOWER_COLOUR: u8 = 6;
const PETAL_COUNT: u32 = 5;
/// The angle from one petal to the next, in radians: about a fifth of a turn.
const PETAL_ANGLE: f64 = 1.2566;

/// Three corners, each with its index in the palette.
type Triangle = [(DVec2, u8); 3];

fn palette() -> ColourScale {
    let green = Colour::Motion;
    let brown = Colour::Heat.tint(1.0);
    ColourScale::Paints(vec![
        green.into(),
        green.tint(1.0).with_lightness(-0.25),
        brown.with_lightness(-0.4),
        green.tint(0.9),
        green.tint(0.7),
        green.tint(0.55),
        Colour::Run.tint(0.85),
    ])
}

pub fn draw(plant: &Plant, drawing: &mut Drawing) {
    // The camera pulls back more slowly than the plant grows, so a seedling is visible, and is seen
    // to grow.
    let relative_size = plant.bounds.size().max_element() / GROWN_SIZE;
    let zoom = libm::pow(relative_size.clamp(1e-3, 1.0), 0.7);
    let needed = Rect::bounding([
        zoom * (plant.grown_bounds.min - dvec2(0.15, 0.14)),
        zoom * (plant.grown_bounds.max + dvec2(0.22, 0.08)),
        plant.bounds.min,
        plant.bounds.max,
    ]);
    let visible = fit_view_to_floor(drawing, needed);
    if drawing.frame.is_camera_only {
        return;
    }

    let soil = Rect::new(visible.min, visible.max.with_y(zoom * plant.grown_bounds.min.y));
    draw_landscape(drawing, Rect::new(visible.min.with_y(soil.max.y), visible.max), GROWN_SIZE);
    drawing.polygon(soil.corners(), Style::fill(Colour::Heat.tint(0.3)));
    draw_branches(plant, drawing);
    if let Some(source) = plant.blowing_from {
        draw_ripples(source, drawing);
    }
    draw_scale_bar(drawing, visible, "m");
}

fn draw_branches(plant: &Plant, drawing: &mut Drawing) {
    let radii = plant.radii();
    let branches = plant.bent_branches(&radii);
    let tips = tree::tip_positions(&branches);
    let min_radius = drawing.pixels_to_world(0.45);

    let mut wood = Vec::new();
    let mut foliage = Vec::new();
    for (i, branch) in branches.iter().enumerate() {
        let tip = tips[i];
        let base = tip - branch.span;
        match branch.kind {
            BranchKind::Wood => {
                let direction = branch.span.normalize_or_zero();
                let side = radii[i].max(min_radius) * direction.perp();
                // Each segment overlaps its parent, so that a bend shows no crack.
                let overlap = 0.5 * radii[i].min(branch.span.length()) * direction;
                let corners =
                    [base - side - overlap, tip - side, tip + side, base + side - overlap];
                wood.extend(quadrilateral(corners, wood_colour(plant, radii[i])));
            }
            BranchKind::Leaf => {
                let widest = base + 0.42 * branch.span;
                let side = 0.24 * branch.span.perp();
                let colour = FIRST_LEAF_COLOUR + (i % LEAF_COLOUR_COUNT) as u8;
                foliage.extend(quadrilateral([base, widest - side, tip, widest + side], colour));
            }
            BranchKind::Flower => add_flower(base, branch.span / 2.0, &mut foliage),
            BranchKind::Gap => {}
        }
    }
    drawing.shaded_triangles(&mut wood.into_iter().chain(foliage), palette());
}

fn quadrilateral(corners: [DVec2; 4], colour: u8) -> [Triangle; 2] {
    let [a, b, c, d] = corners.map(|corner| (corner, colour));
    [[a, b, c], [a, c, d]]
}

fn wood_colour(plant: &Plant, radius: f64) -> u8 {
    let in_twig_radii = radius * plant.grown_twig_count.sqrt() / plant.settings.trunk;
    let darkness = (in_twig_radii - 0.9).clamp(0.0, 3.0).sqrt() * 1.5;
    (darkness as u8).min(BARK_COLOUR)
}

/// `first_petal` is the vector from the centre to the tip of one petal.
fn add_flower(centre: DVec2, first_petal: DVec2, triangles: &mut Vec<Triangle>) {
    for i in 0..PETAL_COUNT {
        let petal = DVec2::from_angle(PETAL_ANGLE * f64::from(i)).rotate(first_petal);
        let widest = centre + 0.65 * petal;
        let side = 0.36 * petal.perp();
        let corners = [centre, widest - side, centre + petal, widest + side];
        triangles.extend(quadrilateral(corners, FLOWER_COLOUR));
    }
}

/// Draws rings round the point from which the pointer blows.
fn draw_ripples(source: DVec2, drawing: &mut Drawing) {
    for ring in [1.0, 2.0, 3.0] {
        let style = Style::stroke(Colour::Water.with_opacity(0.7 / ring), 1.5);
        drawing.circles([source], drawing.pixels_to_world(9.0 * ring), style);
    }
}

//! The pictures of the cloth, and of what it lies on.

use super::settings::{Apparatus, Settings};
use super::simulation::{BALL_CENTRE, Drape, TABLE_CENTRE, TABLE_HALF_THICKNESS};
use super::skirt::SkirtGrid;
use crate::fabrics;
use draw::{Colour, Drawing, Drawing3d, Mesh};
use glam::DVec3;
use scenes_common::soft_body::draw_obstacle;

pub fn draw_cloth(drape: &Drape, drawing: &mut Drawing) {
    let settings = &drape.settings;
    let colour_index = |triangle| match settings.setup {
        Apparatus::Skirt => skirt_colour_index(settings, triangle),
        _ => fabrics::gingham(settings.resolution, triangle),
    };
    draw_scene(drape, drawing, &|surface, space| {
        settings.fabric.draw(surface, &colour_index, space)
    });
}

pub fn draw_strain(drape: &Drape, drawing: &mut Drawing) {
    let strains = drape.cloth.strains(&drape.body.x);
    draw_scene(drape, drawing, &|surface, space| {
        fabrics::draw_strain(surface, &|triangle, _| strains[triangle], space);
    });
    fabrics::draw_strain_legend(drawing);
}

/// The skirt's lower layer is striped, and its upper layer is plain.
fn skirt_colour_index(settings: &Settings, triangle: usize) -> u8 {
    let grid = SkirtGrid::new(settings);
    let squares_per_row = grid.columns as usize - 1;
    let squares_in_lower_layer = 2 * squares_per_row * (grid.rows[0] as usize - 1);
    let square = triangle / 2;
    if square < squares_in_lower_layer {
        fabrics::FIRST_STRIPE + (square % squares_per_row % 2) as u8
    } else {
        fabrics::DARK_CHECK
    }
}

/// Draws the floor, the supports and the stitches, and leaves the cloth itself to `draw_surface`.
fn draw_scene(drape: &Drape, drawing: &mut Drawing, draw_surface: &dyn Fn(&Mesh, &mut Drawing3d)) {
    let x = &drape.body.x;
    let surface = Mesh::new(&x[..], &drape.mesh.triangles[..]);
    let is_skirt = drape.settings.setup == Apparatus::Skirt;
    let view_height = if is_skirt { 0.84 } else { 0.38 };
    let view_radius = if is_skirt { 0.84 } else { 0.6 };

    drawing.draw_3d(view_height * DVec3::Z, view_radius, &|space| {
        space.floor(DVec3::ZERO, 0.55);
        draw_supports(drape, space);
        draw_surface(&surface, space);
        for stitch in &drape.stitches.conditions {
            space.polyline(&stitch.nodes.map(|node| x[node as usize]), Colour::Ink.into(), 1.0);
        }
        drape.body.draw_drag_3d(space);
    });
}

/// Draws the obstacles, the stand under a ball or a table, and the hands.
fn draw_supports(drape: &Drape, space: &mut Drawing3d) {
    let metal = Colour::Metal.tint(0.8);
    for obstacle in &drape.solver.contacts.obstacles {
        draw_obstacle(obstacle, metal, space);
    }
    match drape.settings.setup {
        Apparatus::Ball => space.capsule(DVec3::ZERO, BALL_CENTRE, 0.015, 0.015, metal),
        Apparatus::Table => {
            let underside = TABLE_CENTRE - TABLE_HALF_THICKNESS * DVec3::Z;
            space.capsule(DVec3::ZERO, underside, 0.03, 0.02, metal);
        }
        Apparatus::Corners | Apparatus::Skirt => {}
    }
    for (&position, &is_pinned) in drape.body.x.iter().zip(&drape.body.is_pinned) {
        if is_pinned {
            space.sphere(position, 0.016, Colour::Quiet.into());
        }
    }
}

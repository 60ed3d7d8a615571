//! The pictures of the cloth, and of what it lies on.

use super::dress_form::draw_dress_form;
use super::settings::Apparatus;
use super::simulation::{BALL_CENTRE, Drape, TABLE_CENTRE, TABLE_HALF_THICKNESS};
use super::skirt::SkirtGrid;
use crate::cloth_surface::{ClothSurface, Panel, Square};
use crate::fabrics;
use draw::{Colour, Drawing, Drawing3d};
use glam::DVec3;
use scenes_common::soft_body::draw_obstacle;

pub fn draw_cloth(drape: &Drape, drawing: &mut Drawing) {
    let settings = &drape.settings;
    let pattern = |square| match settings.setup {
        Apparatus::Skirt => skirt_pattern(square),
        _ => fabrics::gingham(settings.resolution, square),
    };
    draw_scene(drape, drawing, &|space| {
        settings.fabric.draw(&surface(drape, &[], space), &pattern, space);
    });
}

pub fn draw_strain(drape: &Drape, drawing: &mut Drawing) {
    draw_scene(drape, drawing, &|space| {
        fabrics::draw_strain(&surface(drape, &strains_at_nodes(drape), space), space);
    });
    fabrics::draw_strain_legend(drawing);
}

fn surface(drape: &Drape, strains: &[f64], space: &Drawing3d) -> ClothSurface {
    let side = drape.settings.resolution;
    let panels: &[Panel] = match drape.settings.setup {
        Apparatus::Skirt => &SkirtGrid::new(&drape.settings).panels(),
        _ => &[Panel { columns: side, rows: side }],
    };
    ClothSurface::new(
        panels,
        &drape.body.x,
        strains,
        &drape.solver.contacts.obstacles,
        space.is_draft,
    )
}

/// For each node, the largest strain of the triangles that meet there.
fn strains_at_nodes(drape: &Drape) -> Vec<f64> {
    let mut strains = vec![0.0; drape.body.x.len()];
    for (nodes, strain) in drape.mesh.triangles.iter().zip(drape.cloth.strains(&drape.body.x)) {
        for &node in nodes {
            strains[node as usize] = strain.max(strains[node as usize]);
        }
    }
    strains
}

/// The skirt's lower layer is striped, and its upper layer is plain.
fn skirt_pattern(square: Square) -> u8 {
    let is_in_lower_layer = square.panel < 2;
    if is_in_lower_layer {
        fabrics::FIRST_STRIPE + (square.column % 2) as u8
    } else {
        fabrics::DARK_CHECK
    }
}

/// Draws the floor, the supports and the stitches, and leaves the cloth itself to `draw_surface`.
fn draw_scene(drape: &Drape, drawing: &mut Drawing, draw_surface: &dyn Fn(&mut Drawing3d)) {
    let x = &drape.body.x;
    let is_skirt = drape.settings.setup == Apparatus::Skirt;
    let view_height = if is_skirt { 0.84 } else { 0.38 };
    let view_radius = if is_skirt { 0.84 } else { 0.6 };

    drawing.draw_3d(view_height * DVec3::Z, view_radius, &|space| {
        space.floor(DVec3::ZERO, 0.55);
        draw_supports(drape, space);
        draw_surface(space);
        for stitch in &drape.stitches.conditions {
            space.polyline(&stitch.nodes.map(|node| x[node as usize]), Colour::Ink.into(), 1.0);
        }
        drape.body.draw_drag_3d(space);
    });
}

/// Draws the obstacles, the stand under a ball or a table, and the hands.
fn draw_supports(drape: &Drape, space: &mut Drawing3d) {
    let metal = Colour::Metal.tint(0.8);
    if drape.settings.setup == Apparatus::Skirt {
        draw_dress_form(space);
        return;
    }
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

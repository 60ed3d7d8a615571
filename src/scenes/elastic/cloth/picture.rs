//! The pictures of the sheet, and of whatever it hangs from.

use super::settings::Apparatus;
use super::simulation::Cloth;
use crate::cloth_surface::{ClothSurface, Panel};
use crate::fabrics;
use draw::{Colour, Drawing, Drawing3d};
use glam::{DVec3, dvec3};

/// The number of specks of dust round a falling sheet.
const DUST_COUNT: u32 = 70;
/// The step of a low-discrepancy sequence in the unit cube, which spreads the dust evenly.
const DUST_STEP: DVec3 = dvec3(0.819_172_5, 0.671_043_6, 0.549_700_5);

pub fn draw_cloth(cloth: &Cloth, drawing: &mut Drawing) {
    let checks = |square| fabrics::gingham(cloth.settings.resolution, square);
    draw_scene(cloth, drawing, &|space| {
        cloth.settings.fabric.draw(&surface(cloth, &[], space), &checks, space);
    });
}

pub fn draw_strain(cloth: &Cloth, drawing: &mut Drawing) {
    draw_scene(cloth, drawing, &|space| {
        fabrics::draw_strain(&surface(cloth, &cloth.strains(), space), space);
    });
    fabrics::draw_strain_legend(drawing);
}

fn surface(cloth: &Cloth, strains: &[f64], space: &Drawing3d) -> ClothSurface {
    let side = cloth.settings.resolution;
    ClothSurface::new(
        &[Panel { columns: side, rows: side }],
        &cloth.body.x,
        strains,
        &[],
        space.is_draft,
    )
}

/// Draws the floor and the supports, and leaves the sheet itself to `draw_surface`.
fn draw_scene(cloth: &Cloth, drawing: &mut Drawing, draw_surface: &dyn Fn(&mut Drawing3d)) {
    let size = cloth.settings.size;
    let floor_height = cloth.settings.floor_height();
    let (view_centre, radius_in_widths) = match cloth.settings.setup {
        // The camera follows a falling sheet.
        Apparatus::Falling => (cloth.body.centre_of_mass(), 0.95),
        Apparatus::Swing => (dvec3(0.0, 0.0, -0.56 * size), 0.88),
        Apparatus::Hanging | Apparatus::Flag => (dvec3(0.0, 0.0, -0.62 * size), 0.78),
    };

    drawing.draw_3d(view_centre, radius_in_widths * size, &|space| {
        let is_floor_near = view_centre.z - floor_height < 3.0 * size;
        if is_floor_near {
            space.floor(view_centre.with_z(floor_height), 0.85 * radius_in_widths * size);
        }
        match cloth.settings.setup {
            Apparatus::Flag => {
                draw_pole(dvec3(-0.51, 0.0, -1.35), dvec3(-0.51, 0.0, 0.06), size, space);
            }
            Apparatus::Falling => draw_dust(view_centre, size, space),
            Apparatus::Hanging | Apparatus::Swing => draw_rail(cloth, space),
        }
        draw_surface(space);
        cloth.body.draw_drag_3d(space);
    });
}

/// Draws a pole whose ends are given in widths of the sheet.
fn draw_pole(from: DVec3, to: DVec3, size: f64, space: &mut Drawing3d) {
    let radius = 0.012 * size;
    space.capsule(from * size, to * size, radius, radius, Colour::Metal.into());
}

/// Draws a rail on two posts, and a peg at each pinned node.
fn draw_rail(cloth: &Cloth, space: &mut Drawing3d) {
    let size = cloth.settings.size;
    draw_pole(dvec3(-0.66, 0.0, 0.02), dvec3(0.66, 0.0, 0.02), size, space);
    for post_x in [-0.66, 0.66] {
        draw_pole(dvec3(post_x, 0.0, -1.35), dvec3(post_x, 0.0, 0.02), size, space);
    }
    for (&position, &is_pinned) in cloth.body.x.iter().zip(&cloth.body.is_pinned) {
        if is_pinned {
            space.sphere(position, 0.024 * size, Colour::Quiet.into());
        }
    }
}

/// Draws specks that hang still in the air, against which a fall can be seen. They repeat in a
/// periodic box about the `centre`, and shrink away near its faces.
fn draw_dust(centre: DVec3, size: f64, space: &mut Drawing3d) {
    let box_size = 4.0 * size;
    for speck in 0..DUST_COUNT {
        let within_box = (f64::from(speck) * DUST_STEP - centre / box_size).fract_gl() - 0.5;
        let position = centre + box_size * within_box;
        let shrinkage = (2.0 - 4.0 * within_box.abs().max_element()).min(1.0);
        space.marker(position, 2.5 * shrinkage, Colour::Metal.into());
    }
}

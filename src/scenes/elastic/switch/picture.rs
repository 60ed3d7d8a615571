//! The picture of the device over its electrode. Heights are exaggerated, or the gap would not
//! show.

use super::settings::{BEAM_WIDTH, DeviceKind, PLATE_SIDE};
use super::simulation::Switch;
use draw::{Camera, Colour, ColourScale, Drawing, Drawing3d, Material, Mesh, Paint};
use draw::{figures, grid_triangles, text};
use glam::{DAffine3, DVec2, DVec3, dvec2, dvec3};
use std::f64::consts::TAU;

pub fn draw(switch: &Switch, drawing: &mut Drawing) {
    let settings = &switch.settings;
    let extent = settings.half_extent();
    let view_radius = if settings.setup == DeviceKind::Plate { 0.85 * extent } else { extent };
    let x: Vec<DVec3> = switch.device.body.x.iter().map(|&x| switch.exaggerate(x)).collect();

    drawing.draw_3d(0.28 * extent * DVec3::Z, view_radius, &|space| {
        match settings.setup {
            DeviceKind::Plate => draw_plate(switch, x[0], space),
            DeviceKind::Beam => draw_beam(switch, &x, space),
            DeviceKind::Membrane => {
                draw_membrane_housing(extent, space);
                draw_membrane(switch, &x, space);
            }
        }
        draw_field_lines(switch, &x, space);
    });

    drawing.camera = Camera::PIXELS;
    let caption = text!(
        "switch.exaggerated",
        "Heights exaggerated {times} times",
        times = figures::rounded(settings.vertical_exaggeration(), 2)
    );
    drawing.label(dvec2(6.0, 10.0), caption).offset_towards(DVec2::X);
}

/// Draws a box whose bottom face has its centre at `foot`.
fn draw_block(foot: DVec3, size: DVec3, paint: Paint, space: &mut Drawing3d) {
    let centre = foot + size.z / 2.0 * DVec3::Z;
    let block = Mesh::cuboid(size / 2.0, 1).transformed(&|vertex| centre + vertex);
    space.mesh(&block, Material::solid(paint));
}

/// Draws a rectangular electrode of the given `size`, on its substrate.
fn draw_electrode(switch: &Switch, size: DVec2, space: &mut Drawing3d) {
    let thickness = 0.02 * switch.settings.half_extent();
    let substrate_size = (size + 12.0 * thickness).extend(3.0 * thickness);
    draw_block(-4.0 * thickness * DVec3::Z, substrate_size, Colour::Metal.tint(0.6), space);
    draw_block(-thickness * DVec3::Z, size.extend(thickness), Colour::Heat.tint(0.7), space);
}

fn draw_stop(switch: &Switch, position: DVec2, space: &mut Drawing3d) {
    let side = 0.05 * switch.settings.half_extent();
    let height = switch.electrode.min_gap * switch.settings.vertical_exaggeration();
    draw_block(position.extend(0.0), dvec3(side, side, height), Colour::Quiet.into(), space);
}

/// Draws the plate, which hangs by its spring from a gantry.
fn draw_plate(switch: &Switch, position: DVec3, space: &mut Drawing3d) {
    let thickness = 4.0;
    draw_electrode(switch, DVec2::splat(PLATE_SIDE), space);
    draw_block(position, dvec3(PLATE_SIDE, PLATE_SIDE, thickness), Colour::Run.tint(0.8), space);

    let metal = Colour::Metal.into();
    let gantry_height = 0.82 * PLATE_SIDE;
    for side in [-1.0, 1.0] {
        for row in [-1.0, 1.0] {
            draw_stop(switch, 0.45 * PLATE_SIDE * dvec2(side, row), space);
        }
        let post_foot = dvec3(0.66 * PLATE_SIDE * side, 0.0, -8.0);
        draw_block(post_foot, dvec3(8.0, 14.0, gantry_height + 8.0), metal, space);
    }
    draw_block(gantry_height * DVec3::Z, dvec3(1.4 * PLATE_SIDE, 14.0, 6.0), metal, space);
    draw_coil(position.z + thickness, gantry_height, space);
}

/// Draws a helix about the z axis, whose ends taper to the axis.
fn draw_coil(bottom: f64, top: f64, space: &mut Drawing3d) {
    let segments = 120;
    let turns = 6.0;
    let mut points = Vec::new();
    for i in 0..=segments {
        let fraction = f64::from(i) / f64::from(segments);
        let taper = (20.0 * fraction.min(1.0 - fraction)).min(1.0);
        let around = 11.0 * taper * DVec2::from_angle(turns * TAU * fraction);
        points.push(around.extend(bottom + fraction * (top - bottom)));
    }
    space.polyline(&points, Colour::Quiet.into(), 3.0);
}

fn draw_beam(switch: &Switch, x: &[DVec3], space: &mut Drawing3d) {
    let extent = switch.settings.half_extent();
    draw_electrode(switch, dvec2(1.9 * extent, BEAM_WIDTH), space);

    let anchor_foot = dvec3(-1.03 * extent, 0.0, -0.08 * extent);
    let anchor_size = dvec3(0.14 * extent, 1.4 * BEAM_WIDTH, 0.47 * extent);
    draw_block(anchor_foot, anchor_size, Colour::Metal.into(), space);

    draw_swept_bar(x, 0.035 * extent, space);
    for i in -1..=2 {
        let stop_x = (0.3 * f64::from(i) + 0.33) * extent;
        draw_stop(switch, dvec2(stop_x, -0.4 * BEAM_WIDTH), space);
    }
}

/// Draws the beam's rectangular section, swept along the `line` of its underside. Each face is a
/// mesh of its own, so that the edges are sharp.
fn draw_swept_bar(line: &[DVec3], thickness: f64, space: &mut Drawing3d) {
    let paint = Colour::Run.tint(0.8);
    let section = [[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]]
        .map(|[y, z]| dvec3(0.0, y * BEAM_WIDTH, z * thickness));

    for side in 0..4 {
        let edge = [section[side], section[(side + 1) % 4]];
        let vertices: Vec<DVec3> =
            line.iter().flat_map(|&point| edge.map(|corner| point + corner)).collect();
        let face = Mesh::new(vertices, grid_triangles(2, line.len() as u32, false));
        space.mesh(&face, Material::solid(paint));
    }
    for end in [line[0], line[line.len() - 1]] {
        let cap = Mesh::new(section.map(|corner| end + corner), [[0, 1, 2], [0, 2, 3]]);
        space.mesh(&cap, Material::solid(paint));
    }
}

/// Draws the electrode and the clamp. The clamp stands on posts, so that the gap can be seen.
fn draw_membrane_housing(radius: f64, space: &mut Drawing3d) {
    // The arguments are in radii of the membrane. A repeated point makes a sharp edge.
    let mut draw_ring = |inner: f64, outer: f64, bottom: f64, top: f64, paint: Paint| {
        let profile = [
            dvec2(inner, bottom),
            dvec2(outer, bottom),
            dvec2(outer, bottom),
            dvec2(outer, top),
            dvec2(outer, top),
            dvec2(inner, top),
        ];
        space.lathe(&profile.map(|point| radius * point), DAffine3::IDENTITY, paint);
    };
    let substrate = Colour::Metal.tint(0.6);
    let electrode = Colour::Heat.tint(0.7);
    let clamp = Colour::Metal.into();
    draw_ring(0.0, 1.15, -0.08, -0.02, substrate);
    draw_ring(0.0, 1.0, -0.02, 0.0, electrode);
    draw_ring(0.99, 1.06, 0.285, 0.315, clamp);

    let post_radius = 0.022 * radius;
    for i in 0..6 {
        let post = 1.03 * radius * DVec2::from_angle(TAU * f64::from(i) / 6.0 + 0.3);
        let bottom = post.extend(-0.02 * radius);
        let top = post.extend(0.28 * radius);
        space.capsule(bottom, top, post_radius, post_radius, clamp);
    }
}

/// Draws the membrane in rings of two shades, without the ring that lies under the clamp.
fn draw_membrane(switch: &Switch, x: &[DVec3], space: &mut Drawing3d) {
    let mesh = &switch.device.mesh;
    let is_inside =
        |node: u32| mesh.positions[node as usize].length() < 1.001 * switch.settings.radius;
    let mut triangles = mesh.triangles.clone();
    triangles.retain(|nodes| nodes.iter().all(|&node| is_inside(node)));

    // The first n rings hold 6n² triangles.
    let ring_parity = |triangle: usize, _| ((triangle as f64 / 6.0).sqrt() as usize % 2) as u8;
    let shades = ColourScale::Paints(vec![Colour::Run.tint(0.8), Colour::Run.tint(0.68)]);
    let material = Material::indexed(shades, &ring_parity).with_specular(0.3);
    space.mesh(&Mesh::new(x, triangles), material);
}

/// Draws lines from the electrode up to the device, whose widths show the electric field there.
fn draw_field_lines(switch: &Switch, x: &[DVec3], space: &mut Drawing3d) {
    let body = &switch.device.body;
    let mut draw_line = |node: usize, foot: DVec2| {
        let field = switch.electrode.voltage / body.x[node].z.max(switch.electrode.min_gap);
        let width = (0.45 * field).min(4.0);
        space.polyline(&[foot.extend(0.0), foot.extend(x[node].z)], Colour::Force.tint(0.8), width);
    };

    if switch.settings.setup == DeviceKind::Plate {
        // The plate is one node, so it gets a square array of lines.
        for row in -2..=2 {
            for column in -2..=2 {
                draw_line(0, 0.19 * PLATE_SIDE * dvec2(column.into(), row.into()));
            }
        }
    } else {
        for node in (0..x.len()).filter(|&node| !body.is_pinned[node]).step_by(2) {
            draw_line(node, x[node].truncate());
        }
    }
}

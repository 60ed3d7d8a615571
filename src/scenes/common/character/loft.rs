//! Lofts: smooth solids that are given by a few elliptical cross-sections along an axis.

use crate::subdivision::subdivide_curve;
use draw::{Drawing3d, Material, Mesh, Paint, grid_triangles};
use glam::{DAffine3, DVec2, DVec3, DVec4, dvec3};
use std::f64::consts::TAU;

/// A cross-section: its z, its half-width along x, and how far it reaches to the front (−y) and to
/// the back (+y). All are in thousandths of the placement's axes, which is usually millimetres.
///
/// The sections are the control points of a B-spline, so the surface runs a little inside them. A
/// section of no size closes an end.
pub type Section = [i16; 4];

/// A loft whose radius is more than this many pixels has its sections subdivided twice.
const LARGE_RADIUS: f64 = 36.0;

/// The placement whose z axis reaches `from` one point `to` another. Its x and y axes have unit
/// length, and its front is turned toward the direction `front`.
pub fn placement_between(from: DVec3, to: DVec3, front: DVec3) -> DAffine3 {
    let axis = (to - from).normalize_or(DVec3::Z);
    let x_axis = axis.cross(front).normalize_or(axis.any_orthonormal_vector());
    DAffine3::from_cols(x_axis, axis.cross(x_axis), to - from, from)
}

/// Draws a loft whose `sections` are in order of increasing z. The larger it appears on the screen,
/// the more triangles it gets.
pub fn draw_loft(sections: &[Section], placement: &DAffine3, paint: Paint, space: &mut Drawing3d) {
    let mut profile = Vec::with_capacity(sections.len());
    let mut radius: f64 = 0.0;
    for section in sections {
        let section = DVec4::from(section.map(f64::from)) / 1000.0;
        radius = radius.max(section.y).max(section.z);
        profile.push(section);
    }
    let radius_in_pixels = radius * pixels_per_unit(placement, space);

    profile = subdivide_curve(&profile);
    if radius_in_pixels > LARGE_RADIUS {
        profile = subdivide_curve(&profile);
    }

    let sides = circle_segments(radius_in_pixels);
    let turn = DVec2::from_angle(TAU / f64::from(sides));
    let mut vertices = Vec::with_capacity(profile.len() * sides as usize);
    for section in &profile {
        let [z, half_width, front, back] = section.to_array();
        let mut direction = DVec2::X;
        for _ in 0..sides {
            let y = (back - front + (back + front) * direction.y) / 2.0;
            vertices.push(placement.transform_point3(dvec3(half_width * direction.x, y, z)));
            direction = turn.rotate(direction);
        }
    }

    let mut mesh = Mesh::new(vertices, grid_triangles(sides, profile.len() as u32, true));
    mesh.is_closed = true;
    space.mesh(&mesh, Material::solid(paint));
}

/// How long a placement's x axis would appear, in pixels, if it were seen from the side.
pub(super) fn pixels_per_unit(placement: &DAffine3, space: &Drawing3d) -> f64 {
    placement.x_axis.length() * space.camera.scale(placement.translation)
}

/// The number of sides of a polygon that stays within about half a pixel of a circle.
pub(super) fn circle_segments(radius_in_pixels: f64) -> u32 {
    ((3.0 * radius_in_pixels.sqrt()) as u32).clamp(6, 36)
}

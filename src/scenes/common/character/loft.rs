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

/// A shape with at least this many sides is large enough to have its curves subdivided twice.
pub(super) const MANY_SIDES: u32 = 18;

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
    let sides = circle_sides(placement, radius, space);

    profile = subdivide_curve(&profile);
    if sides >= MANY_SIDES {
        profile = subdivide_curve(&profile);
    }
    if space.is_draft {
        profile = profile.into_iter().step_by(2).collect();
    }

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

/// The number of sides for a circle whose `radius` is in a placement's units. A figure has many
/// parts, so each gets fewer than a solid that stands alone.
pub(super) fn circle_sides(placement: &DAffine3, radius: f64, space: &Drawing3d) -> u32 {
    let segments = space.circle_segments(placement.translation, radius * placement.x_axis.length());
    (segments * 3 / 4).max(6)
}

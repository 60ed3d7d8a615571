//! Solids of revolution. The larger one appears on the screen, the more triangles it gets.

use super::{Drawing3d, Material, Mesh};
use crate::{Colour, Paint};
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, dvec2};
use std::f64::consts::{FRAC_PI_2, PI};

/// The length of an arrow's head, in pixels.
const ARROWHEAD_LENGTH: f64 = 14.0;

/// The width of an arrow's shaft, in pixels.
const ARROW_WIDTH: f64 = 2.5;

impl Drawing3d {
    /// Draws a solid of revolution about the z axis, moved by `transform`. The `profile` is as in
    /// [`Mesh::lathe`].
    pub fn lathe(&mut self, profile: &[DVec2], transform: DAffine3, paint: Paint) {
        if !transform.is_finite() {
            return;
        }
        let max_radius = profile.iter().map(|point| point.x).fold(0.0, f64::max);
        let radius = max_radius * transform.matrix3.x_axis.length();
        let sides = self.circle_segments(transform.translation, radius);
        let mesh =
            Mesh::lathe(profile, sides).transformed(&|point| transform.transform_point3(point));
        self.mesh(&mesh, Material::solid(paint));
    }

    /// Draws an ellipsoid whose semi-axes are the columns of `axes`.
    pub fn ellipsoid(&mut self, centre: DVec3, axes: DMat3, paint: Paint) {
        let rings = (self.circle_segments(centre, axes.z_axis.length()) / 2).max(4);
        let latitude = |ring: u32| PI * (f64::from(ring) / f64::from(rings) - 0.5);
        let profile: Vec<_> = (0..=rings).map(|ring| DVec2::from_angle(latitude(ring))).collect();
        self.lathe(&profile, DAffine3::from_mat3_translation(axes, centre), paint);
    }

    pub fn sphere(&mut self, centre: DVec3, radius: f64, paint: Paint) {
        self.ellipsoid(centre, DMat3::IDENTITY * radius, paint);
    }

    /// Draws a ball that marks a point. Its `radius` is in pixels, and it casts no shadow.
    pub fn marker(&mut self, point: DVec3, radius: f64, paint: Paint) {
        let radius = self.pixels_to_world(radius, point);
        self.without_shadows(&|space| space.sphere(point, radius, paint));
    }

    /// Draws a cylinder with a hemisphere on each end. It tapers if the two radii differ.
    pub fn capsule(
        &mut self,
        from: DVec3,
        to: DVec3,
        from_radius: f64,
        to_radius: f64,
        paint: Paint,
    ) {
        const CAP_RINGS: u32 = 3;
        let (direction, length) = (to - from).normalize_and_length();
        let rings = self.refinement * CAP_RINGS;
        let latitudes = (0..=rings).map(|ring| FRAC_PI_2 * f64::from(ring) / f64::from(rings));
        let bottom =
            latitudes.clone().map(|angle| from_radius * DVec2::from_angle(angle - FRAC_PI_2));
        let top = latitudes.map(|angle| to_radius * DVec2::from_angle(angle) + length * DVec2::Y);
        let profile: Vec<_> = bottom.chain(top).collect();
        self.lathe(&profile, align_z_axis(from, direction), paint);
    }

    /// Draws an arrow with a conical head. The head of a short arrow shrinks with it.
    pub fn arrow(&mut self, from: DVec3, to: DVec3, colour: Colour) {
        let Some(direction) = (to - from).try_normalize() else { return };
        let head_length = self.pixels_to_world(ARROWHEAD_LENGTH, to).min(from.distance(to));
        let base = to - head_length * direction;
        self.polyline(&[from, base], colour.into(), ARROW_WIDTH);

        let rim = dvec2(0.4 * head_length, 0.0);
        let cone = [DVec2::ZERO, rim, rim, dvec2(0.0, head_length)];
        self.without_shadows(&|space| {
            space.lathe(&cone, align_z_axis(base, direction), colour.into())
        });
    }

    /// The number of segments in a polygon that stays within a third of a pixel of a circle.
    /// A draft may stray twice as far, and an export far less.
    pub fn circle_segments(&self, centre: DVec3, radius: f64) -> u32 {
        // With n segments and a radius of r pixels, the gap is about π²r / 2n².
        let fineness = if self.is_draft { 2.8 } else { 4.0 };
        let segments = (fineness * (radius * self.camera.scale(centre)).sqrt()) as u32;
        self.refinement * segments.clamp(6, 40)
    }
}

/// The rigid motion that takes the origin to `origin`, and the z axis to a unit vector.
fn align_z_axis(origin: DVec3, direction: DVec3) -> DAffine3 {
    DAffine3::from_rotation_translation(DQuat::from_rotation_arc(DVec3::Z, direction), origin)
}

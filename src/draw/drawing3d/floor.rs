//! The floor and the shadows on it. They are unlit, and lie behind everything else.

use super::{Drawing3d, Mesh};
use crate::rasteriser::ShadowMap;
use crate::scene3d::Appearance;
use crate::{Colour, ColourScale, Primitive};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

/// The distance from the centre at which the floor starts to fade, in radii.
const FADE_START: f64 = 0.5;

/// The distance from the centre at which the floor has faded into the stage, in radii.
const FADE_END: f64 = 1.25;

/// The number of colours between the stage's and the floor's.
const FADE_STEPS: u8 = 16;

/// The number of rings of triangles across which the floor fades.
const FADE_RINGS: u32 = 3;

/// The number of sides of each ring.
const RING_SIDES: u32 = 20;

/// The strength of the floor's tint, before it fades.
const FLOOR_TINT: f64 = 0.17;

/// The strength of a grid line's tint, before it fades.
const GRID_TINT: f64 = 0.44;

/// The number of grid squares along a radius, unless a scene chooses the spacing.
const SQUARES_PER_RADIUS: f64 = 3.0;

/// The most grid lines on each side of the centre.
const MAX_GRID_LINES: i32 = 16;

/// The number of segments in a grid line. Each has one colour.
const SEGMENTS_PER_GRID_LINE: u32 = 12;

/// The opacity of a full shadow on the floor.
const SHADOW_OPACITY: f32 = 0.4;

impl Drawing3d {
    /// Draws a horizontal floor with a grid on it, which fades away at about `radius`. Shadows fall
    /// on the whole of its plane.
    pub fn floor(&mut self, centre: DVec3, radius: f64) {
        self.floor_with_grid(centre, radius, radius / SQUARES_PER_RADIUS, centre.xy());
    }

    /// Draws a floor whose grid lines are `spacing` apart, and cross at `origin`. Moving the origin
    /// makes the floor slide.
    pub fn floor_with_grid(&mut self, centre: DVec3, radius: f64, spacing: f64, origin: DVec2) {
        self.floor_height = Some(self.to_scene(centre).z);
        let to_world = |point: DVec2| centre + radius * point.extend(0.0);
        self.add_disc(&to_world);
        let first_crossing = (origin - centre.xy()).rem_euclid(DVec2::splat(spacing));
        self.add_grid(first_crossing / radius, spacing / radius, &to_world);
    }

    /// Adds the floor's disc. `to_world` takes a point of the floor, in radii from its centre.
    fn add_disc(&mut self, to_world: &dyn Fn(DVec2) -> DVec3) {
        let ring_width = (FADE_END - FADE_START) / f64::from(FADE_RINGS);
        let mut profile = vec![DVec2::ZERO];
        profile
            .extend((0..=FADE_RINGS).map(|i| (FADE_START + ring_width * f64::from(i)) * DVec2::X));
        let disc = Mesh::lathe(&profile, RING_SIDES);

        self.start_batch(background(Primitive::Surface), fading_colours(FLOOR_TINT));
        let first = self.scene.vertices.len() as u32;
        for point in disc.vertices {
            self.add_vertex(self.to_scene(to_world(point.xy())), Vec3::Z, 0.0, fade(point.xy()));
        }
        let triangles = disc.triangles.iter().map(|triangle| triangle.map(|index| first + index));
        self.scene.triangles.extend(triangles);
        self.end_batch();
    }

    /// Adds the grid. `crossing` and `spacing` are in radii.
    fn add_grid(&mut self, crossing: DVec2, spacing: f64, to_world: &dyn Fn(DVec2) -> DVec3) {
        self.start_batch(background(Primitive::Lines), fading_colours(GRID_TINT));
        for (axis, normal) in DVec2::AXES.into_iter().enumerate() {
            for line in -MAX_GRID_LINES..=MAX_GRID_LINES {
                let offset = crossing[axis] + spacing * f64::from(line);
                if offset.abs() < FADE_END {
                    let half_chord = (FADE_END * FADE_END - offset * offset).sqrt() * normal.perp();
                    self.add_grid_line(offset * normal - half_chord, 2.0 * half_chord, to_world);
                }
            }
        }
        self.end_batch();
    }

    fn add_grid_line(&mut self, start: DVec2, chord: DVec2, to_world: &dyn Fn(DVec2) -> DVec3) {
        let step = chord / f64::from(SEGMENTS_PER_GRID_LINE);
        for segment in 0..SEGMENTS_PER_GRID_LINE {
            let from = start + f64::from(segment) * step;
            let colour_index = fade(from + step / 2.0);
            if colour_index > 0.0 {
                self.add_segment(to_world(from), to_world(from + step), 1.0, colour_index);
            }
        }
    }

    /// Adds a quadrilateral that covers all the shadows on the floor, if there is one.
    pub(super) fn add_floor_shadow(&mut self) {
        let Some(floor_height) = self.floor_height else { return };
        let lighting = self.scene.lighting;

        // Bound the occluders as the light sees them.
        let mut min = Vec2::INFINITY;
        let mut max = Vec2::NEG_INFINITY;
        for batch in self.scene.shadow_casters() {
            for vertex in self.scene.vertices_of(batch) {
                let seen = (lighting.to_light_frame * vertex.position).xy();
                min = min.min(seen);
                max = max.max(seen);
            }
        }
        let min = (min - ShadowMap::BLUR_RADIUS).max(Vec2::splat(-ShadowMap::HALF_WIDTH));
        let max = (max + ShadowMap::BLUR_RADIUS).min(Vec2::splat(ShadowMap::HALF_WIDTH));
        if !min.cmplt(max).all() {
            return;
        }

        let appearance = Appearance { opacity: SHADOW_OPACITY, ..background(Primitive::Shadow) };
        self.start_batch(appearance, ColourScale::Paints(vec![Colour::Umbra.into()]));
        for corner in [min, min.with_x(max.x), max, max.with_x(min.x)] {
            let on_ray = lighting.to_light_frame.transpose() * corner.extend(0.0);
            self.add_vertex(lighting.cast_on_floor(on_ray, floor_height), Vec3::Z, 0.0, 0.0);
        }
        self.add_quad([0, 1, 2, 3]);
        self.end_batch();
    }
}

fn background(primitive: Primitive) -> Appearance {
    Appearance { is_background: true, ..Appearance::unlit(primitive) }
}

/// The colours from the stage's to a tint of the given strength.
fn fading_colours(strength: f64) -> ColourScale {
    let paint = |step: u8| Colour::Metal.tint(strength * f64::from(step) / f64::from(FADE_STEPS));
    ColourScale::Paints((0..=FADE_STEPS).map(paint).collect())
}

/// The colour index at a point of the floor, which is given in radii from its centre.
fn fade(point: DVec2) -> f32 {
    let t = ((FADE_END - point.length()) / (FADE_END - FADE_START)).clamp(0.0, 1.0);
    let smoothstep = t * t * (3.0 - 2.0 * t);
    (f64::from(FADE_STEPS) * smoothstep).round() as f32
}

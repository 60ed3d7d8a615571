//! A shadow map: the scene's depth as the key light sees it. `web/webgl/meshes.glsl` reads its own
//! map with the same filter and the same offsets.

use super::scanline::for_each_span;
use crate::scene3d::{Lighting, Scene3d, SceneVertex};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use wide::f32x8;

/// The radius of the tent filter that softens a shadow's edge, in texels.
const FILTER_RADIUS: usize = 4;

/// The side of a texel, in scene coordinates.
const TEXEL: f32 = 2.0 * ShadowMap::HALF_WIDTH / ShadowMap::SIZE as f32;

/// A surface reads the map this far above itself, so that the filter does not find the surface.
const NORMAL_OFFSET: f32 = 3.5 * TEXEL;

/// A fibre reads the map this much nearer to the light, so that its neighbours do not shade it.
const FIBRE_OFFSET: f32 = 8.0 * TEXEL;

/// The height toward the light of the highest occluder, on a square grid across the light.
pub struct ShadowMap {
    lighting: Lighting,
    heights: Vec<f32>,
}

impl ShadowMap {
    /// The number of texels along each side.
    pub const SIZE: i32 = 512;

    /// Half the side of the map, in scene coordinates. Nothing outside it casts a shadow.
    pub(crate) const HALF_WIDTH: f32 = 1.6;

    /// How far a soft shadow reaches beyond a sharp one, in scene coordinates.
    pub(crate) const BLUR_RADIUS: f32 = (FILTER_RADIUS + 1) as f32 * TEXEL;

    pub(super) fn new(scene: &Scene3d) -> Self {
        let size = IVec2::splat(Self::SIZE);
        let mut heights = vec![f32::NEG_INFINITY; size.element_product() as usize];

        // Ribbons are widened so that they face the light.
        let to_light_frame = scene.lighting.to_light_frame;
        let place = |vertex: &SceneVertex| {
            let along = (to_light_frame * vertex.direction).xy().normalize_or_zero();
            let across = vertex.half_width * scene.projection.pixel_size() * along.perp();
            to_light_frame * vertex.position + across.extend(0.0)
        };

        for batch in scene.shadow_casters() {
            let points: Vec<_> = scene.vertices_of(batch).iter().map(place).collect();
            for triangle in scene.triangles_of(batch) {
                let corners = triangle.map(|index| points[index]);
                let [a, b, c] = corners.map(to_texels);
                for_each_span([a, b, c, c], corners, size, |span| {
                    let mut height = span.attributes.z;
                    for highest in &mut heights[span.pixels] {
                        *highest = height.max(*highest);
                        height += span.step.z;
                    }
                });
            }
        }
        Self { lighting: scene.lighting, heights }
    }

    /// The share of the key light that reaches a surface, on whichever side faces the light.
    pub(super) fn surface_visibility(&self, point: Vec3, normal: Vec3) -> f32 {
        let offset = NORMAL_OFFSET.copysign(normal.dot(self.lighting.to_light));
        self.visibility(point + offset * normal)
    }

    /// The share of the key light that reaches a fibre.
    pub(crate) fn fibre_visibility(&self, point: Vec3) -> f32 {
        self.visibility(point + FIBRE_OFFSET * self.lighting.to_light)
    }

    /// The share of the key light that reaches a point, by percentage-closer filtering: a weighted
    /// mean, over the texels around the point, of whether it is above their occluders.
    pub(super) fn visibility(&self, point: Vec3) -> f32 {
        const RADIUS: f32 = FILTER_RADIUS as f32;
        const WIDTH: usize = 2 * FILTER_RADIUS;

        let point = self.lighting.to_light_frame * point;
        let centre = to_texels(point);
        let first = centre.floor() - (RADIUS - 1.0);
        let last_first = (Self::SIZE as usize - WIDTH) as f32;
        if !(first.cmpge(Vec2::ZERO).all() && first.cmple(Vec2::splat(last_first)).all()) {
            return 1.0;
        }

        let texels = f32x8::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let tent = |offset: f32| (RADIUS - (texels + offset).abs()) * (RADIUS * RADIUS).recip();
        let height = f32x8::splat(point.z);
        let mut start = first.y as usize * Self::SIZE as usize + first.x as usize;
        let mut lit = f32x8::ZERO;
        for row_weight in tent(first.y - centre.y).to_array() {
            let row: &[f32; WIDTH] = self.heights[start..].first_chunk().expect("it is in the map");
            lit += height.simd_ge(f32x8::from(*row)) & f32x8::splat(row_weight);
            start += Self::SIZE as usize;
        }
        (lit * tent(first.x - centre.x)).reduce_add()
    }
}

/// Converts from the light's frame to the map's coordinates, in which texel centres are integers.
fn to_texels(point: Vec3) -> Vec2 {
    (point.xy() + ShadowMap::HALF_WIDTH) * TEXEL.recip() - 0.5
}

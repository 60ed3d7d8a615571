//! Finds what opaque surfaces hide.

use super::scanline::for_each_span;
use super::shades::Shades;
use super::triangles::Framebuffer;
use crate::{TriangleBatch, Vertex};
use glam::{IVec2, Vec2};

#[derive(PartialEq)]
pub(crate) enum Visibility {
    Visible,
    PartlyHidden,
    Hidden,
    /// The triangle covers the centre of no pixel.
    Unknown,
}

/// The depth of the nearest opaque surface at each pixel, for a painter that has no depth buffer.
pub(crate) struct DepthMap(Framebuffer);

impl DepthMap {
    pub fn new(batches: &[TriangleBatch], pixel_ratio: f32, screen_size: IVec2) -> Self {
        let mut framebuffer =
            Framebuffer::covering(batches, pixel_ratio, &(IVec2::ZERO..screen_size));
        for batch in batches.iter().filter(|batch| batch.is_occluder()) {
            framebuffer.draw(batch, &Shades::new(&batch.colour_scale, 0, false));
        }
        Self(framebuffer)
    }

    /// Whether no opaque surface is in front of a point. Nothing outside the screen is visible.
    pub fn is_visible(&self, position: Vec2, inverse_depth: f32) -> bool {
        let Self(framebuffer) = self;
        let size = framebuffer.image.size;
        let pixel = framebuffer.to_image(position).round().as_ivec2();
        let is_inside = pixel.cmpge(IVec2::ZERO).all() && pixel.cmplt(size).all();
        is_inside
            && framebuffer.to_fixed_depth(inverse_depth) as i32
                >= framebuffer.inverse_depths[(pixel.y * size.x + pixel.x) as usize]
    }

    /// How much of a triangle the opaque surfaces hide.
    pub fn visibility(&self, triangle: [Vertex; 3]) -> Visibility {
        // This allows for rounding, so that a triangle does not hide itself.
        const TOLERANCE: f32 = 1.0001;

        let Self(framebuffer) = self;
        let [a, b, c] = triangle.map(|vertex| framebuffer.to_image(vertex.position));
        let attributes = triangle.map(|vertex| framebuffer.attributes(vertex));
        let mut has_visible_pixel = false;
        let mut has_hidden_pixel = false;
        for_each_span([a, b, c, c], attributes, framebuffer.image.size, |span| {
            for (column, &nearest) in framebuffer.inverse_depths[span.pixels].iter().enumerate() {
                let inverse_depth = span.attributes.x + span.step.x * column as f32;
                let is_hidden = inverse_depth * TOLERANCE < nearest as f32;
                has_hidden_pixel |= is_hidden;
                has_visible_pixel |= !is_hidden;
            }
        });

        match (has_visible_pixel, has_hidden_pixel) {
            (false, false) => Visibility::Unknown,
            (true, false) => Visibility::Visible,
            (true, true) => Visibility::PartlyHidden,
            (false, true) => Visibility::Hidden,
        }
    }
}

//! Scalar fields as colours, and vector fields as arrows.

use super::Drawing;
use crate::{Colour, ColourScale, Heatmap, Primitive, Rect, Shape, Style, TriangleBatch, Vertex};
use glam::{DVec2, IVec2, dvec2, ivec2};

/// The distance between the arrows of a vector field, in pixels.
const ARROW_SPACING: f64 = 22.0;

impl Drawing {
    /// Fills `world` with a grid of `size` coloured cells. Cell (0, 0) is at the bottom left.
    pub fn heatmap(
        &mut self,
        world: Rect,
        size: IVec2,
        colour_scale: ColourScale,
        is_smooth: bool,
        colour_index: impl Fn(IVec2) -> u8,
    ) {
        if self.frame.is_camera_only {
            return;
        }
        let mut colour_indices = Vec::with_capacity(size.element_product() as usize);
        for y in (0..size.y).rev() {
            colour_indices.extend((0..size.x).map(|x| colour_index(ivec2(x, y))));
        }
        self.heatmap_of_indices(world, size, colour_scale, is_smooth, colour_indices);
    }

    /// Draws a heatmap whose colour indices are already listed, row by row from the top.
    pub fn heatmap_of_indices(
        &mut self,
        world: Rect,
        size: IVec2,
        colour_scale: ColourScale,
        is_smooth: bool,
        colour_indices: Vec<u8>,
    ) {
        let area = Rect::bounding(world.corners().map(|corner| self.camera.to_screen(corner)));
        let heatmap = Heatmap { area, size, colour_indices, colour_scale, is_smooth };
        self.shapes.push(Shape::Heatmap(heatmap));
    }

    /// Draws triangles whose colour is interpolated between their corners. Each corner is given
    /// by its position and its colour index. Later triangles cover earlier ones.
    pub fn shaded_triangles(
        &mut self,
        triangles: &mut dyn Iterator<Item = [(DVec2, u8); 3]>,
        colour_scale: ColourScale,
    ) {
        if self.frame.is_camera_only {
            return;
        }
        let mut batch = TriangleBatch::new(Primitive::Surface, colour_scale);
        for corners in triangles {
            let triangle = corners.map(|(point, colour_index)| {
                let position = self.camera.to_screen(point).as_vec2();
                batch.add_vertex(Vertex {
                    position,
                    inverse_depth: 1.0,
                    colour_index,
                    lightness: 0.0,
                })
            });
            batch.triangles.push(triangle);
        }
        self.shapes.push(Shape::Triangles(vec![batch]));
    }

    /// Draws evenly spaced arrows. A vector of length 1 reaches the next arrow, and longer vectors
    /// are clamped to that.
    pub fn vector_field(&mut self, world: Rect, colour: Colour, field: &dyn Fn(DVec2) -> DVec2) {
        let spacing = self.pixels_to_world(ARROW_SPACING);
        let counts = (world.size() / spacing).round().max(DVec2::ONE);
        let min_half_length = 0.04 * spacing;
        let head_length = 0.2 * spacing;
        let style = Style::stroke(colour.with_opacity(0.7), 1.1);

        for y in 0..counts.y as u32 {
            for x in 0..counts.x as u32 {
                let centre = world.min + world.size() * (dvec2(x.into(), y.into()) + 0.5) / counts;
                let half_arrow = field(centre).clamp_length_max(1.0) * spacing / 2.0;
                if half_arrow.length() > min_half_length {
                    let tip = centre + half_arrow;
                    let backward = -half_arrow.clamp_length_max(head_length);
                    let barbs = [0.6, -0.6].map(|side| tip + backward + side * backward.perp());
                    self.polyline([centre - half_arrow, tip, barbs[0], tip, barbs[1]], style);
                }
            }
        }
    }
}

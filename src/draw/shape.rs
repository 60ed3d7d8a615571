//! The shapes that make up a drawing. All their coordinates are in pixels.

use crate::{ColourScale, Paint, Rect, Scene3d, TriangleBatch};
use glam::{DVec2, IVec2, Vec2};

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// A polyline, or a polygon if it is closed.
    Path {
        points: Vec<DVec2>,
        closed: bool,
        style: Style,
    },
    Circles {
        centres: Vec<DVec2>,
        radius: f64,
        style: Style,
    },
    Sprites(Sprites),
    Heatmap(Heatmap),
    /// Batches of triangles that share one depth buffer, in the order in which they are painted.
    Triangles(Vec<TriangleBatch>),
    Scene3d(Box<Scene3d>),
}

/// How a path or a circle is filled and stroked.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub fill: Option<Paint>,
    pub stroke: Option<Paint>,
    /// The width of the stroke, in pixels.
    pub width: f64,
    pub dashed: bool,
}

impl Style {
    pub fn fill(paint: impl Into<Paint>) -> Self {
        Self { fill: Some(paint.into()), ..Self::default() }
    }

    pub fn stroke(paint: impl Into<Paint>, width: f64) -> Self {
        Self::default().with_stroke(paint, width)
    }

    pub fn with_stroke(self, paint: impl Into<Paint>, width: f64) -> Self {
        Self { stroke: Some(paint.into()), width, ..self }
    }

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

/// Point sprites: many shaded discs of one size, each with its own colour. Particles are drawn so.
#[derive(Debug, Clone, PartialEq)]
pub struct Sprites {
    pub centres: Vec<Vec2>,
    pub colour_indices: Vec<u8>,
    pub radius: f64,
    pub colour_scale: ColourScale,
}

/// A rectangle of coloured cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Heatmap {
    pub area: Rect,
    /// The numbers of columns and of rows.
    pub size: IVec2,
    /// The cells, row by row from the top. One with [`NO_COLOUR`](crate::NO_COLOUR) is transparent.
    pub colour_indices: Vec<u8>,
    pub colour_scale: ColourScale,
    /// Whether the colours are interpolated between cells.
    pub is_smooth: bool,
}

impl Heatmap {
    /// A copy with fewer cells, each about `min_cell_size` pixels wide or more. One that is not
    /// smooth is meant to show its cells, and keeps them all.
    pub fn thinned(&self, min_cell_size: f64) -> Self {
        if !self.is_smooth {
            return self.clone();
        }
        let size = (self.area.size() / min_cell_size).as_ivec2().clamp(IVec2::ONE, self.size);
        let mut colour_indices = Vec::new();
        for y in 0..size.y {
            for x in 0..size.x {
                let nearest = (2 * IVec2::new(x, y) + 1) * self.size / (2 * size);
                let index = nearest.y * self.size.x + nearest.x;
                colour_indices.push(self.colour_indices[index as usize]);
            }
        }
        Self { size, colour_indices, colour_scale: self.colour_scale.clone(), ..*self }
    }
}

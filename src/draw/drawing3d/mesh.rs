//! Triangle meshes, and the materials that colour them.

use crate::scene3d::Finish;
use crate::{ColourScale, Paint};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

/// The finish of a material, unless it sets its own.
const DEFAULT_FINISH: Finish = Finish { specular: 0.16, translucency: 0.0 };

/// An indexed triangle mesh. It is shaded smoothly across shared vertices, so the faces on the two
/// sides of a sharp edge need vertices of their own.
#[derive(Debug, Clone)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    /// The indices of each triangle's vertices, anticlockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Whether the mesh encloses a solid, so that its back faces can be culled.
    pub is_closed: bool,
}

impl Mesh {
    /// An open mesh, which can be seen from both sides.
    pub fn new(vertices: impl Into<Vec<DVec3>>, triangles: impl Into<Vec<[u32; 3]>>) -> Self {
        Self { vertices: vertices.into(), triangles: triangles.into(), is_closed: false }
    }

    /// A box centred on the origin. Each face is a grid with `divisions` squares along each edge.
    pub fn cuboid(half_extents: DVec3, divisions: u32) -> Self {
        let coordinate = |line: u32| 2.0 * f64::from(line) / f64::from(divisions) - 1.0;
        let face_triangles = grid_triangles(divisions + 1, divisions + 1, false);

        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        for sign in [1.0, -1.0] {
            for axis in 0..3 {
                let first = vertices.len() as u32;
                triangles.extend(face_triangles.iter().map(|corners| corners.map(|i| first + i)));

                let [normal, u, v] = [0, 1, 2].map(|offset| DVec3::AXES[(axis + offset) % 3]);
                for row in 0..=divisions {
                    for column in 0..=divisions {
                        let point = sign * (normal + coordinate(column) * u) + coordinate(row) * v;
                        vertices.push(half_extents * point);
                    }
                }
            }
        }
        Self { vertices, triangles, is_closed: true }
    }

    /// A solid of revolution about the z axis. The points of the `profile` are (radius, z), from
    /// the bottom up. A repeated point makes a sharp edge.
    pub fn lathe(profile: &[DVec2], sides: u32) -> Self {
        let angle = |side: u32| TAU * f64::from(side) / f64::from(sides);
        let circle: Vec<_> = (0..sides).map(|side| DVec2::from_angle(angle(side))).collect();

        let mut vertices = Vec::with_capacity(profile.len() * circle.len());
        for point in profile {
            vertices.extend(circle.iter().map(|direction| (point.x * direction).extend(point.y)));
        }

        // A point on the axis, or a repeated point, gives triangles with no area.
        let mut triangles = grid_triangles(sides, profile.len() as u32, true);
        triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            a != b && b != c && c != a
        });
        Self { vertices, triangles, is_closed: true }
    }

    /// The mesh with every vertex moved by `transform`.
    pub fn transformed(mut self, transform: &dyn Fn(DVec3) -> DVec3) -> Self {
        for vertex in &mut self.vertices {
            *vertex = transform(*vertex);
        }
        self
    }

    /// The centroid of the triangle with this index.
    pub fn centroid(&self, triangle: usize) -> DVec3 {
        let [a, b, c] = self.corners(triangle);
        (a + b + c) / 3.0
    }

    /// The normal of the triangle with this index. Its length is twice the triangle's area.
    pub fn face_normal(&self, triangle: usize) -> DVec3 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a)
    }

    fn corners(&self, triangle: usize) -> [DVec3; 3] {
        self.triangles[triangle].map(|index| self.vertices[index as usize])
    }
}

/// Triangulates a grid of vertices that are stored row by row, with two triangles for each square.
/// If the grid `wraps`, its last column is joined to its first, as on a tube.
pub fn grid_triangles(columns: u32, rows: u32, wraps: bool) -> Vec<[u32; 3]> {
    let squares_per_row = if wraps { columns } else { columns - 1 };
    let mut triangles = Vec::with_capacity((2 * squares_per_row * (rows - 1)) as usize);
    for row in 0..rows - 1 {
        for column in 0..squares_per_row {
            let left = row * columns + column;
            let right = row * columns + (column + 1) % columns;
            triangles.push([left, right, right + columns]);
            triangles.push([left, right + columns, left + columns]);
        }
    }
    triangles
}

/// The appearance of a mesh.
pub struct Material<'a> {
    pub(super) colour_scale: ColourScale,
    /// The colour index at each corner of each triangle, unless all of them are 0.
    pub(super) colour_index: Option<&'a dyn Fn(usize, usize) -> u8>,
    pub(super) finish: Finish,
    pub(super) opacity: f64,
}

impl<'a> Material<'a> {
    /// A material of one colour, with the opacity of the paint.
    pub fn solid(paint: Paint) -> Self {
        let colour_scale = ColourScale::Paints(vec![paint.with_opacity(1.0)]);
        Self { colour_scale, colour_index: None, finish: DEFAULT_FINISH, opacity: paint.opacity }
    }

    /// An opaque material whose colour varies. `colour_index` is called with the index of a
    /// triangle and the index of one of its vertices, so the colour can belong to either.
    pub fn indexed(
        colour_scale: ColourScale,
        colour_index: &'a dyn Fn(usize, usize) -> u8,
    ) -> Self {
        Self {
            colour_scale,
            colour_index: Some(colour_index),
            finish: DEFAULT_FINISH,
            opacity: 1.0,
        }
    }

    /// Sets the strength of the highlights, from 0 to 1.
    pub fn with_specular(self, specular: f64) -> Self {
        Self { finish: Finish { specular: specular as f32, ..self.finish }, ..self }
    }

    /// Sets the share of the light that shows on the far side of a thin sheet, from 0 to 1.
    pub fn with_translucency(self, translucency: f64) -> Self {
        Self { finish: Finish { translucency: translucency as f32, ..self.finish }, ..self }
    }

    /// Sets the opacity, from 0 to 1.
    pub fn with_opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

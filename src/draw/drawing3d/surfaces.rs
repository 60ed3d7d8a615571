//! Lit meshes: their normals, and the colours of their vertices.

use super::{Drawing3d, Material, Mesh};
use crate::scene3d::Appearance;
use crate::{Primitive, Scene3d};
use glam::Vec3;

impl Drawing3d {
    /// Draws a lit mesh. Its normals are interpolated between its vertices.
    pub fn mesh(&mut self, mesh: &Mesh, material: Material) {
        let appearance = Appearance {
            opacity: material.opacity as f32,
            finish: Some(material.finish),
            casts_shadow: self.casts_shadows && material.opacity >= 1.0,
            is_closed: mesh.is_closed,
            ..Appearance::unlit(Primitive::Surface)
        };
        let first = self.scene.vertices.len();
        let first_triangle = self.scene.triangles.len();
        let first_colour = self.start_batch(appearance, material.colour_scale);
        self.add_smooth_surface(mesh, first_colour);

        if let Some(colour_index) = material.colour_index {
            let colour_of =
                |triangle, vertex| first_colour + f32::from(colour_index(triangle, vertex));
            self.colour_corners(first, first_triangle, &colour_of);
        }
        self.end_batch();
    }

    /// Adds the vertices and triangles of a mesh. The normal at each vertex is the mean over the
    /// adjacent triangles, weighted by area.
    fn add_smooth_surface(&mut self, mesh: &Mesh, colour_index: f32) {
        let first = self.scene.vertices.len();
        self.scene.vertices.reserve(mesh.vertices.len());
        for &point in &mesh.vertices {
            self.add_vertex(self.to_scene(point), Vec3::ZERO, 0.0, colour_index);
        }
        let shifted = |triangle: &[u32; 3]| triangle.map(|index| first as u32 + index);
        self.scene.triangles.extend(mesh.triangles.iter().map(shifted));

        let vertices = &mut self.scene.vertices[first..];
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|index| vertices[index as usize].position);
            let face_normal = (b - a).cross(c - a);
            for &index in triangle {
                vertices[index as usize].direction += face_normal;
            }
        }
        for vertex in vertices {
            vertex.direction = vertex.direction.normalize_or(Vec3::Z);
        }
    }

    /// Colours each corner of each triangle of the mesh that was added last. A vertex whose
    /// triangles disagree on its colour is copied.
    fn colour_corners(
        &mut self,
        first_vertex: usize,
        first_triangle: usize,
        colour_of: &dyn Fn(usize, usize) -> f32,
    ) {
        let Scene3d { vertices, triangles, .. } = &mut self.scene;
        let mut latest_copies: Vec<Option<usize>> = vec![None; vertices.len() - first_vertex];
        for (triangle, corners) in triangles[first_triangle..].iter_mut().enumerate() {
            for corner in corners {
                let original = *corner as usize;
                let colour_index = colour_of(triangle, original - first_vertex);
                let latest = &mut latest_copies[original - first_vertex];
                let copy = match *latest {
                    None => original,
                    Some(copy) if vertices[copy].colour_index == colour_index => copy,
                    Some(copy) => {
                        vertices.push(vertices[copy]);
                        vertices.len() - 1
                    }
                };
                vertices[copy].colour_index = colour_index;
                *latest = Some(copy);
                *corner = copy as u32;
            }
        }
    }
}

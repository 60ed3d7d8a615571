//! Drawing in three dimensions.
//!
//! Every shape is projected and lit here, and becomes triangles in a [`TriangleBatch`]. The
//! painter then finds what is visible with a depth buffer. Labels are ordinary text on top.

mod floor;
mod lighting;
mod lines;
mod mesh;
mod solids;

pub use lines::Strand;
pub use mesh::{Material, Mesh, grid_triangles};

use crate::{Colour, Drawing, Label, PerspectiveCamera, Primitive, Shape, Text};
use crate::{TriangleBatch, Vertex};
use glam::{DVec3, Vec2, Vec3};
use lighting::Lighting;

/// The margin around a scene at a zoom of 1, in pixels.
const MARGIN: f64 = 8.0;

/// Collects the shapes of a three-dimensional scene. They may be drawn in any order.
pub struct Drawing3d {
    pub camera: PerspectiveCamera,
    lighting: Lighting,
    /// The floor and its shadows, which lie behind everything else in the order of drawing.
    background: Vec<TriangleBatch>,
    batches: Vec<TriangleBatch>,
    labels: Vec<Label>,
}

impl Drawing {
    /// Draws a scene that fits in a sphere, as seen from the view's orbit.
    pub fn draw_3d(&mut self, centre: DVec3, radius: f64, draw: &dyn Fn(&mut Drawing3d)) {
        let radius = self.shared_length(radius);
        let camera = PerspectiveCamera::fit(centre, radius, self.orbit, self.viewport(MARGIN));
        self.perspective = Some(camera);
        if self.frame.is_camera_only {
            return;
        }

        let mut space = Drawing3d {
            camera,
            lighting: Lighting::new(&camera),
            background: Vec::new(),
            batches: Vec::new(),
            labels: Vec::new(),
        };
        draw(&mut space);

        // Whatever is blended with the picture so far comes later: first the lines, whose edges
        // are antialiased, and then all that is translucent.
        let mut batches = space.background;
        batches.extend(space.batches.extract_if(.., |batch| batch.is_occluder()));
        batches.extend(space.batches.extract_if(.., |batch| batch.is_opaque()));
        batches.extend(space.batches);
        self.shapes.push(Shape::Triangles(batches));
        self.labels.extend(space.labels);
    }
}

impl Drawing3d {
    /// The length in the world that covers a number of pixels at a point.
    pub fn pixels_to_world(&self, pixels: f64, point: DVec3) -> f64 {
        pixels / self.camera.scale(point)
    }

    /// Draws a mesh with Gouraud shading: it is lit at its vertices, and the light is interpolated.
    pub fn mesh(&mut self, mesh: &Mesh, material: Material) {
        let normals = mesh.vertex_normals();
        let mut batch = TriangleBatch::new(Primitive::Surface, material.colour_scale);
        batch.opacity = material.opacity as f32;

        // For the front and the back of each vertex of the mesh, its latest copy in the batch.
        let mut copies: Vec<[Option<u32>; 2]> = vec![[None; 2]; mesh.vertices.len()];
        for (triangle, indices) in mesh.triangles.iter().enumerate() {
            let to_eye = self.camera.eye - mesh.vertices[indices[0] as usize];
            let is_back_face = mesh.face_normal(triangle).dot(to_eye) < 0.0;
            if is_back_face && mesh.is_closed {
                continue;
            }

            let corners = indices.map(|index| {
                let index = index as usize;
                let colour_index = (material.colour_index)(triangle, index);
                let copy = &mut copies[index][usize::from(is_back_face)];
                let vertex = match *copy {
                    Some(copy) if batch.vertices[copy as usize].colour_index == colour_index => {
                        return copy;
                    }
                    Some(copy) => Vertex { colour_index, ..batch.vertices[copy as usize] },
                    None => {
                        let normal = if is_back_face { -normals[index] } else { normals[index] };
                        let lightness = self.lighting.surface(normal, material.specular) as f32;
                        Vertex { colour_index, lightness, ..self.project(mesh.vertices[index]) }
                    }
                };
                *copy.insert(batch.add_vertex(vertex))
            });
            batch.triangles.push(corners);
        }
        self.batches.push(batch);
    }

    /// Writes text at a point, unless an opaque surface that has been drawn so far hides the point.
    pub fn label(&mut self, point: DVec3, text: impl Into<Text>, colour: Colour) {
        let position = self.camera.to_screen(point);
        if position.is_finite() && !self.is_hidden(self.project(point)) {
            self.labels.push(Label { colour, bold: true, ..Label::new(position, text.into()) });
        }
    }

    fn is_hidden(&self, point: Vertex) -> bool {
        let occluders = self.batches.iter().filter(|batch| batch.is_occluder());
        occluders
            .flat_map(TriangleBatch::triangle_vertices)
            .filter_map(|triangle| inverse_depth_at(triangle, point.position))
            .any(|inverse_depth| inverse_depth > point.inverse_depth)
    }

    /// An unlit vertex with colour index 0.
    fn project(&self, point: DVec3) -> Vertex {
        Vertex {
            position: self.camera.to_screen(point).as_vec2(),
            inverse_depth: self.camera.depth(point).recip() as f32,
            colour_index: 0,
            lightness: 0.0,
        }
    }
}

/// The inverse depth of a triangle at a pixel, if the triangle covers the pixel.
fn inverse_depth_at(triangle: [Vertex; 3], pixel: Vec2) -> Option<f32> {
    let [a, b, c] = triangle.map(|vertex| vertex.position - pixel);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let barycentric = areas / areas.element_sum();
    let inverse_depths = Vec3::from(triangle.map(|vertex| vertex.inverse_depth));
    let is_inside = barycentric.cmpge(Vec3::ZERO).all();
    is_inside.then(|| barycentric.dot(inverse_depths))
}

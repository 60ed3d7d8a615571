//! Drawing in three dimensions.
//!
//! Every shape becomes triangles in a [`Scene3d`]. The painter projects and lights them, and finds
//! what is visible with a depth buffer. Labels are ordinary text on top.

mod floor;
mod lines;
mod mesh;
mod solids;

pub use lines::Strand;
pub use mesh::{Material, Mesh, grid_triangles};

use crate::scene3d::{Appearance, Lighting, Projection, Scene3d, SceneBatch, SceneVertex};
use crate::{
    Colour, ColourScale, Drawing, Label, Paint, PerspectiveCamera, Primitive, Shape, Text,
};
use glam::{DVec3, Vec3};

/// The margin around a scene at a zoom of 1, in pixels.
const MARGIN: f64 = 8.0;

/// The room for vertices and for triangles at the start, which saves copying them as they grow.
const INITIAL_CAPACITY: usize = 8192;

/// The most paints that one batch collects. It keeps the colour scale a discrete one.
const MAX_PAINTS_PER_BATCH: usize = 128;

/// A paint is looked for among this many of a batch's first ones, before it is added to them.
const MAX_REUSED_PAINTS: usize = 12;

/// Collects the shapes of a three-dimensional scene. They may be drawn in any order. Every opaque
/// mesh and strand casts a shadow.
pub struct Drawing3d {
    pub camera: PerspectiveCamera,
    /// The origin of scene coordinates, in the world.
    centre: DVec3,
    /// The reciprocal of the unit of scene coordinates.
    scale: f64,
    scene: Scene3d,
    /// The height of the floor in scene coordinates, if there is one.
    floor_height: Option<f32>,
    /// Whether the opaque shapes that are drawn next cast shadows.
    casts_shadows: bool,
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

        let projection = Projection::new(&camera);
        let scene = Scene3d {
            projection,
            lighting: Lighting::new(&projection),
            vertices: Vec::with_capacity(INITIAL_CAPACITY),
            triangles: Vec::with_capacity(INITIAL_CAPACITY),
            batches: Vec::new(),
        };
        let scale = radius.recip();
        let mut space = Drawing3d {
            camera,
            centre,
            scale,
            scene,
            floor_height: None,
            casts_shadows: true,
            labels: Vec::new(),
        };
        draw(&mut space);
        space.add_floor_shadow();

        // Whatever is blended with the picture so far comes later: first the lines, whose edges
        // are antialiased, and then all that is translucent.
        let stages: [fn(&Appearance) -> bool; 4] =
            [|it| it.is_background, Appearance::is_occluder, Appearance::is_opaque, |_| true];
        let mut unsorted = std::mem::take(&mut space.scene.batches);
        for is_in_stage in stages {
            let batches = unsorted.extract_if(.., |batch| is_in_stage(&batch.appearance));
            space.scene.batches.extend(batches);
        }
        self.shapes.push(Shape::Scene3d(Box::new(space.scene)));
        self.labels.extend(space.labels);
    }
}

impl Drawing3d {
    /// The length in the world that covers a number of pixels at a point.
    pub fn pixels_to_world(&self, pixels: f64, point: DVec3) -> f64 {
        pixels / self.camera.scale(point)
    }

    /// Draws shapes that cast no shadow, such as handles and markers, which are not real objects.
    pub fn without_shadows(&mut self, draw: &dyn Fn(&mut Self)) {
        let outer = std::mem::replace(&mut self.casts_shadows, false);
        draw(self);
        self.casts_shadows = outer;
    }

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

    /// Writes text at a point, unless an opaque surface that has been drawn so far hides the point.
    pub fn label(&mut self, point: DVec3, text: impl Into<Text>, colour: Colour) {
        let position = self.camera.to_screen(point);
        if position.is_finite() && !self.scene.hides(self.to_scene(point)) {
            self.labels.push(Label { colour, bold: true, ..Label::new(position, text.into()) });
        }
    }

    fn to_scene(&self, point: DVec3) -> Vec3 {
        ((point - self.centre) * self.scale).as_vec3()
    }

    /// Starts a batch, and returns the colour index at which `colour_scale` starts in it.
    fn start_batch(&mut self, appearance: Appearance, colour_scale: ColourScale) -> f32 {
        if let ColourScale::Paints(paints) = &colour_scale
            && let [paint] = paints[..]
            && let Some(colour_index) = self.continue_batch(appearance, paint)
        {
            return colour_index;
        }
        let vertices = self.scene.vertices.len()..self.scene.vertices.len();
        let triangles = self.scene.triangles.len()..self.scene.triangles.len();
        self.scene.batches.push(SceneBatch { appearance, colour_scale, vertices, triangles });
        0.0
    }

    /// Adds a paint to the last batch if that is of the same kind, and returns its colour index.
    /// This saves draw calls, since a figure is dozens of solids and a trail is hundreds of lines.
    fn continue_batch(&mut self, appearance: Appearance, paint: Paint) -> Option<f32> {
        let last = self.scene.batches.last_mut()?;
        let ColourScale::Paints(paints) = &mut last.colour_scale else { return None };
        if last.appearance != appearance || paints.len() >= MAX_PAINTS_PER_BATCH {
            return None;
        }
        let mut first_paints = paints.iter().take(MAX_REUSED_PAINTS);
        let colour_index = first_paints.position(|&other| other == paint).unwrap_or(paints.len());
        if colour_index == paints.len() {
            paints.push(paint);
        }
        Some(colour_index as f32)
    }

    /// Gives the last batch all that has been added since it started.
    fn end_batch(&mut self) {
        let batch = self.scene.batches.last_mut().expect("a batch has been started");
        batch.vertices.end = self.scene.vertices.len();
        batch.triangles.end = self.scene.triangles.len();
    }

    fn add_vertex(&mut self, position: Vec3, direction: Vec3, half_width: f32, colour_index: f32) {
        self.scene.vertices.push(SceneVertex { position, direction, half_width, colour_index });
    }

    /// Adds a quadrilateral of the last four vertices, in an `order` that counts them from 0 to 3.
    fn add_quad(&mut self, order: [u32; 4]) {
        let [a, b, c, d] = order.map(|index| self.scene.vertices.len() as u32 - 4 + index);
        self.scene.triangles.extend([[a, b, c], [a, c, d]]);
    }
}

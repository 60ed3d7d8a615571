//! Adds vertices and triangles to the scene, and groups them into batches.

use super::Drawing3d;
use crate::scene3d::{Appearance, SceneBatch, SceneVertex};
use crate::{ColourScale, Paint};
use glam::Vec3;

/// The most paints that one batch collects. It keeps the colour scale a discrete one.
const MAX_PAINTS_PER_BATCH: usize = 128;

/// A paint is looked for among this many of a batch's first ones, before it is added to them.
const MAX_REUSED_PAINTS: usize = 12;

impl Drawing3d {
    /// Starts a batch, and returns the colour index at which `colour_scale` starts in it.
    pub(super) fn start_batch(&mut self, appearance: Appearance, colour_scale: ColourScale) -> f32 {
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
    pub(super) fn end_batch(&mut self) {
        let batch = self.scene.batches.last_mut().expect("a batch has been started");
        batch.vertices.end = self.scene.vertices.len();
        batch.triangles.end = self.scene.triangles.len();
    }

    pub(super) fn add_vertex(
        &mut self,
        position: Vec3,
        direction: Vec3,
        half_width: f32,
        colour_index: f32,
    ) {
        self.scene.vertices.push(SceneVertex { position, direction, half_width, colour_index });
    }

    /// Adds a quadrilateral of the last four vertices, in an `order` that counts them from 0 to 3.
    pub(super) fn add_quad(&mut self, order: [u32; 4]) {
        let [a, b, c, d] = order.map(|index| self.scene.vertices.len() as u32 - 4 + index);
        self.scene.triangles.extend([[a, b, c], [a, c, d]]);
    }
}

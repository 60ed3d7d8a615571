//! The interface of a painter: a canvas in the page, or SVG when the site is built.

use crate::{Drawing, Heatmap, Label, Scene3d, Shape, Sprites, Style, TriangleBatch};
use glam::DVec2;

/// The CSS font family of labels.
pub const FONT: &str = "'Inter Variable', system-ui, sans-serif";

/// A back end that can paint each kind of [`Shape`], and labels.
pub trait Painter {
    fn path(&mut self, points: &[DVec2], closed: bool, style: &Style);
    fn circles(&mut self, centres: &[DVec2], radius: f64, style: &Style);
    fn sprites(&mut self, sprites: &Sprites);
    fn heatmap(&mut self, heatmap: &Heatmap);
    fn triangles(&mut self, batches: &[TriangleBatch]);
    fn scene_3d(&mut self, scene: &Scene3d);
    fn label(&mut self, label: &Label);

    /// Paints the shapes of a drawing in order, and then its labels.
    fn paint(&mut self, drawing: &Drawing) {
        for shape in &drawing.shapes {
            match shape {
                Shape::Path { points, closed, style } => self.path(points, *closed, style),
                Shape::Circles { centres, radius, style } => self.circles(centres, *radius, style),
                Shape::Sprites(sprites) => self.sprites(sprites),
                Shape::Heatmap(heatmap) => self.heatmap(heatmap),
                Shape::Triangles(batches) => self.triangles(batches),
                Shape::Scene3d(scene) => self.scene_3d(scene),
            }
        }
        for label in &drawing.labels {
            self.label(label);
        }
    }
}

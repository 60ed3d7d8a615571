//! What a painter must be able to do: a canvas in the page, or SVG when the site is built.

use super::relief::Patch;
use super::{Beads, Drawing, Label, Shape, Sheet, Style};
use glam::DVec2;

pub const FONT: &str = "'Inter Variable', system-ui, sans-serif";

pub trait Surface {
    fn path(&mut self, points: &[DVec2], closed: bool, style: &Style);
    fn discs(&mut self, centres: &[DVec2], radius: f64, style: &Style);
    fn beads(&mut self, beads: &Beads);
    fn sheet(&mut self, sheet: &Sheet);
    fn relief(&mut self, patches: &[Patch]);
    fn label(&mut self, label: &Label);

    fn paint(&mut self, drawing: &Drawing) {
        for shape in &drawing.shapes {
            match shape {
                Shape::Path { points, closed, style } => self.path(points, *closed, style),
                Shape::Discs { centres, radius, style } => self.discs(centres, *radius, style),
                Shape::Beads(beads) => self.beads(beads),
                Shape::Sheet(sheet) => self.sheet(sheet),
                Shape::Relief(patches) => self.relief(patches),
            }
        }
        for label in &drawing.labels {
            self.label(label);
        }
    }
}

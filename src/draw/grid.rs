//! Rules and numbers, for a stage that is also a graph.

use super::{Colour, Drawing, Rect, Style, figures};
use glam::DVec2;

/// Pixels that the numbers need, at the left and at the foot.
pub const GRID_MARGINS: DVec2 = DVec2::new(44.0, 18.0);

impl Drawing {
    /// The frame, less the room for a grid's numbers.
    pub fn grid_area(&self) -> Rect {
        let screen = self.screen(10.0);
        Rect::new(screen.min + DVec2::X * GRID_MARGINS, screen.max - DVec2::Y * GRID_MARGINS)
    }

    /// Rules `world` at round numbers, which are written with `unit`.
    pub fn grid(&mut self, world: Rect, unit: &'static str) {
        let pixels = (self.camera.to_screen(world.max) - self.camera.to_screen(world.min)).abs();
        for (axis, room, side) in [(0, 60.0, DVec2::Y), (1, 40.0, DVec2::NEG_X)] {
            let step = figures::round_up(world.size()[axis] * (room / pixels[axis]).min(1.0));
            let first = (world.min[axis] / step).ceil();
            let marks = (0..40).map(|i| (first + f64::from(i)) * step + 0.0);
            for mark in marks.take_while(|&mark| mark <= world.max[axis]) {
                let [mut from, mut to] = [world.min, world.max];
                (from[axis], to[axis]) = (mark, mark);
                self.line(
                    [from, to],
                    Style::stroke(Colour::Metal.tint(if mark == 0.0 { 0.9 } else { 0.3 }), 1.0),
                );
                self.label(from, self.quantity(mark, unit)).beside(side).size = 11.0;
            }
        }
    }
}

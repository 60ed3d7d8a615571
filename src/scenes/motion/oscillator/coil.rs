//! The picture of a coil spring: a helix of steel wire along the x axis, seen a little from one end.

use draw::{Colour, Drawing, Style};
use glam::DVec2;
use std::f64::consts::PI;

const TURNS: u32 = 19;
/// Positions along the helix are counted in half turns, from 0 to this.
const HALF_TURNS: f64 = (2 * TURNS + 1) as f64;
const SEGMENTS_PER_HALF_TURN: f64 = 8.0;

pub struct Coil {
    pub from_x: f64,
    pub to_x: f64,
    pub radius: f64,
    /// The spring's stiffness, in N/m. A stiffer spring has a thicker wire.
    pub stiffness: f64,
}

impl Coil {
    /// Draws the coil. A faint one has so little contrast that it cannot flash.
    pub fn draw(&self, drawing: &mut Drawing, is_faint: bool) {
        let relative_thickness = (0.14 + 0.05 * libm::log10(self.stiffness)).clamp(0.12, 0.26);
        let wire_pixels = (relative_thickness * self.radius * drawing.camera.scale()).max(1.25);

        // The whole wire is drawn as thin and pale as its far side, and then the near side over it.
        let ends = [self.from_x, self.to_x].map(|x| x * DVec2::X);
        let wire = [ends[0]].into_iter().chain(self.arc(0.0, HALF_TURNS)).chain([ends[1]]);
        if is_faint {
            drawing.polyline(wire, Style::stroke(Colour::Metal, 0.75));
            return;
        }
        drawing
            .polyline(wire, Style::stroke(Colour::Quiet.tint(0.5), (0.75 * wire_pixels).max(1.0)));
        for turn in 0..TURNS {
            let start = 2.0 * f64::from(turn) + 0.5;
            drawing
                .polyline(self.arc(start, start + 1.0), Style::stroke(Colour::Quiet, wire_pixels));
        }
    }

    fn point(&self, half_turns: f64) -> DVec2 {
        let span = self.to_x - self.from_x;
        let straight_end = (0.8 * self.radius).min(0.1 * span);
        let length = span - 2.0 * straight_end;
        // In an oblique view, each turn leans along the axis.
        let lean = (0.5 * self.radius).min(length / 4.0);

        let on_circle = DVec2::from_angle(PI * half_turns);
        let along = (length - 2.0 * lean) * half_turns / HALF_TURNS + lean * (1.0 - on_circle.x);
        DVec2::new(self.from_x + straight_end + along, self.radius * on_circle.y)
    }

    fn arc(&self, from: f64, to: f64) -> impl Iterator<Item = DVec2> {
        let segments = ((to - from) * SEGMENTS_PER_HALF_TURN) as u32;
        (0..=segments).map(move |i| self.point(from + f64::from(i) / SEGMENTS_PER_HALF_TURN))
    }
}

//! The background of a scene that is set outdoors.

use draw::{Colour, Drawing, Rect, Style};
use glam::DVec2;

/// The number of straight segments in the outline of a range of hills.
const HILL_SEGMENTS: u32 = 40;

/// Fills the `sky`, and stands two ranges of hills on its lower edge. The hills are fixed in the
/// world, so they show how the camera moves. Their tops are about `wavelength` apart.
pub fn draw_landscape(drawing: &mut Drawing, sky: Rect, wavelength: f64) {
    drawing.polygon(sky.corners(), Style::fill(Colour::Water.tint(0.13)));

    // Each range has a height, as a fraction of the sky's, a strength of colour and a phase.
    for (relative_height, tint, phase) in [(0.15, 0.17, 2.0), (0.08, 0.26, 0.0)] {
        let mut outline = vec![sky.max.with_y(sky.min.y), sky.min];
        for i in 0..=HILL_SEGMENTS {
            let x = sky.min.x + sky.size().x * f64::from(i) / f64::from(HILL_SEGMENTS);
            let angle = std::f64::consts::TAU * x / wavelength + phase;
            let relief = 1.0 + 0.25 * libm::sin(angle) + 0.12 * libm::sin(1.7 * angle + phase);
            outline.push(DVec2::new(x, sky.min.y + relative_height * relief * sky.size().y));
        }
        drawing.polygon(outline, Style::fill(Colour::Motion.tint(tint)));
    }
}

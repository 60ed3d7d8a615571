//! The bead on its wire, with its weight and the wire's force drawn to the same scale.

use super::BeadOnWire;
use draw::{Camera, Colour, ColourScale, Drawing, Rect, Style, Text, text};
use glam::DVec2;
use physics::constraints::bead::RADIUS;

/// The length of the weight's arrow, in metres. A force of three weights still stops short of the
/// centre.
const WEIGHT_ARROW_LENGTH: f64 = 0.3;
/// The Moon's gravity, in m/s². Under weaker gravity, the arrows keep the scale that they have
/// there.
const MIN_GRAVITY_FOR_SCALE: f64 = 1.62;
/// The radius with which the bead is drawn, in metres.
const BEAD_RADIUS: f64 = 0.1;

pub fn draw(simulation: &BeadOnWire, drawing: &mut Drawing) {
    let world = Rect::new([-1.3, -1.5], [1.3, 1.1]);
    drawing.camera = Camera::fit(drawing.shared_region(world), drawing.viewport(4.0));

    draw_wire(drawing);
    simulation.trail.draw_fading(drawing, Colour::Run);

    let weight = simulation.bead.gravity * DVec2::NEG_Y;
    let force = simulation.force();
    let force_label = drawing.quantity(force.length(), "N");
    draw_force(simulation, weight, Colour::Quiet, text!("bead.weight", "mg"), drawing);
    draw_force(simulation, force, Colour::Force, force_label, drawing);

    let paint = ColourScale::Paints(vec![Colour::Run.into()]);
    drawing.sprites(&mut [(simulation.position(), 0)].into_iter(), BEAD_RADIUS, paint);
}

fn draw_wire(drawing: &mut Drawing) {
    let width = (0.045 * drawing.camera.scale()).clamp(4.0, 9.0);
    drawing.circles([DVec2::ZERO], RADIUS, Style::stroke(Colour::Quiet.tint(0.75), width));
    drawing.circles([DVec2::ZERO], RADIUS, Style::stroke(Colour::Metal.tint(0.5), 0.35 * width));

    let diameter = [-RADIUS * DVec2::X, RADIUS * DVec2::X];
    drawing.polyline(diameter, Style::stroke(Colour::Metal.tint(0.7), 1.0).dashed());
    drawing.circles([DVec2::ZERO], drawing.pixels_to_world(2.0), Style::fill(Colour::Metal));
}

/// Draws a labelled arrow from the bead's surface, unless it would be too short to see.
fn draw_force(
    simulation: &BeadOnWire,
    force: DVec2,
    colour: Colour,
    label: Text,
    drawing: &mut Drawing,
) {
    let metres_per_newton =
        WEIGHT_ARROW_LENGTH / simulation.bead.gravity.max(MIN_GRAVITY_FOR_SCALE);
    let arrow = (metres_per_newton * force).clamp_length_max(1.5 * RADIUS);
    if arrow.length() > drawing.pixels_to_world(2.0) {
        let centre = simulation.position();
        let start = centre + BEAD_RADIUS * arrow.normalize();
        // The weight's label goes outward and the wire's inward, so that neither lies on the wire.
        let is_weight = colour == Colour::Quiet;
        let side = DVec2::X * if is_weight { centre.x.signum() } else { -centre.x.signum() };
        drawing.arrow(start, start + arrow, colour);
        let font_size = (0.09 * drawing.camera.scale()).clamp(12.0, 16.0);
        drawing.label(start + arrow, label).offset_towards(side).colour(colour).font_size =
            font_size;
    }
}

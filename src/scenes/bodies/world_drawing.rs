//! Drawing of bodies in a plane, and of the contact forces between them.

use draw::{Colour, Drawing, Style};
use glam::DVec2;
use physics::rigid::contact::{Contact, PointImpulse};
use physics::rigid::{Body, World};
use std::f64::consts::{FRAC_PI_2, PI};

/// Successive bodies are filled with these tints, so that neighbours can be told apart.
const BODY_TINTS: [f64; 3] = [0.42, 0.28, 0.35];

/// Draws a polygon, or a disc with a spoke that shows its rotation.
pub fn draw_body(body: &Body, style: Style, drawing: &mut Drawing) {
    if body.is_disc() {
        drawing.circles([body.position], body.radius, style);
        let spoke = [body.position, body.to_world(body.radius * DVec2::NEG_Y)];
        drawing.polyline(spoke, Style { fill: None, ..style });
    } else {
        drawing.polygon(body.faces.iter().map(|face| face.vertex), style);
    }
}

/// Draws the kinematic bodies in grey, and the dynamic ones in the colour of the run.
pub fn draw_bodies(world: &World, drawing: &mut Drawing) {
    for body in world.bodies.iter().filter(|body| body.is_kinematic()) {
        draw_body(body, Style::fill(Colour::Metal.tint(0.45)), drawing);
    }
    for (body, tint) in world.dynamic_bodies().zip(BODY_TINTS.into_iter().cycle()) {
        let outline_width = (body.radius * drawing.camera.scale() / 8.0).clamp(0.4, 1.5);
        let style = Style::fill(Colour::Run.tint(tint)).with_stroke(Colour::Run, outline_width);
        draw_body(body, style, drawing);
    }
}

/// Draws the impulse at each contact point as an arrow. An impulse of `typical_impulse` has the
/// length `arrow_length`, and no arrow is more than twice as long.
pub fn draw_contact_impulses(
    world: &World,
    typical_impulse: f64,
    arrow_length: f64,
    drawing: &mut Drawing,
) {
    let dot_pixels = (arrow_length * drawing.camera.scale() / 14.0).clamp(0.8, 3.0);
    let mut points = Vec::new();
    for PointImpulse { point, impulse } in world.contacts.iter().flat_map(Contact::point_impulses) {
        let arrow = arrow_length * (impulse / typical_impulse).clamp_length_max(2.0);
        let has_room_for_head = arrow.length() > drawing.pixels_to_world(12.0) && dot_pixels > 1.5;
        if has_room_for_head {
            drawing.arrow(point, point + arrow, Colour::Force);
        } else if arrow.length() > drawing.pixels_to_world(1.0) {
            drawing.polyline([point, point + arrow], Style::stroke(Colour::Force, 1.5));
        }
        points.push(point);
    }
    drawing.circles(points, drawing.pixels_to_world(dot_pixels), Style::fill(Colour::Force));
}

/// Draws the engineer's symbol for a centre of mass: a circle with two dark quarters.
pub fn draw_centre_of_mass(centre: DVec2, colour: Colour, drawing: &mut Drawing) {
    let radius = drawing.pixels_to_world(6.5);
    drawing.circles([centre], radius, Style::fill(Colour::Stage).with_stroke(colour, 1.5));
    for start_angle in [0.0, PI] {
        let quarter = Drawing::arc(centre, radius, start_angle, FRAC_PI_2).chain([centre]);
        drawing.polygon(quarter, Style::fill(colour));
    }
}

/// Draws the frame and the brace that make a four-sided body look like a crate.
pub fn draw_crate_frame(body: &Body, drawing: &mut Drawing) {
    let [a, b, c, d] = std::array::from_fn(|i| body.faces[i].vertex);
    let shortest_side =
        [a - b, b - c, c - d, d - a].map(DVec2::length).into_iter().fold(f64::MAX, f64::min);
    let board_width = 0.14 * shortest_side;
    let inset = |corner: DVec2, next: DVec2, previous: DVec2| {
        corner + board_width * ((next - corner).normalize() + (previous - corner).normalize())
    };
    let panel = [inset(a, b, d), inset(b, c, a), inset(c, d, b), inset(d, a, c)];

    let edge = Colour::Run.tint(0.75);
    drawing.polygon(panel, Style::fill(Colour::Run.tint(0.25)).with_stroke(edge, 1.25));
    drawing.polyline([panel[0], panel[2], panel[1], panel[3]], Style::stroke(edge, 1.25));
}

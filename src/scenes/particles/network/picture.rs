//! The room, with springs that are coloured by their strain.

use super::SpringWorkshop;
use super::settings::{ROOM_SIZE, Settings};
use crate::dragging::draw_mouse_spring;
use draw::{Colour, ColourScale, Drawing, Rect, Style, Text, figures, text};
use glam::DVec2;
use physics::particles::spring_network::SpringNetwork;
use physics::particles::xspringies::MAX_RADIUS;
use scenes_common::framing::fit_view;

/// With more springs than this, only the masses are drawn.
const MAX_DRAWN_SPRINGS: usize = 5_000;
/// The strain that gets the full colour, if the springs neither break nor yield.
const DEFAULT_FULL_STRAIN: f64 = 0.1;
/// A spring is not coloured below this fraction of the full strain.
const MIN_RELATIVE_STRAIN: f64 = 0.03;
/// The farthest from the middle of the room that a mass is drawn, in pixels.
const MAX_DRAWN_DISTANCE: f64 = 1e4;

const TENSION_COLOUR: Colour = Colour::Ember;
const COMPRESSION_COLOUR: Colour = Colour::Water;

pub fn draw(workshop: &SpringWorkshop, drawing: &mut Drawing) {
    let SpringWorkshop { settings, network, .. } = workshop;
    let room = Rect::new(DVec2::ZERO, ROOM_SIZE);
    fit_view(drawing, room, 8.0);
    if drawing.frame.is_camera_only {
        return;
    }

    drawing.polygon(room.corners(), Style::stroke(Colour::Metal.tint(0.4), 1.0).dashed());
    for wall in &network.environment.walls.list {
        // The line is moved outward by half of its width.
        let shift = drawing.pixels_to_world(2.0) * wall.normal;
        let ends =
            room.corners().into_iter().filter(|corner| corner.dot(wall.normal) == wall.offset);
        drawing.polyline(ends.map(|end| end - shift), Style::stroke(Colour::Metal, 4.0));
    }

    let spring_count = network.springs.list.len();
    if settings.show_springs && (1..=MAX_DRAWN_SPRINGS).contains(&spring_count) {
        draw_springs(network, full_strain(settings), drawing);
        draw_strain_key(full_strain(settings), drawing);
    }
    draw_masses(workshop, drawing);
    draw_mouse_spring(network.mouse_spring.as_ref(), &network.particles, drawing);
}

/// Brings a mass of an unstable run close enough for a canvas to draw it.
fn drawn_position(x: DVec2) -> DVec2 {
    ROOM_SIZE / 2.0 + (x - ROOM_SIZE / 2.0).clamp_length_max(MAX_DRAWN_DISTANCE)
}

/// The strain that gets the full colour: that at which springs break, or else that at which they
/// yield.
fn full_strain(settings: &Settings) -> f64 {
    if settings.breaks_at > 0.0 {
        settings.breaks_at
    } else if settings.yields_at > 0.0 {
        settings.yields_at
    } else {
        DEFAULT_FULL_STRAIN
    }
}

fn draw_springs(network: &SpringNetwork, full_strain: f64, drawing: &mut Drawing) {
    let state = network.particles.state();
    for spring in &network.springs.list {
        let ends = spring.ends.map(|end| drawn_position(state.x[end]));
        if spring.is_muscle() {
            drawing.polyline(ends, Style::stroke(Colour::Motion, 5.0));
            continue;
        }
        drawing.polyline(ends, Style::stroke(Colour::Metal, 2.25));

        let relative_strain = network.springs.strain(spring, state) / full_strain;
        if relative_strain.abs() > MIN_RELATIVE_STRAIN {
            let colour = if relative_strain > 0.0 { TENSION_COLOUR } else { COMPRESSION_COLOUR };
            let opacity = relative_strain.abs().min(1.0).sqrt();
            drawing.polyline(ends, Style::stroke(colour.with_opacity(opacity), 2.75));
        }
    }
}

/// Explains the two colours at the top of the room, if the picture is wide enough.
fn draw_strain_key(full_strain: f64, drawing: &mut Drawing) {
    let has_room = drawing.pixels_to_world(300.0) < ROOM_SIZE.x;
    if !has_room {
        return;
    }

    let mut draw_label = |label: Text, colour: Colour, side: f64| {
        let x = ROOM_SIZE.x / 2.0 + side * drawing.pixels_to_world(6.0);
        let y = ROOM_SIZE.y - drawing.pixels_to_world(16.0);
        let label = drawing.label(DVec2::new(x, y), label);
        label.offset_towards(side * DVec2::X).colour(colour);
    };
    let percent = figures::rounded(100.0 * full_strain, 3);
    let stretched = text!("network.key.stretched", "Tension, {strain}%", strain = percent);
    let squeezed = text!("network.key.squeezed", "Compression, {strain}%", strain = percent);
    draw_label(stretched, TENSION_COLOUR, 1.0);
    draw_label(squeezed, COMPRESSION_COLOUR, -1.0);
}

fn draw_masses(workshop: &SpringWorkshop, drawing: &mut Drawing) {
    let SpringNetwork { particles, discs, .. } = &workshop.network;
    let x = particles.positions();

    let pins = (0..x.len()).filter(|&i| particles.pinned[i]).map(|i| x[i]);
    let pin_style = Style::fill(Colour::Stage).with_stroke(Colour::Ink, 2.5);
    drawing.circles(pins, drawing.pixels_to_world(4.5), pin_style);

    // The radii are small whole numbers, and each that occurs needs one batch of sprites.
    let mut is_radius_used = [false; MAX_RADIUS as usize + 1];
    for disc in discs {
        is_radius_used[disc.radius as usize] = true;
    }

    // Masses are enlarged to be seen better, unless their size matters for collisions.
    let enlargement = if workshop.settings.collisions { 0.0 } else { drawing.pixels_to_world(3.0) };
    for radius in (0..is_radius_used.len()).filter(|&radius| is_radius_used[radius]) {
        let radius = radius as f64;
        let mut sprites = (0..x.len())
            .filter(|&i| !particles.pinned[i] && discs[i].radius == radius)
            .map(|i| (drawn_position(x[i]), 0));
        let colours = ColourScale::Paints(vec![Colour::Run.into()]);
        drawing.sprites(&mut sprites, radius + enlargement, colours);
    }
}

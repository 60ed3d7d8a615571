//! The picture of the rods on their pivot, with a dial behind them and a fading trail.

use super::simulation::SwingingPendulum;
use draw::{Camera, Colour, ColourScale, Drawing, Rect, Style};
use glam::DVec2;
use std::f64::consts::{FRAC_PI_2, TAU};

pub fn draw(pendulum: &SwingingPendulum, drawing: &mut Drawing) {
    let rod_length = pendulum.model.length;
    let bobs = pendulum.bob_positions();
    let total_length = rod_length * bobs.len() as f64;
    let side = 2.0 * total_length + 0.3 * rod_length;
    let world = Rect::from_centre_size(DVec2::ZERO, DVec2::splat(side));
    drawing.camera = Camera::fit(drawing.shared_region(world), drawing.viewport(6.0));

    draw_dial(drawing, total_length);
    draw_angle(drawing, pendulum.upper_rod().x, 0.35 * rod_length);
    pendulum.trail.draw_fading(drawing, Colour::Run);

    let joints = [DVec2::ZERO].into_iter().chain(bobs.iter().copied());
    drawing.polyline(joints, Style::stroke(Colour::Quiet, 4.0));
    let pivot_style = Style::fill(Colour::Stage).with_stroke(Colour::Ink, 2.5);
    drawing.circles([DVec2::ZERO], drawing.pixels_to_world(5.0), pivot_style);
    let bob_colours = ColourScale::Paints(vec![Colour::Run.into()]);
    drawing.sprites(&mut bobs.into_iter().map(|bob| (bob, 0)), 0.12 * rod_length, bob_colours);
}

/// Draws a circle with a tick at every 15°, and a dashed line straight down.
fn draw_dial(drawing: &mut Drawing, radius: f64) {
    const TICKS: u32 = 24;

    let style = Style::stroke(Colour::Metal, 1.0);
    drawing.circles([DVec2::ZERO], radius, Style::stroke(Colour::Metal.tint(0.35), 1.0));
    for tick in 0..TICKS {
        let direction = DVec2::from_angle(TAU * f64::from(tick) / f64::from(TICKS));
        let is_right_angle = tick.is_multiple_of(TICKS / 4);
        let length = drawing.pixels_to_world(if is_right_angle { 10.0 } else { 5.0 });
        drawing.polyline([direction * (radius - length), direction * radius], style);
    }
    drawing.polyline([DVec2::ZERO, radius * DVec2::NEG_Y], style.dashed());
}

/// Shades the sector from straight down to the upper rod, the shorter way round.
fn draw_angle(drawing: &mut Drawing, angle: f64, radius: f64) {
    let wrapped_angle = DVec2::from_angle(angle).to_angle();
    let arc = Drawing::arc(DVec2::ZERO, radius, -FRAC_PI_2, wrapped_angle);
    let sector = arc.into_iter().chain([DVec2::ZERO]);
    drawing.polygon(sector, Style::fill(Colour::Run.with_opacity(0.15)));
}

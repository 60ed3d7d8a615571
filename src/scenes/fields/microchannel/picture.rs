//! Draws a length of the channel from the side: its walls, the ions, and the velocity profile.
//! In the units of the picture, the widest channel reaches from y = −1 to y = 1.

use super::{Microchannel, profile_points};
use draw::{Camera, Colour, Drawing, Rect, Style, text};
use glam::{DVec2, dvec2};
use numeric::grid::{BoundaryCondition, max_abs, row};
use physics::fields::channel::exact::poiseuille_velocity;

const WALL_THICKNESS: f64 = 0.2;
/// How far the fastest tracer moves in one unit of time.
const TRACER_SPEED: f64 = 0.35;
/// Multiples of these two irrational numbers, 1/φ and √2 − 1, scatter points evenly along the
/// channel and across it.
const SCATTER_ALONG: f64 = 0.618_034;
const SCATTER_ACROSS: f64 = 0.414_214;

/// The part of the picture that holds water.
struct Interior {
    rect: Rect,
}

impl Interior {
    /// The point at these fractions of the length and of the width.
    fn point(&self, along: f64, across: f64) -> DVec2 {
        self.rect.min + self.rect.size() * dvec2(along, across)
    }

    /// The position of the tracer with this index, which the water carries at a fixed `across`.
    fn tracer_position(&self, channel: &Microchannel, index: usize, across: f64) -> DVec2 {
        let cells = channel.displacement.len();
        let cell = ((across * cells as f64) as usize).min(cells - 1);
        let start = SCATTER_ALONG * index as f64;
        let along = start + TRACER_SPEED * channel.displacement[cell] / self.rect.size().x;
        self.point(along.rem_euclid(1.0), across)
    }
}

pub fn draw(channel: &Microchannel, drawing: &mut Drawing) {
    let interior = fit_camera(channel, drawing);
    draw_water(channel, &interior, drawing);
    draw_ions(channel, &interior, drawing);
    draw_walls(channel, &interior, drawing);
    draw_profile(channel, &interior, drawing);
    draw_width_control(channel, &interior, drawing);
    draw_captions(channel, &interior, drawing);
}

/// Fits the height of the widest channel, and makes the channel as long as the frame allows.
fn fit_camera(channel: &Microchannel, drawing: &mut Drawing) -> Interior {
    let widest = Rect::from_centre_size(DVec2::ZERO, dvec2(2.0, 2.0 * (1.0 + WALL_THICKNESS)));
    let mut viewport = drawing.viewport(6.0);
    let caption_height = 16.0;
    viewport.max.y -= caption_height;
    drawing.camera = Camera::fit(widest, viewport);

    let half_length = drawing.pixels_to_world(drawing.frame.width / 2.0 - 10.0).max(1.0);
    let half_width = channel.settings.drawn_half_width();
    Interior { rect: Rect::new([-half_length, -half_width], [half_length, half_width]) }
}

fn draw_water(channel: &Microchannel, interior: &Interior, drawing: &mut Drawing) {
    drawing.polygon(interior.rect.corners(), Style::fill(Colour::Water.tint(0.13)));
    let tracer_count = (40.0 * interior.rect.max.x) as usize;
    let tracers = (0..tracer_count).map(|i| {
        let across = (SCATTER_ACROSS * i as f64 + 0.2).fract();
        interior.tracer_position(channel, i, across)
    });
    drawing.circles(tracers, drawing.pixels_to_world(1.75), Style::fill(Colour::Water.tint(0.6)));
}

/// Draws only the excess counter-ions. Each stands for an equal part of the charge.
fn draw_ions(channel: &Microchannel, interior: &Interior, drawing: &mut Drawing) {
    let charge = &channel.double_layer.charge;
    if max_abs(charge) == 0.0 {
        return;
    }
    let total_charge: f64 = charge.iter().sum();
    let count = ion_count(channel, drawing);
    let radius = drawing.pixels_to_world(5.5);

    // Place the ions at equal steps of the cumulative charge.
    let mut cumulative_fraction = 0.0;
    let mut ion = 0;
    for cell in profile_points(charge) {
        cumulative_fraction += cell.y / total_charge;
        while ion < count && row::cell_centre(ion, count) < cumulative_fraction {
            let position = interior.tracer_position(channel, ion, cell.x);
            let position = position.max(interior.rect.min + radius).min(interior.rect.max - radius);
            drawing.circles([position], radius, Style::fill(Colour::Force.tint(0.85)));
            draw_charge_sign(position, total_charge > 0.0, Colour::Stage, drawing);
            ion += 1;
        }
    }
}

/// An even number of ions, which grows with the walls' potential but not in proportion to it.
fn ion_count(channel: &Microchannel, drawing: &Drawing) -> usize {
    let pairs_per_100_pixels = (0.4 * channel.settings.zeta.abs()).sqrt().min(6.0);
    2 * (drawing.frame.width / 100.0 * pairs_per_100_pixels).ceil() as usize
}

fn draw_walls(channel: &Microchannel, interior: &Interior, drawing: &mut Drawing) {
    let charges_per_wall = ion_count(channel, drawing) / 2;
    for (across, thickness) in [(0.0, -WALL_THICKNESS), (1.0, WALL_THICKNESS)] {
        let inner_corner = interior.point(0.0, across);
        let outer_corner = interior.point(1.0, across) + thickness * DVec2::Y;
        let wall = Rect::bounding([inner_corner, outer_corner]);
        drawing.polygon(wall.corners(), Style::fill(Colour::Metal.tint(0.7)));

        for i in 0..charges_per_wall {
            let along = row::cell_centre(i, charges_per_wall);
            let position = interior.point(along, across) + thickness / 2.0 * DVec2::Y;
            draw_charge_sign(position, channel.settings.zeta > 0.0, Colour::Ink, drawing);
        }
    }
}

fn draw_charge_sign(centre: DVec2, is_positive: bool, colour: Colour, drawing: &mut Drawing) {
    let arm = drawing.pixels_to_world(2.75);
    let style = Style::stroke(colour, 1.4);
    drawing.polyline([centre - arm * DVec2::X, centre + arm * DVec2::X], style);
    if is_positive {
        drawing.polyline([centre - arm * DVec2::Y, centre + arm * DVec2::Y], style);
    }
}

/// Draws the velocity profile with arrows, and the parabola that it would reach without charge.
fn draw_profile(channel: &Microchannel, interior: &Interior, drawing: &mut Drawing) {
    let tip = |across: f64, velocity: f64| interior.point(0.06 + 0.36 * velocity, across);

    let mut outline = vec![tip(0.0, 0.0)];
    outline.extend(profile_points(&channel.velocity).map(|point| tip(point.x, point.y)));
    outline.push(tip(1.0, 0.0));
    drawing.polygon(outline.iter().copied(), Style::fill(Colour::Run.with_opacity(0.12)));

    let arrow_count = 9;
    let field = row::to_field(&channel.velocity, BoundaryCondition::Dirichlet(0.0));
    for arrow in 0..arrow_count {
        let across = row::cell_centre(arrow, arrow_count);
        let velocity = field.sample(dvec2(across * channel.velocity.len() as f64 - 0.5, 0.0));
        drawing.arrow(tip(across, 0.0), tip(across, velocity), Colour::Run);
    }
    drawing.polyline(outline, Style::stroke(Colour::Run, 2.0));

    let parabola = (0..=48).map(|i| f64::from(i) / 48.0).map(|y| tip(y, poiseuille_velocity(y)));
    drawing.exact_solution(parabola, Style::stroke(Colour::Ink, 1.25).dashed());
}

/// Draws the width as a labelled dimension line, with the knob that changes it.
fn draw_width_control(channel: &Microchannel, interior: &Interior, drawing: &mut Drawing) {
    let knob = channel.knob_position();
    let pixel = drawing.pixels_to_world(1.0);
    drawing.polyline([interior.point(0.5, 0.0), knob], Style::stroke(Colour::Quiet, 1.0).dashed());

    let label_background = Rect::from_centre_size(DVec2::ZERO, pixel * dvec2(62.0, 20.0));
    drawing.rounded_rect(
        label_background,
        drawing.pixels_to_world(6.0),
        Style::fill(Colour::Stage),
    );
    let width = drawing.quantity(channel.settings.width, "µm");
    drawing.label(DVec2::ZERO, width).colour(Colour::Ink).bold();

    drawing.circles(
        [knob],
        12.0 * pixel,
        Style::fill(Colour::Stage).with_stroke(Colour::Quiet, 1.5),
    );
    let arrowhead = [dvec2(-4.0, 2.0), dvec2(0.0, 7.0), dvec2(4.0, 2.0)];
    for side in [-1.0, 1.0] {
        let corners = arrowhead.map(|corner| knob + side * pixel * corner);
        drawing.polygon(corners, Style::fill(Colour::Quiet));
    }
}

fn draw_captions(channel: &Microchannel, interior: &Interior, drawing: &mut Drawing) {
    let y = interior.rect.min.y - WALL_THICKNESS - drawing.pixels_to_world(12.0);
    let caption = text!("microchannel.magnified", "not to scale");
    drawing.label(dvec2(interior.rect.min.x, y), caption).offset_towards(DVec2::X);

    if channel.streaming_field() != 0.0 {
        let tail = dvec2(interior.rect.max.x, y);
        let tip = dvec2(interior.rect.max.x - drawing.pixels_to_world(36.0), y);
        drawing.arrow(tail, tip, Colour::Force);
        let label = text!("microchannel.pull", "electric force on the ions");
        drawing.label(tip, label).colour(Colour::Force).bold().offset_towards(DVec2::NEG_X);
    }
}
